import path from "node:path";
import { CannotRun } from "../cannot-run.js";
import type { Environment } from "../environment.js";
import type { GitEntry } from "./git-tree.js";
import { type Range, resolveRange } from "./range.js";
import { GitFailure, type GitOptions, runGit } from "./run.js";

const EMPTY_BLOB =
  /^(?:e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813)$/;

export interface IndexEntry extends GitEntry {
  /** False outside a sparse checkout's folders, where a partial clone would have to fetch it. */
  isCheckedOut: boolean;
}

export interface IndexChange {
  path: string;
  /** Git's letter: A for added, D for deleted, M for modified, T for another type. */
  status: string;
  /** The file that the last commit has there. */
  before?: GitEntry;
  /** The same, or the link or submodule that it has there. */
  replaced?: GitEntry;
}

/** The next commit of a whole repository. Paths are POSIX, from its top. */
export interface GitIndex {
  top: string;
  /** From the top to the project, with a slash at its end. Empty when they are the same. */
  prefix: string;
  entries: IndexEntry[];
  changes: IndexChange[];
}

async function records(git: GitOptions, ...args: string[]): Promise<string[]> {
  return (await runGit(["--no-optional-locks", ...args], git)).toString().split("\0").slice(0, -1);
}

async function listChanges(git: GitOptions, ...more: string[]): Promise<IndexChange[]> {
  const diff = ["diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--ignore-submodules=none"];
  const fields = await records(git, "-c", "diff.relative=false", ...diff, ...more, "--");
  return Array.from({ length: fields.length / 2 }, (_, index) => {
    const [mode = "", , id = "", , status = ""] = (fields[index * 2] ?? "").slice(1).split(" ");
    const file = fields[index * 2 + 1] ?? "";
    const replaced = mode === "000000" ? undefined : { mode, id, path: file };
    return { path: file, status, before: mode.startsWith("100") ? replaced : undefined, replaced };
  });
}

async function listEntries(git: GitOptions): Promise<IndexEntry[]> {
  const lines = await records(git, "ls-files", "--stage", "-t", "-z", "--full-name", "--", ":/");
  return lines.map((line) => {
    const tab = line.indexOf("\t");
    const [mode, id] = [line.slice(2, 8), line.slice(9, tab - 2)];
    return { mode, id, path: line.slice(tab + 1), isCheckedOut: line[0] !== "S" };
  });
}

/** After `git add -N` the index names an empty file that the commit will not hold. */
async function intendedOnly(
  git: GitOptions,
  changes: readonly IndexChange[],
  base: readonly string[],
): Promise<Set<string>> {
  const committed = new Set(changes.filter(({ status }) => status !== "D").map(({ path: file }) => file));
  const all = [...changes, ...(await listChanges(git, "--cached", "--ita-visible-in-index", ...base))];
  return new Set(all.map(({ path: file }) => file).filter((file) => !committed.has(file)));
}

async function findPrefix(git: GitOptions): Promise<string> {
  try {
    return (await runGit(["rev-parse", "--show-prefix"], git)).toString().slice(0, -1);
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    throw new CannotRun(
      `Git's index cannot be read: ${error.reason}.`,
      "Run it in a git repository, or without --staged and --since.",
    );
  }
}

type Listing = Pick<GitIndex, "entries" | "changes">;

async function listIndex(git: GitOptions, ...base: string[]): Promise<Listing> {
  const [entries, changes] = await Promise.all([
    listEntries(git),
    listChanges(git, "--cached", "--ita-invisible-in-index", ...base),
  ]);
  const mayBeIntended = changes.length > 0 && entries.some(({ id }) => EMPTY_BLOB.test(id));
  const absent = mayBeIntended ? await intendedOnly(git, changes, base) : new Set();
  return { entries: entries.filter(({ path: file }) => !absent.has(file)), changes };
}

async function listCommit(git: GitOptions, base: string, tip: string): Promise<Listing> {
  const [lines, changes, inIndex] = await Promise.all([
    records(git, "ls-tree", "-r", "-z", "--full-tree", tip),
    listChanges(git, base, tip),
    listEntries(git),
  ]);
  const sparse = new Set(inIndex.filter(({ isCheckedOut }) => !isCheckedOut).map(({ path: file }) => file));
  const entries = lines.map((line) => {
    const tab = line.indexOf("\t");
    const [mode = "", , id = ""] = line.slice(0, tab).split(" ");
    const file = line.slice(tab + 1);
    return { mode, id, path: file, isCheckedOut: !sparse.has(file) };
  });
  return { entries, changes };
}

/** The entries are still those of the index. A file that git does not track yet counts as added. */
async function listWorkTree(git: GitOptions, base: string): Promise<Listing> {
  const [entries, changes, untracked] = await Promise.all([
    listEntries(git),
    listChanges(git, base),
    records(git, "ls-files", "--others", "--exclude-standard", "-z", "--full-name", "--", ":/"),
  ]);
  const added = untracked.filter((file) => !file.endsWith("/")).map((file) => ({ path: file, status: "A" }));
  return { entries, changes: [...changes, ...added] };
}

async function listRange(git: GitOptions, range: Range): Promise<Listing> {
  const { base, tip } = await resolveRange(git, range);
  if (!base) return listIndex(git);
  if (tip) return listCommit(git, base, tip);
  return range.onDisk ? listWorkTree(git, base) : listIndex(git, base);
}

/** Reads no file's contents. */
export async function readIndex(
  root: string,
  environment: Environment,
  range: Range = {},
): Promise<GitIndex> {
  const git = { cwd: root, environment };
  const listing = listRange(git, range);
  // Outside a repository all fail, and this complaint is the clearest.
  listing.catch(() => {});
  const prefix = await findPrefix(git);
  return { top: path.resolve(root, prefix.replace(/[^/]+/g, "..")), prefix, ...(await listing) };
}
