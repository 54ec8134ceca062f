import { marksPythonEnvironment } from "../../discovery/passed-by.js";
import { isEntryFile, isLeftOut } from "../../fs/names.js";
import { unlessUnusable } from "../../fs/system-error.js";
import { type FolderNode, nodeAt, type SpecialNode, type TreeNode } from "../../fs/tree.js";
import { once } from "../../once.js";

/** It shows which variables to set and holds none, but a rule such as `.env*` catches it too. */
const ENV_TEMPLATE = /^\.env\.(?:example|sample|template)$/i;

function namesIn(node: TreeNode | undefined): string[] {
  return node?.kind === "folder" ? [...(unlessUnusable(() => node.list().keys()) ?? [])] : [];
}

export function isPythonEnvironment(node: TreeNode): boolean {
  return (
    node.kind === "folder" && marksPythonEnvironment(namesIn(node), (name) => namesIn(node.list().get(name)))
  );
}

/** As in node_modules, or under `vendor/*`. Git's rules then say nothing about any one file in it. */
function isIgnoredWhole(source: TreeNode | undefined): boolean {
  if (source?.kind !== "folder") return false;
  if (source.ignored?.()) return true;
  const children = [...source.list()].filter(([name]) => !isLeftOut(name));
  const entries = children.filter(([name]) => isEntryFile(name));
  const parts = entries.length > 0 ? entries : children.filter(([, { kind }]) => kind === "folder");
  return parts.length > 0 && parts.every(([, node]) => node.ignored?.());
}

function leftOutAs(name: string, node: TreeNode, heedsGit: boolean): SpecialNode | undefined {
  const isTemplate = node.kind !== "folder" && ENV_TEMPLATE.test(name);
  if (heedsGit && !isTemplate && node.ignored?.())
    return { kind: "special", what: "ignored by git", leftOut: "ignored" };
  if (isPythonEnvironment(node))
    return { kind: "special", what: "a Python environment", leftOut: "environment" };
  return undefined;
}

/**
 * The tree that skills are taken from, for a copy or for a runner. What git ignores and each Python
 * environment is something special in it, which no link can lead into. `source` is the folder that the user
 * named, and so is taken even if git ignores all of it.
 */
export function withoutLeftOut(tree: FolderNode, source: readonly string[] = []): FolderNode {
  const whole = once(() => isIgnoredWhole(nodeAt(tree, source)));
  /** `ahead` is the way on to the source, from a folder that lies on it. */
  function filter(folder: FolderNode, heedsGit: boolean, ahead?: readonly string[]): FolderNode {
    const list = (): Map<string, TreeNode> => {
      const children = folder.list();
      // A clone inside an ignored folder has rules of its own.
      const heeds = ahead?.length === 0 ? !whole() : heedsGit || children.has(".git");
      const filtered = (name: string, node: TreeNode): TreeNode => {
        if (isLeftOut(name)) return node;
        const onward = ahead?.[0] === name ? ahead.slice(1) : undefined;
        const leftOut = onward ? undefined : leftOutAs(name, node, heeds);
        return leftOut ?? (node.kind === "folder" ? filter(node, heeds, onward) : node);
      };
      return new Map([...children].map(([name, node]) => [name, filtered(name, node)]));
    };
    return { ...folder, list: once(list) };
  }
  return filter(tree, true, source);
}
