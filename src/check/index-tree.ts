import path from "node:path";
import { CannotRun } from "../cannot-run.js";
import type { FileTree, TreeEntry } from "../disk/file-tree.js";
import { displayPath, toPosix } from "../disk/paths.js";
import { MAX_TEXT_BYTES, tooLarge } from "../disk/read.js";
import { type FolderNode, locate, type TreeNode } from "../install/tree.js";

function kindOfNode(node: TreeNode | undefined): TreeEntry["kind"] {
  return node?.kind === "file" || node?.kind === "folder" ? node.kind : "other";
}

/** Git's index, as the audit reads it. Links are followed within the index and nowhere else. */
export function indexTree(root: string, top: FolderNode): FileTree {
  const find = (file: string): ReturnType<typeof locate> =>
    locate(top, toPosix(path.relative(root, file)).split("/"));

  function contentAt(file: string): { bytes?: Buffer; mode?: string } {
    const node = find(file)?.node;
    if (node?.kind === "file") return node.read();
    throw new CannotRun(`${displayPath(file)} leads to no file in git's index.`, "Stage what it links to.");
  }

  return {
    kindOf(file) {
      const found = find(file);
      return found && kindOfNode(found.node);
    },
    list(folder) {
      const node = find(folder)?.node;
      return Array.from(node?.kind === "folder" ? node.list() : [], ([name, child]) => {
        const linked = child.kind === "link";
        return { name, linked, kind: kindOfNode(linked ? find(path.join(folder, name))?.node : child) };
      });
    },
    read(file, maxBytes = MAX_TEXT_BYTES) {
      const { bytes = Buffer.alloc(0) } = contentAt(file);
      if (bytes.length > maxBytes) throw tooLarge(displayPath(file), maxBytes);
      return bytes;
    },
    isExecutable: (file) => contentAt(file).mode === "755",
    realPath: (file) => path.join(root, ...(find(file)?.at ?? [])),
  };
}
