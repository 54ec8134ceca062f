// What a command that runs no check can still tell of the files since the last verification.
import path from "node:path";
import { statIfPresent } from "../../fs/folders.js";
import { rethrowBug, unlessUnusable } from "../../fs/system-error.js";
import { withDoubts } from "../proof/concerns.js";
import { commandDoubts } from "./command-doubts.js";
import { inspectTree } from "./findings.js";
import type { OpenGoal } from "./open.js";
import { takeSnapshot } from "./rounds.js";
import { isWaiting } from "./transitions.js";

/** The record keeps no fingerprint of the verified tree, so the names and dates of the changes stand in for one. */
function hasMovedOn({ root, ledger }: OpenGoal, changed: ReadonlySet<string>): boolean {
  const verified = ledger.proof?.changedFiles;
  const at = ledger.entries.findLast(({ event }) => event === "verify")?.at;
  if (!verified || !at || ledger.runs.length === 0) return false;
  const isNewer = (file: string): boolean =>
    Math.floor(unlessUnusable(() => statIfPresent(path.join(root, file)))?.mtimeMs ?? 0) > Date.parse(at);
  return verified.length !== changed.size || verified.some((file) => !changed.has(file) || isNewer(file));
}

async function compareWithTree(goal: OpenGoal): Promise<OpenGoal> {
  const { ledger } = goal;
  const { proof } = ledger;
  if (!proof) return goal;
  const snapshot = await takeSnapshot(goal);
  const { doubts, editedTests } = await inspectTree(goal, snapshot);
  const outputs = new Map(ledger.private?.outputs);
  const changed = new Set(snapshot.changes.map((change) => change.path));
  // Nothing is added, since only a run of the checks tells their own output from the goal's work.
  const concerns = withDoubts(proof.concerns, [...doubts, ...commandDoubts(ledger)]).filter((concern) =>
    proof.concerns.some(({ kind, path: file }) => kind === concern.kind && file === concern.path),
  );
  return {
    ...goal,
    changedSinceVerified: hasMovedOn(goal, new Set([...changed].filter((file) => !outputs.has(file)))),
    ledger: {
      ...ledger,
      strays: ledger.strays.filter((file) => changed.has(file)),
      proof: {
        ...proof,
        concerns,
        editedTests: proof.editedTests?.filter((file) => editedTests.includes(file)),
        changedFiles: proof.changedFiles?.filter((file) => changed.has(file)),
        unmerged: proof.unmerged?.filter((file) => snapshot.tree.unmerged.includes(file)),
      },
    },
  };
}

/** For showing, and never stored. An ended goal's record is history, and another's goal is not about these files. */
export async function withoutUndone(goal: OpenGoal): Promise<OpenGoal> {
  const { ledger, watch, isOwn, written, aside } = goal;
  const isAboutThisTree = written && !aside && (watch || (isOwn && isWaiting(ledger)));
  if (!isAboutThisTree || !ledger.proof?.changedFiles) return goal;
  // Where git refuses, the record is still worth showing.
  return compareWithTree(goal).catch((error: unknown) => rethrowBug(error) ?? goal);
}
