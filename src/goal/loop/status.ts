import { awaitingAnswer, checkpointDue, nextStep, standingAside } from "./briefing.js";
import { concernsOf, type GoalConcern, pinnedNames } from "./concerns.js";
import type { OpenGoal } from "./open.js";
import { type CriterionState, criteriaOf, currentPhase, obstaclesTo, termsOf } from "./state.js";
import { DEFAULT_PACE, HOUR_MS, pendingMs } from "./transitions.js";

/** A goal as reports and the dashboard show it. */
export interface GoalSummary {
  id: string;
  status: OpenGoal["ledger"]["status"];
  iteration: number;
  objective: string;
  criteria: CriterionState[];
  /** Null for a goal without phases. `current` is null once all are done. */
  phase: { current: number | null; done: number; total: number } | null;
  scope: string[];
  budget: { maxIterations: number; iterationsLeft: number; maxHours: number; hoursLeft: number };
  /** What keeps it from being complete, by the last verification. */
  obstacles: string[];
  concerns: GoalConcern[];
  /** The names of what stands behind the checks, and of the protected files. */
  pinned: string[];
  /** The files in which a test from the start was edited, renamed or moved. */
  editedTests: string[];
  /** By the last verification, and without what the checks write. */
  changedFiles: string[];
  /** By the last verification, nothing has changed since the start. */
  unchanged: boolean;
  ending: { reason: string; options: string[] } | null;
  next: string;
  checkpoint: string | null;
  /** It is this checkout's active goal. */
  runsHere: boolean;
  /** The steps since the agent took up the work, and how many it should do before it may report. */
  sitting: { steps: number; limit: number } | null;
  /** Whom the stop hook lets go while the goal runs here, and why; or that its files or its checks' results are behind. */
  notices: string[];
}

function noticesOf({ id, owesFiles, watch, aside, changedSinceVerified }: OpenGoal): string[] {
  return [
    owesFiles
      ? 'Its files in goals/ do not say so yet. On its branch, any "goat-flow goal log" writes them.'
      : undefined,
    changedSinceVerified
      ? 'Files have changed since the checks last ran, so their results may be out of date. "goat-flow goal verify" runs them again.'
      : undefined,
    aside && standingAside(id, aside),
    watch?.question && awaitingAnswer(id, watch.question.text),
    watch?.wait?.letGo,
    watch?.holder &&
      'One conversation holds the goal, and any other may stop. "goat-flow goal resume" moves it to the one that runs it.',
  ].filter((notice) => notice !== undefined);
}

function nextFor(goal: OpenGoal, now: Date): string {
  if (goal.aside) return "The goal goes on once you are back on its branch, with no rebase under way.";
  if (goal.watch?.question?.isPut === false) return "End your turn with the question.";
  return nextStep(goal, goal.watch !== undefined, now);
}

export function summariseGoal(goal: OpenGoal, now = new Date()): GoalSummary {
  const { id, ledger, watch } = goal;
  const { objective, phases, scope, maxIterations, maxHours } = termsOf(goal);
  const hoursUsed = (ledger.usedMs + (watch ? pendingMs(ledger, now) : 0)) / HOUR_MS;
  return {
    id,
    status: ledger.status,
    iteration: ledger.iteration,
    objective,
    criteria: criteriaOf(goal),
    phase:
      phases.length > 0
        ? {
            current: currentPhase(goal)?.number ?? null,
            done: ledger.phasesDone.length,
            total: phases.length,
          }
        : null,
    scope,
    budget: {
      maxIterations,
      iterationsLeft: Math.max(0, maxIterations - ledger.iteration),
      maxHours,
      hoursLeft: Math.max(0, Math.round((maxHours - hoursUsed) * 10_000) / 10_000),
    },
    obstacles: ledger.pinned && !goal.aside ? obstaclesTo(goal) : [],
    concerns: concernsOf(ledger),
    pinned: pinnedNames(ledger),
    editedTests: ledger.proof?.editedTests ?? [],
    changedFiles: ledger.proof?.changedFiles ?? [],
    unchanged: ledger.proof?.isUnchanged ?? false,
    ending: ledger.ending ?? null,
    next: nextFor(goal, now),
    checkpoint: checkpointDue(goal) ?? null,
    runsHere: watch !== undefined,
    sitting: watch
      ? {
          steps: ledger.iteration - (watch.sittingFrom ?? 0),
          limit: (watch.pace ?? DEFAULT_PACE).stepsPerSitting,
        }
      : null,
    notices: noticesOf(goal),
  };
}
