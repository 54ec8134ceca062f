import { type Content, type Fingerprint, same } from "./fingerprint.js";

/** What stands where a file should be, or where one of its folders should. */
export interface Obstacle {
  /** "spelling" is a name that differs only in letter case, and so is the same file on most disks. */
  kind: "link" | "folder" | "file" | "special" | "unreadable" | "spelling";
  /** From the skill's folder. Empty for that folder itself. */
  at: string;
}

export type Choice = "force" | "keep";

export interface FileState {
  /** From the skill's folder. */
  file: string;
  pack?: Content;
  lock?: Fingerprint;
  disk?: Fingerprint | Obstacle;
  /** The lock has it, but we never wrote it. */
  adopted?: boolean;
  choice?: Choice;
}

export type Action =
  | "create"
  | "adopt"
  | "unchanged"
  | "keep"
  | "update"
  | "replace"
  | "remove"
  | "forget"
  | "leave"
  | "conflict";

export type Conflict = "not-ours" | "both-changed" | "obstructed" | "other-source";

export interface Step extends FileState {
  action: Action;
  conflict?: Conflict;
  backUp: boolean;
}

export function isObstacle(disk: FileState["disk"]): disk is Obstacle {
  return disk !== undefined && "kind" in disk;
}

/** The no-clobber table: a file is replaced or removed only when it matches the lock. */
function decide({ pack, lock, disk }: FileState): Action {
  if (!pack) {
    if (!disk) return "forget";
    if (isObstacle(disk)) return ["file", "folder", "spelling"].includes(disk.kind) ? "forget" : "leave";
    return same(disk, lock) ? "remove" : "leave";
  }
  if (!disk) return "create";
  if (isObstacle(disk)) return "conflict";
  if (same(disk, pack)) return lock?.hash === pack.hash && same(lock, disk) ? "unchanged" : "adopt";
  if (same(disk, lock)) return "update";
  return same(lock, pack) ? "keep" : "conflict";
}

function conflictOf({ lock, disk }: FileState): Conflict {
  if (isObstacle(disk)) return "obstructed";
  return lock ? "both-changed" : "not-ours";
}

export function planFile(state: FileState): Step {
  let action = decide(state);
  if (state.choice && (action === "conflict" || action === "keep"))
    action = state.choice === "force" ? "replace" : "keep";
  const backUp =
    action === "replace" || (state.adopted === true && (action === "update" || action === "remove"));
  return { ...state, action, backUp, conflict: action === "conflict" ? conflictOf(state) : undefined };
}

export function writes({ action }: Step): boolean {
  return action === "create" || action === "update" || action === "replace";
}

export function changes(step: Step): boolean {
  return writes(step) || step.action === "remove";
}

/** A step's file or, if something stands in its way, that thing. */
export function partTouched({ disk, file }: Step): string {
  return isObstacle(disk) ? disk.at : file;
}
