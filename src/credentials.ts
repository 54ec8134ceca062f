import { matchesIn } from "./matches.js";

export interface Credential {
  kind: string;
  offset: number;
  text: string;
}

const FORMS: Record<string, RegExp> = {
  "an AWS access key": /A[KS]IA[A-Z2-7\d]{16}\b/,
  "a GitHub token": /gh[pousr]_[A-Za-z\d]{36,255}|github_pat_\w{60,255}/,
  "a GitLab token": /glpat-[\w-]{20,255}/,
  "an npm token": /npm_[A-Za-z\d]{36}\b/,
  "a Slack token":
    /xox[abeprs]-\d{6,15}-[\w-]{16,255}|hooks\.slack\.com\/services\/T\w{8,12}\/B\w{8,12}\/\w{20,40}/,
  "a Stripe key": /[sr]k_live_[A-Za-z\d]{20,255}/,
  "an API key":
    /sk-(?:(?:ant|proj|or|svcacct)-[\w-]{30,255}|[A-Za-z\d]{32,255})|AIza[\w-]{35}|hf_[A-Za-z\d]{34}\b/,
  "a private key": /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\n){1,20}[A-Za-z\d+/]{40,80}/,
};

const ANY_FORM = new RegExp(
  Object.values(FORMS)
    .map(({ source }) => `(${source})`)
    .join("|"),
  "g",
);
// It starts at the sign and looks back, since signs are rarer than the letters that start these words.
const ASSIGNED =
  /[:=B](?:(?<=(?:[Kk]ey|[Ss]ecret|[Tt]oken|[Pp]assword|KEY|SECRET|TOKEN|PASSWORD)["']? ?[:=]) ?["']?([A-Za-z\d+/]{24,128})(?![\w(.-])|(?<=B)earer ([A-Za-z\d]{32,255})\b|(?<=:)\/\/\w{1,40}:([A-Za-z\d]{12,128})@)/g;
const KEY_BODY =
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)((?:(?:\s|\\n){1,20}[A-Za-z\d+/=]{16,8000}){1,200})/g;
const MADE_UP = /example|sample|dummy|fake|your|placeholder|redacted|xxxx|0000|123456|abcdef/i;

function looksReal(text: string): boolean {
  return !MADE_UP.test(text) && new Set(text).size >= 10;
}

/** With no known prefix to go by, only text that keeps switching between capitals, small letters and digits. */
function looksRandom(text: string): boolean {
  const runs = text.match(/[A-Z]+|[a-z]+|\d+/g)?.length ?? 0;
  return /\d/.test(text) && /[A-Z]/.test(text) && /[a-z]/.test(text) && runs >= text.length * 0.45;
}

export function findCredentials(source: string): Credential[] {
  const found: Credential[] = [];
  for (const { 0: text, index, ...groups } of matchesIn(source, ANY_FORM)) {
    const kind = Object.keys(FORMS).find((_, position) => groups[position + 1]);
    if (kind && looksReal(text) && !/[A-Za-z\d]/.test(source[index - 1] ?? ""))
      found.push({ kind, offset: index, text });
  }
  const known = new Set(found.map(({ offset }) => offset));
  for (const match of matchesIn(source, ASSIGNED)) {
    const text = match[1] ?? match[2] ?? match[3] ?? "";
    const offset = match.index + match[0].lastIndexOf(text);
    if (!known.has(offset) && looksReal(text) && looksRandom(text))
      found.push({ kind: "a secret", offset, text });
  }
  return found;
}

export function masked({ text }: Credential): string {
  return `${text.slice(0, 4)}…`;
}

/** For any of a user's text that a report repeats. Line for line, so that findings still point at their place. */
export function maskCredentials(source: string): string {
  const keyless = source.replace(
    KEY_BODY,
    (_, header: string, body: string) => header + body.replace(/\S+/g, "…"),
  );
  const credentials = new Map(findCredentials(keyless).map((credential) => [credential.text, credential]));
  return [...credentials.values()].reduce(
    (text, credential) => text.replaceAll(credential.text, masked(credential)),
    keyless,
  );
}
