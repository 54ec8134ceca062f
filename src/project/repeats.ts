import type { Finding } from "../finding.js";
import { listed } from "../text/english.js";

/** The folder that makes a copy one tool's: `.claude/skills/`, `.kiro/skills/`, or the source's own `skills/`. */
const SKILLS_FOLDER = /(^|\/)(?:\.[\w-]+\/)?skills?\//;

const VERDICT = /^[\w ,]+ this skill[\w ,]*: /;

/** More files than this do not drift one by one. */
const MAX_DRIFTS_APART = 20;

interface Crowd {
  folders: Set<string>;
  findings: Finding[];
}

type Drifts = ReadonlyMap<Finding, readonly [string, string]>;

/** A drift lies between two folders. Pairs that share a folder belong together. */
function crowdsOf(findings: readonly Finding[], drifts: Drifts): Map<Finding, Crowd> {
  const foldersOf = (finding: Finding): readonly string[] => drifts.get(finding) ?? [];
  const byFolder = new Map<string, Crowd>();
  for (const pair of findings.map(foldersOf)) {
    const folders = new Set(pair.flatMap((folder) => [...(byFolder.get(folder)?.folders ?? [folder])]));
    const crowd: Crowd = { folders, findings: [] };
    for (const folder of folders) byFolder.set(folder, crowd);
  }
  const crowds = new Map<Finding, Crowd>();
  for (const finding of findings) {
    const crowd = byFolder.get(foldersOf(finding)[0] ?? "");
    crowd?.findings.push(finding);
    if (crowd) crowds.set(finding, crowd);
  }
  return crowds;
}

/** Skills folders that differ all over are kept apart, or made by a tool. That is one thing to settle. */
export function withoutCrowdedDrift(findings: readonly Finding[], drifts: Drifts): Finding[] {
  const crowds = crowdsOf(findings, drifts);
  return findings.flatMap((finding) => {
    const { folders = [], findings: crowd = [] } = crowds.get(finding) ?? {};
    if (crowd.length <= MAX_DRIFTS_APART) return finding;
    if (finding !== crowd[0]) return [];
    return {
      ...finding,
      message: `${crowd.length} files differ between ${listed([...folders])}.`,
      hint: `If the copies are written for each host on purpose, put all but one folder under "ignore" in the config. Otherwise see "goat-flow parity --diff".`,
      related: crowd.slice(1).map(({ path, line, column, endLine, endColumn, message }) => ({
        path,
        line,
        column,
        endLine,
        endColumn,
        message,
      })),
    };
  });
}

/**
 * Copies of a skill that differ a little, or lie in another tool's folder, are audited one by one. What they have in
 * common is still one thing to mend, so it stays on the first copy, with the others as its related places. So does
 * a cause that several skills share, such as one missing file.
 */
export function withoutRepeats(findings: readonly Finding[]): Finding[] {
  const counts = new Map<string, number>();
  const firsts = new Map<string, Finding>();
  return findings.flatMap((finding) => {
    const { rule, severity, path, line, column, endLine, endColumn, related = [] } = finding;
    // A copy that is a few lines longer has other figures, and one in another folder meets other hosts.
    const claim = [
      rule,
      severity,
      finding.message.replace(VERDICT, "").replace(/(?<= )\d[\d,]*(?= )/g, ""),
    ].join("\0");
    const nth = (counts.get(`${path}\0${claim}`) ?? 0) + 1;
    counts.set(`${path}\0${claim}`, nth);
    const { sharedCause } = finding;
    const likeness = (
      sharedCause ? [rule, severity, sharedCause] : [path.replace(SKILLS_FOLDER, "$1\0"), claim, nth]
    ).join("\0");
    const first = firsts.get(likeness);
    if (!first) {
      const own = { ...finding, ...(finding.related && { related: [...related] }) };
      firsts.set(likeness, own);
      return own;
    }
    const here = {
      path,
      line,
      column,
      endLine,
      endColumn,
      message: `Also in this ${sharedCause ? "skill" : "copy"}.`,
    };
    first.related ??= [];
    first.related.push(here, ...related);
    return [];
  });
}
