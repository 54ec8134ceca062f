import path from "node:path";
import { enclosingSkill } from "../discovery/discover.js";
import { PLUGIN_MARKS, SHELL_SCRIPT } from "../documents/companion/kinds.js";
import type { FileTree } from "../fs/file-tree.js";
import { ancestors, isInside } from "../fs/paths.js";
import { unlessUnusable } from "../fs/system-error.js";

/**
 * The plugin that holds a shell script with CRLF line ends, outside its skills. Such a script is judged only by way of
 * the skills and hooks that run it. Paths are absolute.
 */
export function pluginOfBrokenScript(tree: FileTree, root: string, file: string): string | undefined {
  if (!SHELL_SCRIPT.test(file) || tree.kindOf(file) !== "file") return undefined;
  const plugin = ancestors(path.dirname(file)).find(
    (folder) => isInside(root, folder) && PLUGIN_MARKS.some((mark) => tree.kindOf(path.join(folder, mark))),
  );
  if (!plugin || enclosingSkill(tree, path.dirname(file))) return undefined;
  return unlessUnusable(() => tree.read(file))?.includes("\r\n") ? plugin : undefined;
}
