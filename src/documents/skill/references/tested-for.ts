import path from "node:path";
import type { Document } from "../../../markdown/document.js";
import type { Span } from "../../../markdown/nodes.js";
import { governingVerb } from "./verbs.js";

// A file that a sentence tests for need not be there.

const CONDITION = new RegExp(
  [
    String.raw`\b(?:if|whether|when|unless|falls|wenn|sofern|ob|si|s['’](?:il|elle)s?|se|caso)\b(?:[^.;]|\.(?=\w)){0,80}\b(?:exist(?:s|en?|ir|a|iert)?|pr[eé]sente?|missing|absent|vorhanden|there is (?:one|an?|no)|(?:is|are) there(?=[.,;:]|$))\b`,
    "[Ее]сли(?= (?:она?|файл) |[^,;]{0,80}[` ] )[^,;]{0,80}(?:существу|есть|отсутству)",
    "(?:如果?|若|是否).{0,60}存在",
  ].join("|"),
  "i",
);
const OPTIONAL = "[(（](?:optional|opcional|可[选選]|省略可)";
const CALLED_OPTIONAL = new RegExp(
  [
    String.raw`\bif (?:available|any|found)\b|\b(?:check|look|test)(?:s|ing)? for (?:an? )?[\x60*\s]{2}`,
    "存在(?:すれば|する場合)|があれば|있으면",
    String.raw`${OPTIONAL}[),;）、，]|[(（](?:future|planned|将来|予定|计划中)[)）]\**[:：]`,
    String.raw`(?:\btest|\[) +(?:! +)?-[efrs] |Test-Path`,
  ].join("|"),
  "i",
);
const IS_LACKING =
  /(?:\b(?:no|not|nicht|kein\w*|não|pas)\b|n['’]t\b).*(?:exist|pr[eé]sent|vorhanden|there)|there is no|(?<!not )(?:missing|absent)|不存在|не существу|отсутству/i;
const MEANS_ANY_FILE = /\b(?:it|one|they|this|that|these|such|files?|following)\b|^\w+ \w+$|文件|[该它]/i;
/** Before a link, it is the reading that is optional. */
const OPTIONAL_STEP = new RegExp(String.raw`^\W*?${OPTIONAL}[)）]`, "i");
/** With no verb after it, the label is the file's. */
const LABELLED_OPTIONAL = /^\W*optional[*_]*:[\s*_`]*$/i;
/** The rest of a sentence, and the start of one that allows for the file's absence. "If not" alone may answer anything. */
const ABSENT_NEXT = new RegExp(
  String.raw`^[^.。]{0,80}(?:\.\s+|。)(?:${[
    "If (?:not|missing|it (?:does not|doesn['’]t)(?: exist)?|(?:it|the file) is (?:missing|absent)), (?:create|write|generate|start) (?:it|one|an empty one)(?![a-z])",
    "On the first run,? (?:there is none|(?:it|the file) (?:does not|doesn['’]t|will not) exist)",
    String.raw`Fehlt die Datei\b|Si (?:aún )?no existe, créalo`,
    "(?:如果?|若)该?文件不存在|ファイルが(?:存在し)?な(?:ければ|い場合)",
  ].join("|")})`,
);
const CLAUSE_END = /[,，]/;

export function speaksOfTest(text: string): boolean {
  return CONDITION.test(text) || CALLED_OPTIONAL.test(text);
}

/** A link may be to what a clause speaks of: "a local config" is config.local.md, and so is "it". */
function mayMeanLink(clause: string, file: string, label: string): boolean {
  const words =
    `${path.posix.parse(file).name} ${label}`.toLowerCase().match(/(?<![a-z])(?!the\b)[a-z]{3,5}/g) ?? [];
  return (
    MEANS_ANY_FILE.test(clause) ||
    /^(?:it|them)$/.test(label) ||
    words.some((word) => clause.toLowerCase().includes(word))
  );
}

/**
 * "If there is no config, see setup.md" tests for something else, and then needs the file. Where that thing is there
 * instead, the file may be the same thing by another name, and only a link says otherwise.
 */
function testsForOther(before: string, file: string, label?: string): boolean {
  const condition = CONDITION.exec(before);
  if (!condition) return false;
  const [tail = "", ...rest] = before.slice(condition.index + condition[0].length).split(CLAUSE_END);
  const clause = condition[0] + tail;
  if (!governingVerb(rest.join())?.isUse || clause.includes(path.posix.basename(file))) return false;
  return IS_LACKING.test(clause) || (label !== undefined && !mayMeanLink(clause, file, label));
}

/** `before` and `after` are the rest of the sentence that names the file. Only a link has a `label`. */
export function isTestedFor(before: string, file: string, after: string, label?: string): boolean {
  if (label === undefined && LABELLED_OPTIONAL.test(before)) return true;
  if (testsForOther(before, file, label)) return speaksOfTest(after);
  return speaksOfTest(`${label === undefined ? before : before.replace(OPTIONAL_STEP, "")} ${after}`);
}

/** Whether the next sentence says what to do if the file is not there. */
export function isAbsenceForeseen({ text }: Document, { end }: Span): boolean {
  return ABSENT_NEXT.test(text.slice(end, end + 150));
}
