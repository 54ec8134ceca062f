import path from "node:path";
import { CannotRun } from "../cannot-run.js";
import type { FileTree } from "../fs/file-tree.js";
import { unlessUnusable } from "../fs/system-error.js";
import { repositoryOf } from "../git/checkout.js";
import { type ListedPath, listWorkTree } from "../git/file-list.js";
import { grouped } from "../text/english.js";
import { isLandmark, isOutOfBounds } from "./landmarks.js";
import { searchSkills } from "./search.js";

const MAX_FOLDERS_WITHOUT_GIT = 200_000;
const UNENTERED = ["node_modules", ".venv", "__pycache__"];

/** Follows no link and, like git, says nothing of a folder that it may not read. */
function listWithoutGit(tree: FileTree, root: string): ListedPath[] {
  const listed: ListedPath[] = [];
  let folders = 0;
  searchSkills("", "", {
    list(prefix) {
      if (++folders > MAX_FOLDERS_WITHOUT_GIT)
        throw new CannotRun(
          `The search for skills is past the limit of ${grouped(MAX_FOLDERS_WITHOUT_GIT)} folders outside a git repository.`,
          "Run it in the project's own folder, or give the path of your skills.",
        );
      return unlessUnusable(() => tree.list(path.join(root, prefix))) ?? [];
    },
    skill: (prefix) => prefix,
    child(prefix, { name, kind, linked }) {
      if (kind === "folder" && !linked) return `${prefix}${name}/`;
      if (isLandmark(prefix + name))
        listed.push({ path: prefix + name, isTracked: false, isRepository: false });
      return undefined;
    },
  });
  return listed;
}

/** The landmarks under a folder, and the repositories there. The list may leave out the folders that the caller has `walked`. */
export function listProject(tree: FileTree, folder: string, walked: readonly string[] = []): ListedPath[] {
  // Git reads these from the top of the work tree.
  const anchored = repositoryOf(folder) === folder ? walked.map((each) => `/${each}/`) : [];
  const listed = listWorkTree(folder, isLandmark, [...UNENTERED, ...anchored], tree.environment);
  if (!listed) return listWithoutGit(tree, folder);
  return listed.filter((each) => !(each.isRepository && isOutOfBounds(each.path)));
}
