import type { Environment } from "../environment.js";
import { unlessUnusable } from "../fs/system-error.js";
import { repositoryOf } from "./checkout.js";
import { SUBMODULE_MODE } from "./git-tree.js";
import { requireGitRecords } from "./records.js";

export interface ListedPath {
  /** POSIX, from the folder that was listed. */
  path: string;
  isTracked: boolean;
  /** A submodule, a clone or a work tree. What it holds is not listed. */
  isRepository: boolean;
}

/**
 * The wanted files under `folder`, ignored ones too, and every repository there. Git enters no untracked folder that
 * one of the `unentered` ignore patterns matches. Undefined where git cannot say.
 */
export function listWorkTree(
  folder: string,
  isWanted: (path: string) => boolean,
  unentered: readonly string[],
  environment: Environment,
): ListedPath[] | undefined {
  if (repositoryOf(folder) === undefined) return undefined;
  const ask = [
    "ls-files",
    "-z",
    "-t",
    "--stage",
    "--others",
    ...unentered.map((pattern) => `--exclude=${pattern}`),
  ];
  return unlessUnusable(() => requireGitRecords(ask, { cwd: folder, environment }))?.flatMap((record) => {
    const isTracked = !record.startsWith("?");
    const path = record.slice(isTracked ? record.indexOf("\t") + 1 : 2);
    const isRepository = isTracked ? record.startsWith(SUBMODULE_MODE, 2) : path.endsWith("/");
    return isRepository || isWanted(path) ? { path: path.replace(/\/$/, ""), isTracked, isRepository } : [];
  });
}
