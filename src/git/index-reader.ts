import fs from "node:fs";
import path from "node:path";
import type { Environment } from "../environment.js";
import { chunksAt } from "../fs/chunks.js";
import { statIfPresent } from "../fs/folders.js";
import { fileTooLarge, MAX_TEXT_BYTES } from "../fs/read.js";
import { unlessUnusable } from "../fs/system-error.js";
import { MAX_FILE_BYTES } from "../fs/tree.js";
import { type Blobs, type GitEntry, LINK_MODE } from "./git-tree.js";
import { GitFailure, type GitOptions, readBlobs, readBlobsSync, runGit, runGitSync } from "./run.js";
import { gitIntoScratch } from "./scratch-output.js";

const MAX_PREFETCHED_BYTES = 16 * 1024 * 1024;
const MISSES_BEFORE_READING_AHEAD = 3;
const FILES_READ_AHEAD = 200;
/** With one of these, a checkout writes other bytes than git stores. Line ends change no result. */
const CONVERSIONS = ["filter", "working-tree-encoding", "ident"];
const SIZES = ["cat-file", "--batch-check=%(objectsize)"];
const ATTRIBUTES = ["check-attr", "--cached", "--stdin", "-z", ...CONVERSIONS];

/** Blobs as a checkout would write them. Paths are from the top of the repository. */
export interface IndexReader extends Blobs<GitEntry> {
  /** Asks about many files at once, and keeps the small ones. Any other costs processes of its own. */
  prefetch(entries: readonly GitEntry[]): Promise<void>;
  /** A file past `maxBytes` is refused unread. */
  read(entry: GitEntry, maxBytes?: number): Buffer;
}

/** `atHand` gives the files that can be read with no fetch from a remote, in git's order. */
export function indexReader(
  top: string,
  environment: Environment,
  atHand: () => readonly GitEntry[] = () => [],
): IndexReader {
  const git = { cwd: top, environment };
  const storedSizes = new Map<string, number>();
  const isConverted = new Map<string, boolean>();
  const convertedSizes = new Map<string, number>();
  const kept = new Map<string, Buffer>();
  const misses = new Map<string, number>();
  let room = MAX_PREFETCHED_BYTES;

  const asking = (entries: readonly GitEntry[]): Record<"ids" | "paths", GitOptions> => ({
    ids: { ...git, input: entries.map(({ id }) => `${id}\n`).join("") },
    paths: { ...git, input: entries.map(({ path: file }) => `${file}\0`).join("") },
  });

  function learn(entries: readonly GitEntry[], sizes: Buffer, attributes: Buffer): void {
    const [lines, fields] = [sizes.toString().split("\n"), attributes.toString().split("\0")];
    for (const [index, { id, mode, path: file }] of entries.entries()) {
      const size = Number(lines[index]);
      if (Number.isNaN(size)) throw new GitFailure(`the contents of ${file} are not in this clone`);
      storedSizes.set(id, size);
      const values = CONVERSIONS.map((_, each) => fields[(index * CONVERSIONS.length + each) * 3 + 2]);
      const isSet = values.some((value) => value !== "unspecified" && value !== "unset");
      isConverted.set(file, isSet && mode !== LINK_MODE);
    }
  }

  function isUnknown({ id, path: file }: GitEntry): boolean {
    return !storedSizes.has(id) || !isConverted.has(file);
  }

  /** The ids of those that need no conversion and have room, which is then taken. */
  function toKeep(entries: readonly GitEntry[]): string[] {
    const plain = new Set(entries.filter(({ path: file }) => !isConverted.get(file)).map(({ id }) => id));
    return [...plain].filter((id) => !kept.has(id) && mayKeep(storedSizes.get(id) ?? 0));
  }

  /** A rule that goes through the SKILL.md of every folder would otherwise start three processes for each. */
  function readAhead(entry: GitEntry): void {
    const name = path.posix.basename(entry.path);
    misses.set(name, (misses.get(name) ?? 0) + 1);
    if (misses.get(name) !== MISSES_BEFORE_READING_AHEAD) return;
    misses.delete(name);
    const next = atHand()
      .filter((each) => each.path >= entry.path && each.path.endsWith(`/${name}`) && isUnknown(each))
      .slice(0, FILES_READ_AHEAD);
    if (next.length < 2) return;
    const { ids, paths } = asking(next);
    learn(next, runGitSync(SIZES, ids), runGitSync(ATTRIBUTES, paths));
    for (const [id, bytes] of readBlobsSync(toKeep(next), git)) kept.set(id, bytes);
  }

  function storedSize(entry: GitEntry): number {
    if (isUnknown(entry)) unlessUnusable(() => readAhead(entry));
    if (isUnknown(entry)) {
      const { ids, paths } = asking([entry]);
      learn([entry], runGitSync(SIZES, ids), runGitSync(ATTRIBUTES, paths));
    }
    return storedSizes.get(entry.id) ?? 0;
  }

  function identityOf(entry: GitEntry): string {
    storedSize(entry);
    return isConverted.get(entry.path) ? `${entry.id} ${entry.path}` : entry.id;
  }

  function fetch({ id, path: file }: GitEntry): ReturnType<typeof gitIntoScratch> {
    const form = isConverted.get(file) ? ["--filters", `--path=${file}`] : ["blob"];
    return gitIntoScratch(["cat-file", ...form, id], top, environment);
  }

  /** Takes room for a file, if it is small and there is any. */
  function mayKeep(bytes: number): boolean {
    const fits = bytes <= Math.min(room, MAX_TEXT_BYTES);
    if (fits) room -= bytes;
    return fits;
  }

  /** Gives the bytes only if there are at most `maxBytes`. */
  function load(entry: GitEntry, maxBytes: number): { size: number; bytes?: Buffer } {
    const { descriptor, size } = fetch(entry);
    try {
      if (size > maxBytes) return { size };
      const bytes = Buffer.allocUnsafe(size);
      fs.readSync(descriptor, bytes, 0, size, 0);
      if (mayKeep(size)) kept.set(identityOf(entry), bytes);
      return { size, bytes };
    } finally {
      fs.closeSync(descriptor);
    }
  }

  function size(entry: GitEntry): number {
    const stored = storedSize(entry);
    if (!isConverted.get(entry.path)) return stored;
    // Git holds all of a filter's output in memory, and an LFS pointer is small however large its file.
    const likely = Math.max(stored, statIfPresent(path.join(top, entry.path))?.size ?? 0);
    if (likely > MAX_FILE_BYTES) return likely;
    const converted = convertedSizes.get(identityOf(entry)) ?? load(entry, MAX_TEXT_BYTES).size;
    convertedSizes.set(identityOf(entry), converted);
    return converted;
  }

  function tooLarge(entry: GitEntry, maxBytes: number): Error {
    return fileTooLarge(path.join(top, entry.path), maxBytes);
  }

  function read(entry: GitEntry, maxBytes = MAX_FILE_BYTES): Buffer {
    const bytes = size(entry) <= maxBytes && (kept.get(identityOf(entry)) ?? load(entry, maxBytes).bytes);
    if (!bytes) throw tooLarge(entry, maxBytes);
    return bytes;
  }

  function* chunks(entry: GitEntry): Generator<Buffer> {
    if (size(entry) > MAX_FILE_BYTES) throw tooLarge(entry, MAX_FILE_BYTES);
    if (size(entry) <= MAX_TEXT_BYTES) return yield read(entry);
    const output = fetch(entry);
    try {
      yield* chunksAt(output.descriptor, 0, output.size);
    } finally {
      fs.closeSync(output.descriptor);
    }
  }

  return {
    size,
    read,
    sourceOf: (entry) => ({
      path: path.join(top, entry.path),
      identity: () => identityOf(entry),
      whole: () => read(entry),
      chunks: () => chunks(entry),
    }),
    async prefetch(wanted) {
      const entries = wanted.filter(isUnknown);
      if (entries.length === 0) return;
      const { ids, paths } = asking(entries);
      learn(entries, ...(await Promise.all([runGit(SIZES, ids), runGit(ATTRIBUTES, paths)])));
      for (const [id, bytes] of await readBlobs(toKeep(entries), git)) kept.set(id, bytes);
    },
  };
}
