import type { Capability } from "../documents/capabilities/capability.js";
import type { HostId } from "../hosts/host.js";

import type { Result } from "../result.js";

// The options and results of install and uninstall. The package exports them, so they need none of Node's types.

/** What install and uninstall both take. */
export interface ChangeOptions {
  /** Only these hosts. */
  agent?: readonly HostId[];
  /** Only these skills. */
  skill?: readonly string[];
  /** Work in the home folder, for every project. */
  global?: boolean;
  /** Report what would be done, and write nothing. */
  dryRun?: boolean;
}

export interface InstallOptions extends ChangeOptions {
  /** A folder, owner/repo on GitHub, a git URL with an optional #ref, the address of a repository's page, or "builtin". */
  from?: string;
  /** Move git sources on to their newest commits. */
  update?: boolean;
  /** Replace these edited or conflicting files, or all, after a backup. */
  force?: boolean | readonly string[];
  /** Settle a conflict by keeping your version of these files. */
  keep?: readonly string[];
  /** Let these skills in with their risky capabilities, and record that in the lock. */
  allow?: readonly string[];
  /** Show what changes in each file. */
  diff?: boolean;
  /** Merge the pack's change into a file that you edited, after a backup. */
  merge?: boolean;
  /** Restore what the lock names, and write nothing if the lock would change. */
  frozen?: boolean;
  /** Adopt what the `skills` tool installed, from its skills-lock.json. */
  import?: string;
}

export interface UninstallOptions extends ChangeOptions {
  /** Only this source's skills. */
  from?: string;
}

/** Something that the user should know, and what to do about it. */
export interface Notice {
  message: string;
  hint: string;
}

export type Action =
  | "create"
  | "adopt"
  | "unchanged"
  | "keep"
  | "update"
  | "merge"
  | "replace"
  | "remove"
  | "forget"
  | "leave"
  | "conflict";

export type Conflict = "not-ours" | "both-changed" | "obstructed" | "other-source";

export type LockAction = "create" | "update" | "remove" | "unchanged";

export type SkillStatus = "installed" | "updated" | "adopted" | "removed" | "unchanged" | "held";

export interface FileChange {
  path: string;
  action: Action;
  conflict?: Conflict;
  /** Present when the old file goes to the run's backup folder. */
  backedUp?: true;
  /** The path of what stands in the file's way, such as a link. */
  obstacle?: string;
  /** Why this is done, where the action does not say it all. */
  reason?: string;
}

/** What a new skill, or a new version, from a git or outside source can do. Paths are from the skill's folder. */
export interface Review {
  isUpdate: boolean;
  /** All that a new skill can do, or what an update adds. */
  gained: Capability[];
  /** What needs an allowance that it did not have before this run. */
  risky: Capability[];
  /** The files that are too large to read. */
  unread: string[];
}

export interface SkillChange {
  name: string;
  /** As the lock names it. A sync has none. */
  source?: string;
  /** The source as `--from` takes it in the working directory. */
  from?: string;
  commit?: string;
  status: SkillStatus;
  /** The hosts that it is installed for afterwards. */
  agents: HostId[];
  /** What holds it back, when no one file does. */
  fault?: Notice;
  review?: Review;
  /** How many of the skill's files are acted on, in however many copies. */
  affectedFiles: number;
  files: FileChange[];
}

/** What install, uninstall or a sync did, or in a dry run would do. */
export interface Changes {
  skills: SkillChange[];
  lock: LockAction;
  lockFile: string;
  /** The folders that gain files: skills folders, and that of the shared documents. */
  newFilesIn: string[];
  /** The folder that holds this run's backups, if it makes any. */
  backups?: string;
  notices: Notice[];
}

/** The ways to settle the first skill that a conflict holds back. */
export interface WaysOut {
  skill: string;
  /** Each command is ready to paste in the working directory. */
  choices: { description: string; command: string }[];
}

export interface InstallResult extends Result, Changes {
  dryRun: boolean;
  waysOut?: WaysOut;
  /** Unified diffs, with `diff`. */
  diffs?: string[];
  /** With `frozen`: the lock would change, so nothing was written. */
  staleLock?: Notice;
}

export interface UninstallResult extends Result, Changes {
  dryRun: boolean;
}

export type OutdatedOptions = Pick<ChangeOptions, "global">;

export interface OutdatedSkill extends Pick<SkillChange, "name" | "commit"> {
  source: string;
  from: string;
  /** The commit that a git source is at now. */
  latest?: string;
  change: "changed" | "removed";
  /** The files that the source has changed, added or dropped. */
  files: string[];
  /** It takes the change, and is ready to paste in the working directory. */
  command: string;
}

export interface OutdatedResult extends Result {
  skills: OutdatedSkill[];
  /** How many sources the lock has. */
  sources: number;
}
