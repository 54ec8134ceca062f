import { instructionFor } from "../documents/contract/criteria.js";
import { readLayout } from "../documents/contract/layout.js";
import { latestGoal } from "../goal/loop/find.js";
import type { OpenGoal } from "../goal/loop/open.js";
import { showGoal } from "../goal/loop/readiness.js";
import {
  contractChange,
  currentPhase,
  heldConcerns,
  runsOf,
  strayChange,
  termsOf,
  unmergedFiles,
} from "../goal/loop/state.js";
import { summariseGoal } from "../goal/loop/status.js";
import { withoutUndone } from "../goal/loop/undone.js";
import { readActive } from "../goal/record/store.js";
import type { Workspace } from "../workspace.js";
import type { GoalState, PhaseState, ShownGoal } from "./api.js";

function phasesOf(goal: OpenGoal): PhaseState[] {
  const { ledger, checklists } = goal;
  const { phases, criteria } = termsOf(goal);
  return phases.map((phase) => {
    const runs = runsOf(ledger, phase.commands);
    const isDone = ledger.phasesDone.includes(phase.number);
    const isOpen = phase.number === currentPhase(goal)?.number;
    const named = criteria.filter(({ id }) => phase.criteria.includes(id)).flatMap((each) => each.commands);
    const hasFailed = [...runs, ...runsOf(ledger, named)].some(({ exitCode }) => exitCode !== 0);
    const status = !isDone && !isOpen ? "WAITING" : hasFailed ? "FAIL" : isDone ? "DONE" : "OPEN";
    return { ...phase, status, runs, unticked: isOpen ? (checklists.get(phase.number)?.unticked ?? []) : [] };
  });
}

function instructionsOf(goal: OpenGoal): ShownGoal["instructions"] {
  const layout = readLayout(goal.contract ?? "");
  const manual = termsOf(goal).criteria.filter(({ commands }) => commands.length === 0);
  return Object.fromEntries(manual.map((criterion) => [criterion.id, instructionFor(criterion, layout)]));
}

function blockersOf(goal: OpenGoal): string[] {
  if (goal.aside) return [];
  return [
    goal.conflict?.cause,
    contractChange(goal),
    unmergedFiles(goal),
    strayChange(goal),
    ...heldConcerns(goal).map(({ message }) => message),
  ].filter((each) => each !== undefined);
}

/** The active goal, else the latest. */
export async function goalState(workspace: Workspace): Promise<GoalState> {
  const id = readActive(workspace.root)?.id ?? latestGoal(workspace.root);
  if (id === undefined) return { goal: null };
  const goal = await withoutUndone(await showGoal(workspace, id));
  const more = { phases: phasesOf(goal), instructions: instructionsOf(goal), blockers: blockersOf(goal) };
  return { goal: { ...summariseGoal(goal), ...more } };
}
