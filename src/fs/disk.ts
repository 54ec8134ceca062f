import fs from "node:fs";
import path from "node:path";
import type { Environment } from "../environment.js";
import { once } from "../once.js";
import { chunksOf } from "./chunks.js";
import { type FileTree, fileTree } from "./file-tree.js";
import type { Content } from "./fingerprint.js";
import { statIfPresent } from "./folders.js";
import { joinPath, toPosix } from "./paths.js";
import { fileTooLarge } from "./read.js";
import { type ByteSource, ReadCache } from "./read-cache.js";
import { type FileNode, type FolderNode, MAX_FILE_BYTES, type TreeNode } from "./tree.js";

function fileNode(file: string, cache: ReadCache, identity: () => string, known?: fs.Stats): FileNode {
  const stats = (): fs.Stats => known ?? fs.statSync(file);
  const source = (): ByteSource => ({
    path: file,
    identity,
    whole: () => fs.readFileSync(file),
    chunks: () => chunksOf(file),
  });
  const read = (): Content => {
    const { size, mode } = stats();
    if (size > MAX_FILE_BYTES) throw fileTooLarge(file, MAX_FILE_BYTES);
    const content = { ...cache.contentOf(source()), origin: file };
    if (process.platform === "win32") return content;
    return { ...content, mode: mode & 0o100 ? "755" : "644", private: (mode & 0o077) === 0 };
  };
  return {
    kind: "file",
    identity,
    size: () => stats().size,
    read: once(read),
    bytes: () => cache.bytesOf(source()),
    isExecutable: () => (process.platform === "win32" ? undefined : (stats().mode & 0o100) !== 0),
  };
}

function linkTarget(link: string): string {
  const target = fs.readlinkSync(link);
  return toPosix(path.isAbsolute(target) ? path.relative(path.dirname(link), target) : target);
}

function toNode(at: string, type: fs.Dirent | fs.Stats, cache: ReadCache): TreeNode {
  if (type.isDirectory()) return diskFolder(at, cache);
  if (type.isFile()) return fileNode(at, cache, () => at);
  if (type.isSymbolicLink()) return { kind: "link", target: () => linkTarget(at) };
  return { kind: "special", what: "a pipe or device" };
}

/** With no cache given, it reads afresh, as it must for what is about to be overwritten. */
export function diskFolder(folder: string, cache = new ReadCache()): FolderNode {
  const list = (): Map<string, TreeNode> => {
    const entries = fs.readdirSync(folder, { withFileTypes: true });
    entries.sort((left, right) => (left.name < right.name ? -1 : 1));
    return new Map(entries.map((entry) => [entry.name, toNode(joinPath(folder, entry.name), entry, cache)]));
  };
  return { kind: "folder", list: once(list) };
}

/** What stands at this very path now. A link is not followed. */
export function diskNode(at: string): TreeNode | undefined {
  const stats = statIfPresent(at);
  return stats && toNode(at, stats, new ReadCache());
}

/** The disk, for one call. It remembers what it has read, so open it again after a write. */
export function openDisk(environment: Environment, cache = new ReadCache()): FileTree {
  const realPath = (file: string): string => fs.realpathSync.native(file);
  const realFolders = new Map<string, string>();

  /** Cheaper than `realPath`, for a file that is no link itself. */
  function inRealFolder(file: string): string {
    const folder = path.dirname(file);
    const real = realFolders.get(folder) ?? realPath(folder);
    realFolders.set(folder, real);
    return real === folder ? file : path.join(real, path.basename(file));
  }

  function open(file: string): TreeNode {
    const own = fs.lstatSync(file);
    const stats = own.isSymbolicLink() ? fs.statSync(file) : own;
    // A walk opens each folder after its parent, which spares asking the system where it really is.
    if (own.isDirectory()) realFolders.set(file, inRealFolder(file));
    const identity = (): string => (own.isSymbolicLink() ? realPath(file) : inRealFolder(file));
    return stats.isFile() ? fileNode(file, cache, identity, stats) : toNode(file, stats, cache);
  }

  // existsSync also answers for a loop of links, where stat would throw.
  return fileTree({ exists: (file) => fs.existsSync(file), open, realPath }, cache, environment);
}
