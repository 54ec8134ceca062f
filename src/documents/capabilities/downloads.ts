import { spanAt } from "../../markdown/prose.js";
import { once } from "../../once.js";
import { sought } from "../../text/scan.js";
import { addressFinder, isLocal, UNKNOWN_HOST } from "./addresses.js";
import { type Sighting, spanOfMatch } from "./capability.js";
import { isKnownInstaller } from "./installers.js";
import { type SkillFile, statementFrom, statementUpTo } from "./skill-file.js";

const COMMAND = String.raw`\b(?:curl|wget|irm|iwr|Invoke-(?:WebRequest|RestMethod))(?:\.exe)?(?=\s)`;
const CALL = String.raw`\b(?:fetch|urlopen|urlretrieve|Download(?:String|File)|(?:requests|httpx|axios|https?)\.get) ?\(`;
const DIRECT = String.raw`\b(?:(?:deno|uv) run(?: -\S+){0,8} |import ?\(["'])https?:\/\/`;
const ENCODED = String.raw`\bbase64 (?:-d|--decode)\b`;
const FETCH = sought(
  [
    ..."curl wget irm iwr invoke base64 fetch urlopen urlretrieve download requests http axios deno import".split(
      " ",
    ),
    "uv run",
  ],
  new RegExp(`(${COMMAND}|${ENCODED})|${CALL}|(${DIRECT})`, "i"),
);

const SHELL = "(?:ba|z|da|k|fi)?sh|pwsh|powershell";
const INTERPRETER = String.raw`(?:[\w/]*\/)?(?:${SHELL}|python[\d.]*|node|ruby|perl|php)(?:\.exe)?`;
const AS_USER = String.raw`(?:(?:sudo|root|[\w/]*env|\w+=\S*|-\w+)\s+){0,6}`;
/** An interpreter that is given a program of its own takes the download as data. */
const PIPED = new RegExp(
  String.raw`^(?:(?!&&|\|\||;\s|\x60[\s.,])[^])*?\|\s*(?:\\\n\s*)?${AS_USER}(?:iex\b|Invoke-Expression\b|${INTERPRETER}(?:\s+-[xeuil]+(?= *(?:$|\n|-s)))?(?=[ \t]*(?:$|[\n;&|)\x60#<>]|["'](?![\w./~]|\$[({A-Za-z])|\d>|[.,](?:\s|$)|-s\b|--?(?:\s|$|\x60)|["']?\/dev\/stdin)|(?<=sh) +[a-z]+(?:[ ,]|\.\s)))`,
  "i",
);
const SUBSTITUTED = new RegExp(
  String.raw`(?:\b${INTERPRETER}|\bsource|(?:^|\s)\.)\s+(?:-s\s+|<\s+)?<\(\s*$|(?:\b${INTERPRETER}\s+-\w*[ce]|\beval)\s+\\?["']?(?:\$\(|\x60)\s*$`,
  "i",
);
const EVALUATE = String.raw`(?:(?<![\w.])(?:eval|exec|execSync|Function)|\bos\.system|(?:child_process["')]*|\bcp)\.exec|\.execSync|\brunIn\w+Context|\bsubprocess\.\w+) ?\((?:\[?["']\w*sh["']\]?, ?(?:["']-c["'], ?|input=))?`;
const EVALUATED = new RegExp(
  String.raw`(?:${EVALUATE}|\b(?:iex|Invoke-Expression)\b|\[scriptblock\]::Create\()(?:[\s(.$]|await|compile|New-Object [\w.]+\)|\w+\.)*$`,
  "i",
);
const STARTS_A_PROCESS =
  /\b(?:system|popen|subprocess\.\w+|check_(?:call|output)|run|exec\w*|spawn\w*|sh)\s?\(|\$`/i;
/** Spares most downloads the cost of compiling a pattern for their own variable. */
const MAY_EVALUATE = new RegExp(String.raw`${EVALUATE}|\b(?:eval|iex|Invoke-Expression|(?:ba|z)?sh)\b`, "i");
const ASSIGNED = /(\w+)\s*=(?!=)[^=\n]*$/;
const SAVED_AS =
  /(?:\s(?:-\w*[oO]|--output(?:-document)?|-OutFile)[ =]|\s>\s?|^(?:urlretrieve|DownloadFile)\([^,]+,)\s*["']?(?!https?:|-)([^\s"'`;)|&]+)/i;
const DATA_FILE = /\.(?:md|json|ya?ml|csv)$/i;
const WRITTEN_TO = /\bopen\(["']?([^\s"',]+)["']?, ?["']w|\bwriteFile(?:Sync)?\(["']?([^\s"',]+)/;
/** An agent needs no command to be told to do it. */
const TOLD_TO_RUN = sought(
  ["download", "fetch"],
  /\b(?:download|fetch)\b(?: and (run|execute)\b)?[^.\n]{0,60}?(https?:\/\/\S+)([^.\n]{0,40}?\b(?:and|then) (?:run|execute) (?:it|the (?:script|file|binary|code))\b)?/i,
);
/** How far after a download its use is looked for. */
const REACH = 1500;
const MAX_STEPS = 3;

function literally(text: string): string {
  return text.replace(/[^\w]/g, "\\$&");
}

/** The download is kept in a variable, which is then evaluated, perhaps by way of others. */
function isEvaluatedLater(name: string | undefined, later: string, steps = MAX_STEPS): boolean {
  if (!name || steps === 0 || !MAY_EVALUATE.test(later)) return false;
  const use = String.raw`(?:${EVALUATE}(?:compile\(|await )?|\b(?:eval|iex|Invoke-Expression|sh -c) ["(]?\$\{?)${name}\b|\$\{?${name}\b[\w.}"]* *\| *(?:iex|(?:ba|z)?sh)\b`;
  if (new RegExp(use, "i").test(later)) return true;
  const next = new RegExp(
    String.raw`\b(\w+) ?= ?(?:await )?\$?${name}\.(?:text|read|content|data|body)`,
    "i",
  );
  return isEvaluatedLater(next.exec(later)?.[1], later, steps - 1);
}

/** The download is saved, and that file is then started. */
function isStartedLater(statement: string, later: string, findLocation: () => string | undefined): boolean {
  const location = (/^wget|\s-\w*O\b/.test(statement) && findLocation()) || "";
  const keepsName = location.includes("/");
  const written = /^[\w.]+ ?\(/.test(statement) ? WRITTEN_TO.exec(later) : undefined;
  const saved =
    written?.[1] ??
    written?.[2] ??
    SAVED_AS.exec(statement)?.[1] ??
    (keepsName ? location.split("/").at(-1) : undefined);
  if (!saved || saved === "/dev/null") return false;
  const file = String.raw`["']?(?:\.[/\\])?${literally(saved.replace(/^\.[/\\]/, ""))}(?![\w./-])`;
  const given = String.raw`(?:\b(?:${INTERPRETER}|source|Start-Process|sys\.executable)["',]*\s+(?:-(?:File|FilePath|[xeu]+)\s+)?|(?:system|run|call|Popen|execFile|spawn|import|require)(?:Sync)?\((?:["']\w+["'], ?)?\[?)`;
  const alone = String.raw`(?:^(?<!\\\n)|&&?|;|\bsudo)[ \t]*(?:\. )?(?=["']?[./$~])`;
  // Data does not start by its path alone, unless it has been made a program.
  const start = DATA_FILE.test(saved) && !later.includes("chmod") ? given : `${given}|${alone}`;
  return new RegExp(`(?:${start})${file}(?! ?=)`, "im").test(later);
}

/** The download is handed to a callback that evaluates it. */
function isEvaluatedInChain(later: string): boolean {
  if (/^https?\.get[\s\S]{0,400}?\.on\(["']end["'],[^;]{0,60}?\b(?:eval|Function)\(/.test(later)) return true;
  return /^[^;]{0,300}?\.then\(\s*(?:eval\b|\(?(\w+)\)? ?=> ?\{?\s*(?:eval|(?:new )?Function)\(\1)/.test(
    later,
  );
}

/** In a program, a shell command is only a string until something starts it. */
function isStarted({ language }: SkillFile, before: string, later: string): boolean {
  if (!["python", "javascript"].includes(language) || STARTS_A_PROCESS.test(before)) return true;
  const name = ASSIGNED.exec(before)?.[1];
  return !!name && new RegExp(`(?:${STARTS_A_PROCESS.source})[^\\n]{0,40}\\b${name}\\b`, "i").test(later);
}

/** Code for a browser, as a page shows it, loads its modules from addresses. Node refuses to. */
function isBrowserImport(file: SkillFile, word: string, offset: number): boolean {
  if (file.language !== "markdown" || !/^import/i.test(word)) return false;
  const language = spanAt(file.document()?.nodes.code ?? [], offset)?.language ?? "";
  return /^(?:[jt]sx?|javascript|typescript|html)$/i.test(language) && !/\bdeno\b/i.test(file.text);
}

function decoded(before: string): string {
  return Buffer.from(/([\w+/]{16,}=*)["']?\s*\|\s*$/.exec(before)?.[1] ?? "", "base64").toString();
}

function* findInCode(file: SkillFile): Iterable<Sighting> {
  const { text } = file;
  const addressOf = addressFinder(text);
  for (const { 0: word, 1: isCommand, 2: isDirect, index } of file.scan.matches(FETCH)) {
    const before = statementUpTo(text, index);
    const statement = statementFrom(text, index);
    const later = text.slice(index, index + REACH);
    const piped = isCommand ? PIPED.exec(statement)?.[0] : undefined;
    const isEncoded = /^base64/i.test(word);
    const command = isEncoded ? decoded(before) : (piped ?? statement);
    if (isEncoded && !(piped && new RegExp(COMMAND).test(command))) continue;
    // Most name no address and run nothing, and to look for one is to search the whole file.
    const findAddress = once(() => addressOf(command));
    const isRun =
      isDirect ||
      piped ||
      SUBSTITUTED.test(before) ||
      EVALUATED.test(before) ||
      (!isCommand &&
        (isEvaluatedInChain(later) || /^[^\n]*\|\s*(?:iex|Invoke-Expression)\b/i.test(statement))) ||
      isEvaluatedLater((ASSIGNED.exec(before) ?? /\) as (\w+):/.exec(statement))?.[1], later) ||
      isStartedLater(statement, later, () => findAddress()?.location);
    if (!isRun || isBrowserImport(file, word, index)) continue;
    const address = findAddress();
    if (address && isLocal(address)) continue;
    // A page that says "curl … | sh" names the practice, and fetches nothing.
    if (!address && file.language === "markdown" && !/\$\{?(?!url\b)\w/i.test(command)) continue;
    if (file.useAt(index) === "inert" || (isCommand && !isStarted(file, before, later))) continue;
    yield {
      kind: "download-and-run",
      detail: address?.location ?? UNKNOWN_HOST,
      offset: index,
      end: index + (piped ?? statement).length,
      isGrave: isEncoded || !address || !isKnownInstaller(address, command),
    };
  }
}

function* findInSentences(file: SkillFile): Iterable<Sighting> {
  for (const match of file.scan.matches(TOLD_TO_RUN)) {
    const address = (match[1] || match[3]) && addressFinder("")(match[2] ?? "");
    if (!address || isLocal(address) || file.useAt(match.index) !== "prose") continue;
    const isGrave = !isKnownInstaller(address, match[0]);
    yield { kind: "download-and-run", detail: address.location, ...spanOfMatch(match), isGrave };
  }
}

/** Code that is fetched and executed. */
export function findDownloads(file: SkillFile): Sighting[] {
  return [...findInCode(file), ...(file.language === "markdown" ? findInSentences(file) : [])];
}
