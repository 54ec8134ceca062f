import path from "node:path";
import type { Environment } from "../environment.js";
import type { FileTree } from "../fs/file-tree.js";
import { parentsOf } from "../fs/names.js";
import type { GitIndex } from "./git-index.js";
import type { IndexReader } from "./index-reader.js";
import { indexTree } from "./index-tree.js";

/**
 * The repository without its changes. Where those were read from the `disk`, all else still is: it has line ends,
 * modes and ignored files that git's trees lack, and they are no part of the change.
 */
export function earlierTree(
  { top, entries, changes }: GitIndex,
  reader: IndexReader,
  environment: Environment,
  disk?: FileTree,
): FileTree {
  const changed = new Set(changes.map((change) => change.path));
  const earlier = [
    ...entries.filter((entry) => !changed.has(entry.path)),
    ...changes.flatMap(({ replaced }) => replaced ?? []),
  ];
  const stored = indexTree({ top, entries: earlier }, reader, environment);
  if (!disk) return stored;

  const undone = new Set(
    [...changed].flatMap((file) => [...parentsOf(file), file]).map((file) => path.join(top, file)),
  );
  const treeOf = (file: string): FileTree => (undone.has(file) || !disk.kindOf(file) ? stored : disk);
  return {
    ...disk,
    kindOf: (file) => treeOf(file).kindOf(file),
    list: (folder) =>
      [disk, stored]
        .filter((tree) => tree.kindOf(folder) === "folder")
        .flatMap((tree) => tree.list(folder).filter(({ name }) => treeOf(path.join(folder, name)) === tree)),
    read: (file, maxBytes) => treeOf(file).read(file, maxBytes),
    isExecutable: (file) => treeOf(file).isExecutable(file),
    realPath: (file) => treeOf(file).realPath(file),
  };
}
