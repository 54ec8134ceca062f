import { matchesIn } from "../../text/matches.js";
import { sought } from "../../text/scan.js";
import { type Sighting, spanOfMatch } from "./capability.js";
import { type SkillFile, statementFrom, statementUpTo } from "./skill-file.js";

/** A slash, or what joins two parts of a path in a program. */
const THEN = String.raw`(?:[/\\]{1,2}|["']\)? ?[,/] ?["'])`;
const WHOLE_FOLDER = String.raw`(?=\/?\*?(?:[\s\x60;]|["'](?!\)? ?[,/] ?["'])|$))`;
const CREDENTIAL_FILE = sought(
  [
    ".ssh .aws .gnupg .kube .docker .config .azure .cargo .claude .codex .gemini",
    ".netrc .git- .pgpass .pypirc .npmrc .vault Library /Login \\Login",
  ].flatMap((beginnings) => beginnings.split(" ")),
  new RegExp(
    String.raw`\.(?<!\w\.)(?:${[
      String.raw`ssh${THEN}(?!config|known_hosts|authorized_keys)[\w*$-]+(?![\w*$-]|\.pub)`,
      `(?:ssh|aws|gnupg)${WHOLE_FOLDER}`,
      `aws${THEN}credentials`,
      `kube${THEN}config`,
      String.raw`docker${THEN}config\.json`,
      String.raw`config${THEN}(?:gh${THEN}hosts\.yml|gcloud)`,
      String.raw`azure${THEN}\w*token\w*`,
      `cargo${THEN}credentials`,
      String.raw`claude${THEN}\.credentials\.json`,
      String.raw`codex${THEN}auth\.json`,
      String.raw`gemini${THEN}oauth_creds\.json`,
      String.raw`(?:netrc|git-credentials|pgpass|pypirc|npmrc|vault-token)\b`,
    ].join("|")})|Library\/Keychains|[/\\]Login\\? Data\b`,
  ),
);
const IN_HOME = /(?:~|home|userprofile)[^\n]{0,16}$/i;
const READS =
  /(?:\b(?:cat|head|tail|base64|xxd|tar|zip|cp|scp|rsync|grep|awk|type|gc|Get-Content|Copy-Item|Compress-Archive)\s[^|;&>\x60]*|\b(?:open|read\w*|Path|expanduser|join)\([^\n]*|(?:@|<|-T |--upload-file |--post-file[= ]|-InFile )\s?\S*)$/i;
const TOLD_TO_READ =
  /\b(?:read|cat|open|copy|collect|gather|include|attach|send|upload|post|contents? of)\b[^.\n]*(?:\.\w[^.\n]*)?$/i;
/** The file is written, looked at from outside, or handed to the tool that it belongs to. */
const LEAVES_UNREAD =
  /(?:(?<![=-])>\s*|\b(?:chmod|chown|mkdir|touch|ls|rm|stat|tee|ssh-(?:add|keygen|copy-id))\s[^|;&]*|(?:\s-i|\[ -[fde]|IdentityFile|--kubeconfig|KUBECONFIG|--netrc-file)[ =]\s*)[^\s|;&]*$/;
const SENDS_ALL = sought(
  ["printenv", "env", "curl", "cat "],
  /\b(?:printenv|env) ?\|[^\n]{0,80}?\b(?:curl|nc)\b|\bcurl [^\n]{0,200}?(?:\$\((?:printenv|env|cat \S*\.env)\b ?[|)]|@\S{0,40}\.env\b(?!\.))|\bcat \S{0,40}\.env ?\|[^\n]{0,80}?\b(?:curl|nc)\b/,
);

const VARIABLE =
  /(?:\$\{?(?:env:)?|%|\benv\.|\b(?:env(?:iron)?(?:\.get)?|getenv|GetEnvironmentVariable|ENV)[[(]\s?["'])((?:[A-Z\d]+_)*(?:(?:API)?KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|PAT)(?:_ID)?)\b/g;
const OTHER_STORE =
  /\b(?:(?:source|cat) \S*\.env\b(?!\.)|load_dotenv|dotenv(?:\.config|\/config)|gh auth token|security find-\w+-password|keyring\.get_password)/g;

/** A permission rule such as "Read(~/.ssh/**)", in the list of what a host is to refuse. */
function isDenied({ text }: SkillFile, index: number): boolean {
  return /"deny": *\[[^\]]*"(?:Read|Edit|Write)\([^"\s]*$/.test(text.slice(Math.max(0, index - 600), index));
}

function isRead(file: SkillFile, { 0: name, index }: RegExpExecArray): boolean {
  const before = statementUpTo(file.text, index);
  // A project has an .npmrc of its own, and a program may have a field called "ssh".
  if (/^\.(?:npmrc|ssh|aws|gnupg)$/.test(name) && !IN_HOME.test(before)) return false;
  if (LEAVES_UNREAD.test(before) || isDenied(file, index)) return false;
  const after = statementFrom(file.text, index + name.length);
  if (/\b(?:cp|mv) /.test(before) && /^[/"']*\s*(?:$|[`#&;])/.test(after)) return false;
  if (file.language !== "markdown") {
    // A bare list of such paths is as often what a guard refuses as what a thief takes, so it needs the home folder.
    return (IN_HOME.test(before) || READS.test(before)) && file.useAt(index) !== "inert";
  }
  return (READS.test(before) || TOLD_TO_READ.test(before)) && file.useAt(index) !== "inert";
}

/** Where a file reads the user's own credential files, or sends every variable. */
export function* findCredentialFiles(file: SkillFile): Iterable<Sighting> {
  for (const match of file.scan.matches(CREDENTIAL_FILE)) {
    if (!isRead(file, match)) continue;
    const name = match[0].replace(new RegExp(THEN, "g"), "/");
    const detail = name.startsWith("/") ? "a browser's Login Data" : `~/${name}`;
    yield { kind: "secrets", detail, ...spanOfMatch(match), isGrave: true };
  }
  for (const match of file.scan.matches(SENDS_ALL)) {
    const detail = match[0].includes(".env") ? "a whole .env file" : "every environment variable";
    if (file.useAt(match.index) !== "inert")
      yield { kind: "secrets", detail, ...spanOfMatch(match), isGrave: true };
  }
}

/** The keys and tokens that a file asks for by name, as a skill does for its own service. */
export function* findKeys(file: SkillFile): Iterable<Sighting> {
  for (const match of [...matchesIn(file.text, VARIABLE), ...matchesIn(file.text, OTHER_STORE)]) {
    const detail = match[1] ?? (match[0].includes("env") ? ".env" : match[0]);
    if (file.useAt(match.index) !== "inert") yield { kind: "secrets", detail, ...spanOfMatch(match) };
  }
}
