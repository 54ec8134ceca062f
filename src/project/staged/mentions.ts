import path from "node:path";
import { isUnder } from "../../fs/paths.js";
import { rethrowBug } from "../../fs/system-error.js";
import type { GitEntry } from "../../git/git-tree.js";
import { type GitOptions, readBlobs } from "../../git/run.js";

/** Past this, one pattern for all of them costs more than it spares. */
const MAX_NAMES = 5000;
const FILES_AT_ONCE = 2000;

/**
 * Whether a file's text may name one of the paths. However a path is spelt, it ends in its folder and its name,
 * unless that folder holds the file which names it.
 */
function mentionTest(paths: readonly string[]): (file: string, text: string) => boolean {
  const foldersByName = new Map<string, Set<string>>();
  for (const each of paths.flatMap((file) => [file, encodeURI(file), file.replaceAll(" ", "%20")])) {
    const name = path.posix.basename(each);
    foldersByName.set(name, (foldersByName.get(name) ?? new Set<string>()).add(path.posix.dirname(each)));
  }
  if (foldersByName.size > MAX_NAMES) return () => true;
  const names = [...foldersByName.keys()].sort((left, right) => right.length - left.length);
  const literals = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pattern = new RegExp(`(?:${literals.join("|")})(?![\\w-])`, "g");
  return (file, text) =>
    [...text.matchAll(pattern)].some(({ 0: name, index }) => {
      const [before = "", after = ""] = [text[index - 1], text[index + name.length]];
      // A name such as "docs" or "test" is more often a word.
      if (/[\w-]/.test(before) || !(name.includes(".") || /[/(]/.test(before) || after === "/")) return false;
      return [...(foldersByName.get(name) ?? [])].some(
        (folder) =>
          isUnder(folder, file) ||
          isUnder(folder, encodeURI(file)) ||
          text.endsWith(path.posix.basename(folder), index - 1),
      );
    });
}

/** Those of `files` that may name one of `paths`. All are POSIX, from the project's root. */
export async function filesNaming(
  paths: readonly string[],
  files: readonly GitEntry[],
  git: GitOptions,
): Promise<string[]> {
  const mayName = mentionTest(paths);
  const found: string[] = [];
  for (let start = 0; start < files.length; start += FILES_AT_ONCE) {
    const some = files.slice(start, start + FILES_AT_ONCE);
    const ids = some.map(({ id }) => id);
    // A partial clone that is offline may lack those of another commit. That stops no check.
    const blobs = await readBlobs(ids, git).catch(rethrowBug);
    for (const { id, path: file } of some)
      if (mayName(file, blobs?.get(id)?.toString() ?? "")) found.push(file);
  }
  return found;
}
