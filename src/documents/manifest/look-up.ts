import path from "node:path";
import type { FileTree } from "../../fs/file-tree.js";
import { unlessUnusable } from "../../fs/system-error.js";
import { isIgnoredByGit, isKeptFromGit } from "../../git/kept-from-git.js";
import { mayBeUnfetched } from "../../git/work-tree.js";

/** "unknown" may be there for others: in a submodule, behind a link, outside a sparse checkout, or after a build. */
export type Target = { kind: "file" | "folder" | "unknown" } | { kind: "missing"; spelling?: string };

/** What a POSIX path from `base` leads to, in exactly its letter case whatever the disk would accept. */
export function lookUp(tree: FileTree, base: string, target: string): Target {
  let folder = base;
  let kind: "file" | "folder" = "folder";
  for (const name of target === "." ? [] : target.normalize().split("/")) {
    if (kind === "file") return { kind: "missing" };
    const entries = unlessUnusable(() => tree.list(folder));
    if (!entries || (entries.length === 0 && mayBeUnfetched(folder, tree.environment)))
      return { kind: "unknown" };
    const entry = entries.find((each) => each.name.normalize() === name);
    if (entry?.kind === "other") return { kind: "unknown" };
    if (!entry) {
      const spelling = entries.find((each) => each.name.toLowerCase() === name.toLowerCase())?.name;
      if (spelling) return { kind: "missing", spelling };
      const isBuilt = [target, `${target}/`].some((each) =>
        isKeptFromGit(each, (file) => isIgnoredByGit(base, file, tree.environment)),
      );
      return { kind: isBuilt || tree.kindOf(path.join(base, target)) ? "unknown" : "missing" };
    }
    folder = path.join(folder, entry.name);
    kind = entry.kind;
  }
  return { kind };
}
