import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { CannotRun } from "../cannot-run.js";
import { realPath } from "../disk/folders.js";
import { isInside } from "../disk/paths.js";
import { findProjectRoot, LOCK_FILE } from "../disk/project.js";
import { HOST_IDS, type HostId } from "../hosts/host.js";
import { HOSTS, OBSERVED_HOSTS } from "../hosts/hosts.js";
import { DOCS_PARENT, fold } from "./names.js";

/** Where a run works: one project, or the home folder. */
export interface Scope {
  /** A real path. */
  root: string;
  global: boolean;
  lockFile: string;
}

export function projectScope(dir?: string): Scope {
  if (dir !== undefined && !fs.statSync(dir).isDirectory())
    throw new CannotRun(`${dir} is not a folder.`, "Name the project's folder.");
  const root = realPath(path.resolve(dir ?? findProjectRoot()));
  return { root, global: false, lockFile: path.join(root, LOCK_FILE) };
}

export function homeScope(): Scope {
  const root = realPath(os.homedir());
  return { root, global: true, lockFile: path.join(root, DOCS_PARENT, LOCK_FILE) };
}

export function foldersOf(scope: Scope, agents: readonly HostId[]): string[] {
  return [...new Set(agents.map((id) => HOSTS[id][scope.global ? "userSkillsFolder" : "skillsFolder"]))];
}

/** Every host, but for one whose folder no client was seen to read. That one has to be named. */
export function defaultAgents(scope: Scope): HostId[] {
  const proven = foldersOf(
    scope,
    OBSERVED_HOSTS.map(({ id }) => id),
  );
  return HOST_IDS.filter((id) => foldersOf(scope, [id]).every((folder) => proven.includes(folder)));
}

/** A project's links come with a clone and may lead anywhere. Those in the home folder are the user's own. */
export function isWithinReach(scope: Scope, real: string): boolean {
  if (scope.global) return true;
  return (
    isInside(scope.root, real) && !fold(path.relative(scope.root, real)).split(path.sep).includes(".git")
  );
}
