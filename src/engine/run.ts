import path from "node:path";
import type { Severity } from "../finding.js";
import type { DocumentKinds, Kind, Location, Problem, Rule } from "./rule.js";

/** Where a document lies. */
export interface Origin {
  /** POSIX, from the project's root, or from `folder` if there is one. */
  file: string;
  /** POSIX, from the project's root. A problem's `file` starts from it. */
  folder?: string;
  /** For a document that is only a part of its file: where a problem with no offset stands. */
  start?: number;
  /** For such a document: where in the file its offset 0 is. */
  shift?: number;
}

/** A problem with the rule that raised it. Each `file` is from the project's root, and each offset is into that file. */
export interface RaisedProblem extends Problem {
  rule: string;
  severity: Severity;
  file: string;
}

function fromFolder(folder: string | undefined, file: string): string {
  if (!folder) return file;
  return file.startsWith("../") ? path.posix.join(folder, file) : `${folder}/${file}`;
}

function inFile<Each extends Location>(location: Each, origin: Origin): Each & { file: string } {
  const { folder, start, shift = 0 } = origin;
  const { file = origin.file, offset, end } = location;
  return {
    ...location,
    file: fromFolder(folder, file),
    offset: offset === undefined ? start : offset + shift,
    end: end === undefined ? undefined : end + shift,
  };
}

function raise(rule: Rule<Kind>, problem: Problem, origin: Origin): RaisedProblem {
  const { severity, hosts, related, repair } = problem;
  const { shift = 0 } = origin;
  const edits = repair?.edits?.map(({ offset, end, text }) => ({
    offset: offset + shift,
    end: end + shift,
    text,
  }));
  return {
    ...inFile(problem, origin),
    rule: rule.id,
    severity: severity ?? (hosts ? "error" : rule.severity),
    related: related?.map((each) => inFile(each, origin)),
    repair: repair && { ...repair, edits },
  };
}

/** Stops a rule that has found so much that the rest would help nobody. */
export interface Limit {
  problems: number;
  onReached(rule: string, origin: Origin): void;
}

/** Runs rules on one document, in their order. */
export function runRules<OfKind extends Kind>(
  rules: readonly Rule<OfKind>[],
  document: DocumentKinds[OfKind],
  origin: Origin,
  limit?: Limit,
): RaisedProblem[] {
  const problems: RaisedProblem[] = [];
  for (const rule of rules) {
    let count = 0;
    for (const problem of rule.check(document)) {
      if (count++ === limit?.problems) {
        limit.onReached(rule.id, origin);
        break;
      }
      problems.push(raise(rule, problem, origin));
    }
  }
  return problems;
}
