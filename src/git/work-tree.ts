import fs from "node:fs";
import path from "node:path";
import type { Environment } from "../environment.js";
import { diskFolder } from "../fs/disk.js";
import type { FileTree } from "../fs/file-tree.js";
import type { Content } from "../fs/fingerprint.js";
import { realPath } from "../fs/folders.js";
import { isLeftOut } from "../fs/names.js";
import { ancestors, joinPath, toPosix } from "../fs/paths.js";
import { readBytes } from "../fs/read.js";
import { unlessUnusable } from "../fs/system-error.js";
import { type FileNode, type FolderNode, locate, reach, type TreeNode } from "../fs/tree.js";
import { once } from "../once.js";
import { type Checkout, checkoutAround, looseCheckout, openCheckout, repositoryOf } from "./checkout.js";

/** A path on disk, and the same from the folder that `checkout` was opened in. */
interface Spot {
  real: string;
  checkout?: Checkout;
  relative: string;
  environment: Environment;
}

function childOf({ real, relative, checkout, environment }: Spot, name: string): Spot {
  return {
    checkout,
    environment,
    real: joinPath(real, name),
    relative: relative ? `${relative}/${name}` : name,
  };
}

function hiddenNode(spot: Spot): TreeNode {
  const names = [...(spot.checkout?.hiddenIn(spot.relative) ?? [])];
  if (names.length === 0) return { kind: "special", what: "outside the sparse checkout", absent: "sparse" };
  const list = once(() => new Map(names.map((name) => [name, hiddenNode(childOf(spot, name))])));
  return { kind: "folder", list, absent: "sparse" };
}

function fileNode(node: FileNode, { real, relative }: Spot, checkout: Checkout): TreeNode {
  if (checkout.hasPlainLinks() && checkout.recorded(relative) === "link")
    return { kind: "link", plain: true, target: once(() => readBytes(real).toString()) };
  const read = (): Content => {
    const content = node.read();
    if (checkout.trustsModes()) return content;
    const recorded = checkout.recorded(relative);
    const mode = recorded && (recorded === "executable" ? "755" : "644");
    return { ...content, mode, untrusted: { diskMode: content.mode } };
  };
  return { ...node, read: once(read) };
}

/** Finder leaves a file in any folder that it shows. */
export function isEmpty(names: readonly string[]): boolean {
  return names.every((name) => name !== ".git" && isLeftOut(name));
}

/** A submodule that was never fetched is an empty folder. */
function isUnfetched(folder: FolderNode, relative: string, checkout: Checkout): boolean {
  return (
    unlessUnusable(() => isEmpty([...folder.list().keys()])) === true &&
    checkout.recorded(relative) === "submodule"
  );
}

function asGitMeansIt(node: TreeNode, spot: Spot): TreeNode {
  const { checkout, relative } = spot;
  if (!checkout) return node.kind === "folder" ? folderNode(node, spot) : node;
  const ignored = (): boolean => checkout.ignores(relative);
  if (node.kind === "file") return { ...fileNode(node, spot, checkout), ignored };
  if (node.kind !== "folder") return { ...node, ignored };
  if (isUnfetched(node, relative, checkout))
    return { kind: "special", what: "a submodule that is not fetched", absent: "submodule" };
  return { ...folderNode(node, spot), ignored };
}

function folderNode(disk: FolderNode, outer: Spot): FolderNode {
  const list = (): Map<string, TreeNode> => {
    const present = disk.list();
    const nested = present.has(".git") && outer.relative !== "";
    const spot = nested
      ? { ...outer, checkout: openCheckout(outer.real, outer.environment), relative: "" }
      : outer;
    const children = new Map(
      [...present].map(([name, node]) => [name, asGitMeansIt(node, childOf(spot, name))]),
    );
    for (const name of spot.checkout?.hiddenIn(spot.relative) ?? [])
      if (!children.has(name)) children.set(name, hiddenNode(childOf(spot, name)));
    return children;
  };
  return { kind: "folder", list: once(list), reopen: () => folderNode(diskFolder(outer.real), outer) };
}

/** Lays what git knows over the nodes of a real folder. */
export function asWorkTree(
  disk: FolderNode,
  real: string,
  checkout: Checkout | undefined,
  environment: Environment,
): FolderNode {
  const tree = folderNode(disk, { real, environment, checkout, relative: "" });
  return checkout ? { ...tree, ignored: () => checkout.ignores("") } : tree;
}

/**
 * A real folder as git means it, whatever core.fileMode, core.symlinks and a sparse checkout have made of
 * it. Outside a repository it is the disk as it is. It remembers what it has seen, so open it again to look again.
 */
export function workTree(folder: string, environment: Environment): FolderNode {
  return asWorkTree(diskFolder(folder), folder, checkoutAround(folder, environment), environment);
}

/**
 * As `workTree`, for a folder that skills are taken from. Its .gitignore counts even outside a repository.
 * A caller with a `checkoutTree` gives it as `files`, so that nothing is read twice.
 */
export function sourceTree(folder: string, environment: Environment, files?: FileTree): FolderNode {
  const top = repositoryOf(folder);
  // A package is what its author published, whatever the rules of the project around it.
  const isPackage = path
    .relative(top ?? path.parse(folder).root, folder)
    .split(path.sep)
    .includes("node_modules");
  if (isPackage) return diskFolder(folder);
  const tree = files?.folderAt(folder) ?? workTree(folder, environment);
  if (top !== undefined) return tree;
  return folderNode(tree, {
    real: folder,
    environment,
    checkout: looseCheckout(folder, environment),
    relative: "",
  });
}

function segmentsFrom(top: string, target: string): string[] {
  return toPosix(path.relative(top, target)).split("/");
}

/** `realPath` for a folder, through the plain files that git checks out in place of links too. */
export function realWorkPath(folder: string, environment: Environment): string {
  const real = realPath(folder);
  const nearest = ancestors(real).find((each) => fs.existsSync(each));
  const top = nearest && fs.statSync(nearest).isFile() ? repositoryOf(real) : undefined;
  const found = top === undefined ? undefined : locate(workTree(top, environment), segmentsFrom(top, real));
  return top !== undefined && found ? path.join(top, ...found.at) : real;
}

/** What keeps a folder that is empty or missing from being here, if git has it. */
export function absentAt(
  folder: string,
  environment: Environment,
): { path: string; node: TreeNode } | undefined {
  const top = repositoryOf(folder);
  const found = top === undefined ? undefined : reach(workTree(top, environment), segmentsFrom(top, folder));
  return top !== undefined && found?.node.absent
    ? { path: path.join(top, ...found.at), node: found.node }
    : undefined;
}

/** An empty folder may also be what `git mv` left behind. In an unpacked archive there is no git to tell them apart. */
export function mayBeUnfetched(emptyFolder: string, environment: Environment): boolean {
  return repositoryOf(emptyFolder) === undefined || absentAt(emptyFolder, environment) !== undefined;
}
