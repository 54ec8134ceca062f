import path from "node:path";
import type { FileTree } from "../fs/file-tree.js";
import { isInside, isUnder, relativePath, toPosix } from "../fs/paths.js";
import { unlessUnusable } from "../fs/system-error.js";
import { ENTRY_FILE } from "../fs/well-known-paths.js";
import { ignoredUnder, repositoryOf } from "../git/checkout.js";
import { ignoredAmong } from "../git/ignored.js";
import { SKILLS_FOLDERS } from "../hosts/hosts.js";
import { isFixture } from "./fixtures.js";
import { isSkillTemplate } from "./templates.js";
import { entryPathOf, type Found } from "./walk.js";

export type Reason = "fixture" | "template" | "git-ignored" | "other-repository";

/** A skill that was seen, and not read. */
export interface PassedBy {
  /** Its main file. */
  path: string;
  reason: Reason;
}

export interface Sifted extends Found {
  passedBy: PassedBy[];
}

/** Why each of these absolute files is passed by, for those that are. */
export type Sieve = (files: readonly string[]) => Map<string, Reason>;

/** Those of these POSIX paths that git ignores. Where it ignores the whole project, that tells nothing. */
export function ignoredIn({ environment }: FileTree, root: string, files: readonly string[]): Set<string> {
  if (files.length === 0) return new Set();
  const top = repositoryOf(root);
  if (top === undefined) {
    const ignores = ignoredUnder(root, environment);
    return new Set(unlessUnusable(() => files.filter(ignores)));
  }
  const ignored = ignoredAmong(root, files, environment);
  const isAllIgnored =
    ignored.size > 0 &&
    top !== root &&
    ignoredAmong(path.dirname(root), [path.basename(root)], environment).size > 0;
  return isAllIgnored ? new Set() : ignored;
}

/** The root's host folders are always read. Git is not asked about what `isTracked`, by its path from the root. */
export function createSieve(tree: FileTree, root: string, isTracked: (file: string) => boolean): Sieve {
  const isWhole = (above: readonly string[]): boolean =>
    [ENTRY_FILE, ".claude-plugin"].some((mark) => tree.kindOf(path.join(root, ...above, mark)));
  return (files) => {
    const doubtful = files
      .filter((file) => isInside(root, file))
      .map((file) => toPosix(relativePath(root, file)))
      .filter((file) => !SKILLS_FOLDERS.some((folder) => isUnder(folder, file)));
    const reasons = new Map<string, Reason>();
    for (const file of doubtful) {
      if (isFixture(file.split("/").slice(0, -1), isWhole)) reasons.set(file, "fixture");
      else if (isSkillTemplate(tree, root, file)) reasons.set(file, "template");
    }
    const untracked = doubtful.filter((file) => !reasons.has(file) && !isTracked(file));
    for (const file of ignoredIn(tree, root, untracked)) reasons.set(file, "git-ignored");
    return new Map([...reasons].map(([file, reason]) => [path.join(root, file), reason]));
  };
}

/** Takes out what is passed by, unless it `isAskedFor`. */
export function sift(
  found: Found,
  sieve: Sieve,
  isAskedFor: (file: string, reason: Reason) => boolean = () => false,
): Sifted {
  const entries = found.sites.map(entryPathOf);
  const reasons = sieve([...entries, ...found.companions, ...found.unreached]);
  for (const [file, reason] of reasons) if (isAskedFor(file, reason)) reasons.delete(file);
  return {
    ...found,
    sites: found.sites.filter((site) => !reasons.has(entryPathOf(site))),
    companions: found.companions.filter((file) => !reasons.has(file)),
    unreached: found.unreached.filter((file) => !reasons.has(file)),
    passedBy: entries.flatMap((file) => {
      const reason = reasons.get(file);
      return reason ? { path: file, reason } : [];
    }),
  };
}
