import { execFileSync } from "node:child_process";
import { CannotRun } from "../cannot-run.js";
import { GitFailure, gitProgram, readBlobs, runGit } from "../disk/git.js";
import { type GitEntry, LINK_MODE, toTree } from "../install/git-tree.js";
import type { FolderNode } from "../install/tree.js";

const EMPTY_BLOB =
  /^(?:e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813)$/;

interface Change {
  /** POSIX, from the project's root. */
  path: string;
  /** The blob that the last commit has there. */
  before?: string;
}

/** What the next commit would hold. */
export interface Staged {
  changes: Change[];
  links: string[];
  top: FolderNode;
  /** Fetches many files with one git process. Any other file costs a process of its own when it is read. */
  prefetch(isWanted: (path: string) => boolean): Promise<void>;
  blob(id: string): Buffer;
}

async function records(root: string, ...args: string[]): Promise<string[]> {
  return (await runGit(["--no-optional-locks", ...args], { cwd: root })).toString().split("\0").slice(0, -1);
}

async function listChanges(root: string): Promise<Change[]> {
  const fields = await records(
    root,
    "diff",
    "--cached",
    "--raw",
    "-z",
    "--no-abbrev",
    "--no-renames",
    "--relative",
  );
  return Array.from({ length: fields.length / 2 }, (_, index) => {
    const [mode, , before] = (fields[index * 2] ?? "").split(" ");
    return { path: fields[index * 2 + 1] ?? "", before: mode?.startsWith(":100") ? before : undefined };
  });
}

async function listIndex(root: string): Promise<GitEntry[]> {
  const lines = await records(root, "ls-files", "--stage", "-z").catch((error) => {
    if (!(error instanceof GitFailure)) throw error;
    throw new CannotRun(
      `Git's index cannot be read: ${error.reason}.`,
      "Run it in a git repository, or without --staged.",
    );
  });
  const entries = lines.map((line) => {
    const tab = line.indexOf("\t");
    return { mode: line.slice(0, 6), id: line.slice(7, tab - 2), path: line.slice(tab + 1) };
  });
  // After `git add -N` the index names an empty file that no commit will hold.
  const mayBePromised = entries.some(({ id, path }) => EMPTY_BLOB.test(id) && /\.md$/i.test(path));
  const promised = new Set(
    mayBePromised
      ? await records(
          root,
          "diff-files",
          "--name-only",
          "-z",
          "--relative",
          "--diff-filter=A",
          "--ita-invisible-in-index",
        )
      : [],
  );
  return entries.filter(({ path }) => !promised.has(path));
}

export async function readStaged(root: string): Promise<Staged> {
  const changing = listChanges(root);
  // Outside a repository both fail, and the index's complaint is the clearer one.
  changing.catch(() => {});
  const entries = await listIndex(root);
  const changes = await changing;
  const blobs = new Map<string, Buffer>();

  async function fetch(ids: string[]): Promise<void> {
    for (const [id, bytes] of await readBlobs(
      ids.filter((id) => !blobs.has(id)),
      { cwd: root },
    ))
      blobs.set(id, bytes);
  }

  function blob(id: string): Buffer {
    return (
      blobs.get(id) ??
      execFileSync(gitProgram(), ["cat-file", "blob", id], { cwd: root, maxBuffer: Infinity })
    );
  }

  const links = entries.filter(({ mode }) => mode === LINK_MODE);
  if (changes.length > 0) await fetch(links.map(({ id }) => id));
  return {
    changes,
    links: links.map(({ path }) => path),
    top: toTree(entries, ({ id }) => blob(id)),
    prefetch: (isWanted) =>
      fetch([
        ...entries.filter(({ mode, path }) => mode.startsWith("100") && isWanted(path)).map(({ id }) => id),
        ...changes.flatMap(({ path, before }) => (before && isWanted(path) ? before : [])),
      ]),
    blob,
  };
}
