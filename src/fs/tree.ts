import { CannotRun } from "../cannot-run.js";
import { grouped } from "../text/english.js";
import type { Content } from "./fingerprint.js";
import { isLeftOut } from "./names.js";
import { MAX_SKILL_FILES } from "./well-known-paths.js";

export const MAX_FILE_BYTES = 64 * 1024 * 1024;
export const MAX_LINK_HOPS = 40;

/** The disk, git's index, a commit and memory look alike through these. Nothing is read until it is asked for. */
export type TreeNode = FileNode | FolderNode | LinkNode | SpecialNode;

interface Marks {
  /** Git ignores it. Only a work tree knows. */
  ignored?(): boolean;
  /** Git has it, but it is not here to be read: a sparse checkout hides it, or it is a submodule. */
  absent?: "sparse" | "submodule";
}

export interface FileNode extends Marks {
  kind: "file";
  /** Opens nothing. */
  size(): number;
  /** Hashes the file, once, and keeps none of its bytes. */
  read(): Content;
  /** All of it at once. Look at its size first. */
  bytes(): Buffer;
  /** Equal for files that are known, unread, to have the same bytes. */
  identity(): string;
  /** Undefined where the system keeps no such bit. */
  isExecutable(): boolean | undefined;
}

export interface FolderNode extends Marks {
  kind: "folder";
  list(): ReadonlyMap<string, TreeNode>;
  /** The same folder of a work tree, read afresh. What is seen through it is not kept by the tree. */
  reopen?(): FolderNode;
}

interface LinkNode extends Marks {
  kind: "link";
  /** POSIX. */
  target(): string;
  /** With core.symlinks=false, the disk has a plain file that holds the link's text. */
  plain?: boolean;
}

export interface SpecialNode extends Marks {
  kind: "special";
  /** Follows "is" in a message. */
  what: string;
  /** It stands for a file or folder that is kept back on purpose. */
  leftOut?: "ignored" | "environment";
}

/** A tree from the nodes of all but its folders, by POSIX path. */
export function folderOf(leaves: Iterable<readonly [path: string, node: TreeNode]>): FolderNode {
  const top = new Map<string, TreeNode>();
  const folders = new Map([["", top]]);

  function add(at: string, node: TreeNode): void {
    const slash = at.lastIndexOf("/");
    childrenOf(at.slice(0, Math.max(slash, 0))).set(at.slice(slash + 1), node);
  }

  function childrenOf(at: string): Map<string, TreeNode> {
    const known = folders.get(at);
    if (known) return known;
    const children = new Map<string, TreeNode>();
    folders.set(at, children);
    add(at, { kind: "folder", list: () => children });
    return children;
  }

  for (const [at, node] of leaves) add(at, node);
  return { kind: "folder", list: () => top };
}

/** What stands at this very path. No link is followed. */
export function nodeAt(tree: FolderNode, segments: readonly string[]): TreeNode | undefined {
  return segments.reduce<TreeNode | undefined>(
    (node, name) => (node?.kind === "folder" ? node.list().get(name) : undefined),
    tree,
  );
}

interface Located {
  at: readonly string[];
  node: TreeNode;
}

/** As `locate`, but a path that runs into something special, such as a submodule, gives that thing. */
export function reach(
  tree: FolderNode,
  segments: readonly string[],
): (Located & { short?: true }) | undefined {
  const ahead = [...segments];
  const trail: Located[] = [{ at: [], node: tree }];
  for (let hops = 0; ahead.length > 0; ) {
    const name = ahead.shift() as string;
    const here = trail.at(-1);
    if (here?.node.kind === "special") return { ...here, short: true };
    if (here?.node.kind !== "folder" || isLeftOut(name)) return undefined;
    if (name === "..") trail.pop();
    if (name === ".." || name === "." || name === "") continue;
    const node = here.node.list().get(name);
    if (!node) return undefined;
    if (node.kind !== "link") trail.push({ at: [...here.at, name], node });
    else if (++hops > MAX_LINK_HOPS || node.target().startsWith("/")) return undefined;
    else ahead.unshift(...node.target().split("/"));
  }
  return trail.at(-1);
}

/** Follows links without leaving the tree: one that would leave it, dangles or loops gives undefined. */
export function locate(tree: FolderNode, segments: readonly string[]): Located | undefined {
  const found = reach(tree, segments);
  return found?.short ? undefined : found;
}

function startsWith(segments: readonly string[], prefix: readonly string[]): boolean {
  return prefix.every((name, index) => segments[index] === name);
}

/**
 * Everything but folders under `folder`, by relative path. A link that ends under `within` stands for
 * what it leads to; any other is given as a link.
 */
export function* walk(
  tree: FolderNode,
  folder: readonly string[],
  within: readonly string[],
  isSkipped: (folder: FolderNode) => boolean = () => false,
): Generator<[path: string, node: TreeNode]> {
  let folders = 0;
  function* descend(here: Located, prefix: string, above: readonly Located[]): Generator<[string, TreeNode]> {
    // A few links to empty folders can make billions of paths, with no file to count.
    if (++folders > MAX_SKILL_FILES)
      throw new CannotRun(
        `${folder.join("/") || "The skill"} is past the limit of ${grouped(MAX_SKILL_FILES)} folders, counting those that links lead to.`,
        "Move what the agent does not need out of the skill.",
      );
    const trail = [...above, here];
    for (const [name, node] of (here.node as FolderNode).list()) {
      if (isLeftOut(name) || (node.kind === "folder" && isSkipped(node))) continue;
      let child: Located = { at: [...here.at, name], node };
      const end = node.kind === "link" ? reach(tree, child.at) : undefined;
      if (end && startsWith(end.at, within) && !trail.some(({ at }) => startsWith(at, end.at))) child = end;
      if (child.node.kind === "folder") yield* descend(child, `${prefix}${name}/`, trail);
      else yield [prefix + name, child.node];
    }
  }
  const start = locate(tree, folder);
  if (start?.node.kind === "folder") yield* descend(start, "", []);
}
