import type { Environment } from "../environment.js";
import { type FileTree, fileTree, lookupIn } from "../fs/file-tree.js";
import { ReadCache } from "../fs/read-cache.js";
import { FileFailure } from "../fs/system-error.js";
import { type GitEntry, toTree } from "./git-tree.js";
import type { IndexReader } from "./index-reader.js";

function notStaged(file: string): Error {
  return new FileFailure(file, "leads to no file in git's index", "Stage what it links to.");
}

/** The next commit, as a clone would have it. Links are followed within the index and nowhere else. */
export function indexTree(
  { top, entries }: { top: string; entries: readonly GitEntry[] },
  reader: IndexReader,
  environment: Environment,
): FileTree {
  const cache = new ReadCache({ hashesAll: true });
  return fileTree(lookupIn(top, toTree(entries, reader, cache), notStaged), cache, environment);
}
