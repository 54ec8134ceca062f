import type { CannotRun } from "../cannot-run.js";
import type { Finding } from "../finding.js";
import type { HostId, Verdict } from "../hosts/host.js";
import type { Score } from "../score/score.js";
import type { Omitted } from "./omitted.js";

export interface DocumentReport extends Score {
  name: string;
  path: string;
  copies: string[];
  /** A shared reference has none. */
  hosts?: Record<HostId, Verdict>;
  /** The hosts that can meet it, unless all can. For the others, `hosts` says what they would do if it were theirs. */
  metBy?: HostId[];
  findings: Finding[];
  /** How many more findings a comment or the config hides. */
  suppressed: number;
}

/** A skill that was seen, and not read. */
export interface PassedBy {
  path: string;
  reason: "fixture" | "template" | "git-ignored" | "other-repository";
}

export interface AuditReport {
  skills: DocumentReport[];
  references: DocumentReport[];
  /** How many manifests, subagents and commands were checked. */
  companions?: number;
  /** Those that belong to no one skill. */
  findings: Finding[];
  omitted: Omitted;
  /** Absent when there are none. */
  passedBy?: PassedBy[];
  /** Where a user's rule failed. */
  failures: CannotRun[];
}

type WithFindings = { findings: readonly Finding[] };

/** Of a report, or of the result that is made from it. */
export function allFindings({
  skills,
  references,
  findings,
}: WithFindings & Record<"skills" | "references", readonly WithFindings[]>): Finding[] {
  return [...[...skills, ...references].flatMap((document) => document.findings), ...findings];
}
