import { type ByteSource, ReadCache } from "../fs/read-cache.js";
import { type FolderNode, folderOf, type TreeNode } from "../fs/tree.js";
import { once } from "../once.js";

export const LINK_MODE = "120000";
const MAX_LINK_BYTES = 4096;
const FOLDER_MODE = "040000";
export const EXECUTABLE_MODE = "100755";
export const SUBMODULE_MODE = "160000";

/** A line of `git ls-tree` or of the index. */
export interface GitEntry {
  mode: string;
  id: string;
  path: string;
}

export interface Blobs<Entry> {
  size(entry: Entry): number;
  sourceOf(entry: Entry): ByteSource;
}

export function toTree<Entry extends GitEntry>(
  entries: readonly Entry[],
  blobs: Blobs<Entry>,
  cache = new ReadCache(),
): FolderNode {
  function toNode(entry: Entry): TreeNode {
    if (entry.mode === SUBMODULE_MODE) return { kind: "special", what: "a submodule", absent: "submodule" };
    if (entry.mode === LINK_MODE) {
      const text = (): string => blobs.sourceOf(entry).whole().toString();
      // No system could follow a longer one, and an absolute link leads nowhere in a tree.
      return { kind: "link", target: once(() => (blobs.size(entry) > MAX_LINK_BYTES ? "/" : text())) };
    }
    const isExecutable = entry.mode === EXECUTABLE_MODE;
    return {
      kind: "file",
      size: () => blobs.size(entry),
      read: () => ({ ...cache.contentOf(blobs.sourceOf(entry)), mode: isExecutable ? "755" : "644" }),
      bytes: () => cache.bytesOf(blobs.sourceOf(entry)),
      identity: () => blobs.sourceOf(entry).identity(),
      isExecutable: () => isExecutable,
    };
  }

  return folderOf(
    entries.filter(({ mode }) => mode !== FOLDER_MODE).map((entry) => [entry.path, toNode(entry)]),
  );
}
