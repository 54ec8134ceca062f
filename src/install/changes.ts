import path from "node:path";
import { isInside } from "../fs/paths.js";
import type { Outcome } from "./apply/prepare.js";
import { isDocs } from "./lock/lockfile.js";
import type { Place } from "./places.js";
import type { SkillPlan } from "./plan/plan.js";
import { changes, isObstacle, type Step } from "./plan/step.js";
import type { Action, Changes, FileChange, SkillChange, SkillStatus } from "./result.js";
import { pathOf, type Scope, showBriefly } from "./scope.js";
import { BUILT_IN } from "./sources/source.js";
import { displaySource } from "./sources/source-reader.js";

const REASONS: Partial<Record<Action, string>> = {
  adopt: "already there, and the same",
  keep: "your edit stays",
  merge: "takes your edit from another copy",
  leave: "you changed it, so it stays",
};

const OBSTACLES = {
  link: "a link is in the way",
  folder: "a folder is in the way",
  file: "a file is where a folder should be",
  special: "a pipe or device is in the way",
  unreadable: "it cannot be read",
  spelling: "its name differs from the pack's only in letter case",
  hidden: "a sparse checkout hides it",
};

export function describeSource(from: string): string {
  return from === BUILT_IN ? "the built-in pack" : from;
}

export function isActedOn({ action }: { action: Action }): boolean {
  return action !== "unchanged" && action !== "forget";
}

function statusOf(skill: SkillPlan): SkillStatus {
  const steps = skill.copies.flatMap((copy) => copy.steps);
  if (skill.held) return "held";
  if (steps.length === 0) return "unchanged";
  if (skill.source !== undefined && steps.every(({ pack }) => !pack)) return "removed";
  if (skill.isImported) return "adopted";
  if (!steps.some(changes)) return steps.some(({ action }) => action === "adopt") ? "adopted" : "unchanged";
  const created = steps.filter(changes).every(({ action, lock }) => action === "create" && !lock);
  const whole = skill.copies.some((copy) => copy.steps.length > 0 && copy.steps.every(({ disk }) => !disk));
  return created && whole ? "installed" : "updated";
}

function reasonFor(step: Step, { owner = "" }: SkillPlan, scope: Scope): string | undefined {
  if (step.conflict === "other-source")
    return `this name is installed from ${describeSource(displaySource(scope, owner))}`;
  if (step.linkedFrom) return `${showBriefly(scope, step.linkedFrom)} links to it, so it stays`;
  if (step.changedMeanwhile)
    return `it changed during this run, so it ${step.action === "leave" ? "stays" : "is backed up"}`;
  if (isObstacle(step.disk) && !step.backUp) return OBSTACLES[step.disk.kind];
  if (step.unmerged) return step.unmerged;
  if (step.conflict)
    return step.lock ? "you changed it, and so did the pack" : "it differs, and goat-flow did not write it";
  return step.backUp ? "backed up" : REASONS[step.action];
}

function toFileChanges(scope: Scope, skill: SkillPlan, place: Place, steps: readonly Step[]): FileChange[] {
  const folder = scope.show(place.path);
  // Most paths are only the folder's and a name. From inside the copy, the shortest way has to be worked out.
  const isOutside = !isInside(place.path, scope.environment.cwd);
  const show = (file: string): string =>
    isOutside && file ? `${folder}/${file}` : scope.show(path.join(place.path, file));
  return steps.map((step) => {
    const change: FileChange = { path: show(step.file), action: step.action };
    const reason = reasonFor(step, skill, scope);
    if (step.conflict) change.conflict = step.conflict;
    if (step.backUp) change.backedUp = true;
    if (isObstacle(step.disk)) change.obstacle = show(step.disk.at);
    if (reason) change.reason = reason;
    return change;
  });
}

function toSkillChange(scope: Scope, skill: SkillPlan, { lock }: Outcome): SkillChange {
  const { name, source, commit, agents, fault, copies } = skill;
  return {
    name,
    ...(source !== undefined && { source, from: displaySource(scope, source) }),
    ...(commit && { commit }),
    status: statusOf(skill),
    agents: lock?.skills.has(name) ? [...agents] : [],
    ...(fault && { fault }),
    ...(skill.review && { review: skill.review }),
    affectedFiles: new Set(copies.flatMap(({ steps }) => steps.filter(isActedOn).map(({ file }) => file)))
      .size,
    files: copies.flatMap(({ place, steps }) => toFileChanges(scope, skill, place, steps)),
  };
}

export function changesOf(scope: Scope, outcome: Outcome): Changes {
  const { skills, lockAction, backups, notices } = outcome;
  const gaining = skills.flatMap(({ name, source = "", copies }) =>
    copies
      .filter(({ steps }) => steps.some(({ action, lock }) => action === "create" && !lock))
      .flatMap(({ place }) =>
        isDocs(name, source) ? place.path : place.folders.map((each) => pathOf(scope, each)),
      ),
  );
  return {
    skills: skills.map((skill) => toSkillChange(scope, skill, outcome)),
    lock: lockAction,
    lockFile: scope.show(scope.lockFile),
    newFilesIn: [...new Set(gaining.map((folder) => scope.show(folder)))],
    ...(backups && { backups: scope.show(backups) }),
    notices,
  };
}
