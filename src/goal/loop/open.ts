import path from "node:path";
import { CannotRun } from "../../cannot-run.js";
import { readSteps } from "../../documents/contract/checklist.js";
import { readContract } from "../../documents/contract/read.js";
import { changedParts, type Terms } from "../../documents/contract/terms.js";
import type { Environment } from "../../environment.js";
import { readText } from "../../fs/read.js";
import { errorCode, expectedFailure } from "../../fs/system-error.js";
import { GOALS_FOLDER } from "../../fs/well-known-paths.js";
import type { Workspace } from "../../workspace.js";
import { isOnAnotherBranch, isRebasing } from "../record/branch.js";
import { findConflict } from "../record/conflicts.js";
import { wasStartedByFirstRelease } from "../record/first-release.js";
import { entriesBeyond, reconcile } from "../record/reconcile.js";
import { type GoalRecord, readRecord, replacedIn } from "../record/store.js";
import { goalFile, readLedgerFile, resolveId } from "./find.js";
import { emptyLedger, type Ledger } from "./ledger.js";
import { type Checklist, type Conflict, checklistPath, type Goal, termsOf } from "./state.js";
import { hasEnded } from "./transitions.js";

export interface OpenGoal extends Goal, Workspace, GoalRecord {
  /** What goals/<id>/ledger.json holds, which may be behind the record. */
  filed?: Ledger;
  /** Why this work tree cannot be judged by the active goal just now. */
  aside?: string;
  /** Its changes are not those that the checks last ran on. Looked for only when a goal is shown. */
  changedSinceVerified?: boolean;
}

export function readContractText(root: string, id: string): string {
  return readText(goalFile(root, id, "GOAL.md")).replaceAll("\r", "\n");
}

/** A file's text, or why it has none. One that is not there needs no explaining. */
function tryToRead(file: string, environment: Environment): { text?: string; readError?: string } {
  try {
    return { text: readText(file) };
  } catch (error) {
    const { message, nextStep } = expectedFailure(error, environment);
    return errorCode(error) === "ENOENT" ? {} : { readError: `${message} ${nextStep}` };
  }
}

function readChecklist(file: string, environment: Environment): Checklist {
  const { text = "", readError } = tryToRead(file, environment);
  return { readError, ...readSteps(text) };
}

/** With a record to go by, a ledger that cannot be read holds the goal up, but does not free the agent. */
function readFiled(
  { root, environment }: Workspace,
  id: string,
  hasRecord: boolean,
): { filed?: Ledger; damage?: Conflict } {
  try {
    return { filed: readLedgerFile(root, id) };
  } catch (error) {
    if (!hasRecord || !(error instanceof CannotRun)) throw error;
    const { message, nextStep } = expectedFailure(error, environment);
    return { damage: { cause: message, remedy: nextStep } };
  }
}

/** An id can be used again, after its folder was deleted or on another branch. */
function isOfAnotherGoal({ ledger, watch, owesFiles }: GoalRecord, filed?: Ledger, written?: Terms): boolean {
  if (watch || owesFiles) return false;
  if (!filed)
    return (
      hasEnded(ledger) && !!written && !!ledger.pinned && changedParts(ledger.pinned, written).length > 0
    );
  const isUnrelated = entriesBeyond(ledger.entries, filed.entries).length === filed.entries.length;
  return (
    isUnrelated && !!ledger.pinned && !!filed.pinned && ledger.pinned.objective !== filed.pinned.objective
  );
}

function whyAside(goal: OpenGoal): string | undefined {
  const { root, id, ledger, watch, written, readError } = goal;
  if (!watch) return undefined;
  if (isRebasing(root)) return "Git is in the middle of a rebase.";
  if (written || readError) return undefined;
  const isAway = isOnAnotherBranch(goal, id, { lastSeenOn: watch.branch, since: ledger.baseline?.commit });
  return isAway ? `This branch does not have its contract, ${GOALS_FOLDER}/${id}/GOAL.md.` : undefined;
}

/** The named goal; by default the active one, else the latest. */
export function openGoal({ root, environment }: Workspace, given?: string): OpenGoal {
  const id = resolveId(root, given);
  const stored = readRecord(root, id);
  const { filed, damage } = readFiled({ root, environment }, id, stored !== undefined);
  // A started goal outlives its contract, but of any other there is nothing else to go by.
  const { text, readError } =
    (stored?.ledger.pinned ?? filed?.pinned)
      ? tryToRead(goalFile(root, id, "GOAL.md"), environment)
      : { text: readContractText(root, id) };
  const written = text === undefined ? undefined : readContract(text).terms;
  const record = stored && !isOfAnotherGoal(stored, filed, written) ? stored : undefined;
  const ledger = filed ?? emptyLedger();
  const checklists = new Map<number, Checklist>();
  const goal: OpenGoal = {
    ...(record ? reconcile(record, filed) : { ledger, isOwn: wasStartedByFirstRelease(root, id, ledger) }),
    root,
    environment,
    id,
    watch: record?.watch,
    owesFiles: record?.owesFiles,
    replaced: record ? record.replaced : replacedIn(stored),
    contract: text ?? record?.contract,
    filed,
    written,
    readError,
    conflict: findConflict({ root, environment }, id) ?? damage,
    checklists,
  };
  for (const phase of termsOf(goal).phases)
    checklists.set(phase.number, readChecklist(path.join(root, checklistPath(id, phase)), environment));
  return { ...goal, aside: whyAside(goal) };
}
