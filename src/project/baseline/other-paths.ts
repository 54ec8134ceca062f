import path from "node:path";
import { readFrontmatter } from "../../documents/frontmatter/frontmatter.js";
import { pathAmongCopies } from "../../documents/skill/layout/placement.js";
import type { BaselineEntry } from "../../engine/baseline.js";
import { textOrEmpty } from "../../fs/file-tree.js";
import { parentsOf } from "../../fs/names.js";
import { unlessUnusable } from "../../fs/system-error.js";
import { ENTRY_FILE } from "../../fs/well-known-paths.js";
import { oncePer } from "../../once.js";
import { PARITY_RULES } from "../../rules/parity/index.js";
import type { Project } from "../project.js";

function indexBy(files: Iterable<string>, keysOf: (file: string) => string[]): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const file of files) for (const key of keysOf(file)) index.set(key, [...(index.get(key) ?? []), file]);
  return index;
}

/** "a/b/c" gives "a/b/c" and "b/c". */
function endingsOf(file: string): string[] {
  const names = file.split("/");
  return names.slice(1).map((_, index) => names.slice(index).join("/"));
}

/**
 * Finds the other paths under which the baseline may have a file's findings: that file in another copy of its skill,
 * and where it lay before its folder was moved or renamed. A skill is known by its folder's name and by the one that it
 * declares. With neither left it is a new skill, or one that was deleted would excuse any.
 */
export function otherPathFinder(
  { root, tree }: Project,
  entries: readonly BaselineEntry[],
): (entry: BaselineEntry) => string[] {
  const exists = (...names: string[]): boolean =>
    Boolean(unlessUnusable(() => tree.kindOf(path.join(root, ...names))));
  const files = new Set(entries.map(({ file }) => file));
  const byCopy = indexBy(files, (file) => [pathAmongCopies(file)]);
  const byEnding = indexBy(files, endingsOf);
  const namesOf = oncePer((skill: string): string[] => {
    const text = textOrEmpty(tree, path.join(root, skill, ENTRY_FILE));
    return [path.posix.basename(skill), readFrontmatter(Buffer.from(text), text, "").name ?? []].flat();
  });
  return ({ file, rule }) => {
    // That one copy is out of step excuses no other.
    if (PARITY_RULES.some(({ id }) => id === rule)) return [];
    const copies = byCopy.get(pathAmongCopies(file)) ?? [];
    const skill = parentsOf(file).findLast((folder) => exists(folder, ENTRY_FILE));
    const namesakes = skill
      ? namesOf(skill).flatMap((name) => byEnding.get(name + file.slice(skill.length)) ?? [])
      : [];
    return [...copies, ...namesakes.filter((each) => !exists(each))];
  };
}
