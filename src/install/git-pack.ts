import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { CannotRun } from "../cannot-run.js";
import { GitFailure, type GitOptions, readBlobs, runGit } from "../disk/git.js";
import { type GitEntry, LINK_MODE, toTree } from "./git-tree.js";
import { parentsOf } from "./names.js";
import { findSkillFolders, MAX_PACK_BYTES, type Pack, readPack } from "./pack.js";
import { sourceIdentity, withoutPassword } from "./source.js";
import { MAX_FILE_BYTES } from "./tree.js";

interface SizedEntry extends GitEntry {
  size: number;
}

async function fetchCommit(url: string, ref: string, git: GitOptions): Promise<string> {
  const fetch = ["-c", "maintenance.auto=false", "fetch", "--quiet", "--no-tags"];
  let revision = "FETCH_HEAD";
  try {
    await runGit([...fetch, "--depth=1", "--", url, ref], git);
  } catch (error) {
    // No server gives out a commit by a short id, and some give none by id at all.
    if (!/^[0-9a-f]{4,64}$/i.test(ref)) throw error;
    await runGit([...fetch, "--", url, "refs/heads/*:refs/heads/*", "refs/tags/*:refs/tags/*"], git);
    revision = ref;
  }
  const commit = await runGit(["rev-parse", "--verify", `${revision}^{commit}`], git).catch(() => {
    throw new GitFailure(`it has no commit ${ref}`);
  });
  return commit.toString().trim();
}

async function listCommit(commit: string, git: GitOptions): Promise<SizedEntry[]> {
  const records = (await runGit(["ls-tree", "-r", "-t", "-l", "-z", commit], git)).toString().split("\0");
  return records.slice(0, -1).map((record) => {
    const tab = record.indexOf("\t");
    const [mode = "", , id = "", size] = record.slice(0, tab).split(/ +/);
    return { mode, id, size: Number(size), path: record.slice(tab + 1) };
  });
}

async function readCommit(url: string, commit: string, git: GitOptions): Promise<Pack> {
  const entries = await listCommit(commit, git);
  let blobs = new Map<string, Buffer>();
  const tree = toTree(entries, ({ id, path: file }) => {
    const bytes = blobs.get(id);
    if (bytes) return bytes;
    throw new CannotRun(
      `${file} is larger than the limit of ${MAX_FILE_BYTES >> 20} MB.`,
      "Move it out of the skill.",
    );
  });
  const skillFolders = new Set(findSkillFolders(tree).folders.map((folder) => folder.join("/")));
  const inSkill = (file: string): boolean => ["", ...parentsOf(file)].some((each) => skillFolders.has(each));
  const needed = entries.filter(
    (entry) => entry.size <= MAX_FILE_BYTES && (entry.mode === LINK_MODE || inSkill(entry.path)),
  );
  if (needed.reduce((sum, { size }) => sum + size, 0) > MAX_PACK_BYTES)
    throw new CannotRun(
      `The skills in ${withoutPassword(url)} are past the limit of ${MAX_PACK_BYTES >> 20} MB.`,
      "Clone it, and give --from the folder of the skills that you need.",
    );
  blobs = await readBlobs(
    needed.map(({ id }) => id),
    git,
  );
  return readPack(tree, { commit, fallbackName: sourceIdentity(url).split(/[/:]/).at(-1) ?? "" });
}

/** Reads objects from a bare repository. With no checkout, no hook or filter runs and no byte is converted. */
export async function fetchPack(url: string, ref = "HEAD"): Promise<Pack> {
  const git = { cwd: fs.mkdtempSync(path.join(os.tmpdir(), "goat-flow-")), bare: true };
  try {
    await runGit(["init", "--quiet", "--bare", "--template="], git);
    return await readCommit(url, await fetchCommit(url, ref, git), git);
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    throw new CannotRun(
      withoutPassword(`Git could not fetch ${url}${ref === "HEAD" ? "" : `#${ref}`}: ${error.reason}.`),
      'Check the URL and the ref, and that "git ls-remote" can reach it.',
    );
  } finally {
    fs.rmSync(git.cwd, { recursive: true, force: true, maxRetries: 3 });
  }
}
