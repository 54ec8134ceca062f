import path from "node:path";
import type { CannotRun } from "../cannot-run.js";
import { isCompanion } from "../documents/companion/kinds.js";
import type { FileTree, TreeEntry } from "../fs/file-tree.js";
import { DOCS_NAME } from "../fs/names.js";
import { isInside, joinPath, toPosix } from "../fs/paths.js";
import { expectedFailure, unlessUnusable } from "../fs/system-error.js";
import { ENTRY_FILE, MAX_SKILL_FILES } from "../fs/well-known-paths.js";
import { isFlatSkill } from "./flat-skill.js";
import { marksPythonEnvironment } from "./passed-by.js";
import { searchSkills } from "./search.js";

/** Enough for a link from every host's folder, and an end to links that multiply each other. */
const MAX_LINKS_TO_A_FOLDER = 16;

/** A skill's folder as found, before any file is read. */
export interface SkillSite {
  folder: string;
  entry: TreeEntry;
  /** POSIX paths from the folder, those of skills inside it included. */
  files: string[];
  /** The skill whose folder this one lies in. */
  outer?: SkillSite;
  /** It is one file, and `folder` is the skills folder that it shares with others. */
  isFlat?: true;
}

export interface Found {
  sites: SkillSite[];
  /** Markdown files that the skills share. */
  references: string[];
  /** What may be a manifest, a subagent or a command. */
  companions: string[];
  /** What lies in no skill, and may be a link that leads nowhere. */
  unreached: string[];
  failures: CannotRun[];
}

interface Position {
  folder: string;
  real: string;
  /** Each skill that encloses the folder, with the path from that skill to it. */
  owners: { site: SkillSite; prefix: string }[];
  shared: boolean;
}

export function entryPathOf({ folder, entry }: SkillSite): string {
  return joinPath(folder, entry.name);
}

export function flatSite(folder: string, entry: TreeEntry): SkillSite {
  return { folder, entry, files: [entry.name], isFlat: true };
}

export function isMarkdown(file: string): boolean {
  return /\.(?:md|markdown)$/i.test(file);
}

/** Finds every skill and shared reference at or under `start`, through links and inside skills too. */
export function walk(tree: FileTree, start: string): Found {
  const found: Found = { sites: [], references: [], companions: [], unreached: [], failures: [] };
  const linksFollowed = new Map<string, number>();

  function unlessFailed<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      found.failures.push(expectedFailure(error, tree.environment));
      return undefined;
    }
  }

  function follow(link: string, from: string): string | undefined {
    const real = tree.realPath(link);
    const count = (linksFollowed.get(real) ?? 0) + 1;
    const isLoop = isInside(real, from);
    // Many skills may share one folder of references, so only links from within links are counted.
    if (path.dirname(link) !== from) linksFollowed.set(real, count);
    return isLoop || count > MAX_LINKS_TO_A_FOLDER ? undefined : real;
  }

  function list({ folder }: Position): TreeEntry[] {
    const entries = unlessFailed(() => tree.list(folder)) ?? [];
    const namesOf = (each: readonly TreeEntry[] = []): string[] => each.map(({ name }) => name);
    const namesIn = (name: string): string[] =>
      namesOf(unlessUnusable(() => tree.list(path.join(folder, name))));
    return folder !== start && marksPythonEnvironment(namesOf(entries), namesIn) ? [] : entries;
  }

  function skill(position: Position, entry: TreeEntry): Position {
    const outer = position.owners.at(-1)?.site;
    // Inside a skill, a file named skill.md is one of its references. A stray SKILL.md does not make a skills folder one.
    const isInSkill = outer && path.basename(outer.folder) !== "skills";
    if (isInSkill && entry.name !== ENTRY_FILE) return position;
    const site = { folder: position.folder, entry, files: [], outer };
    found.sites.push(site);
    return { ...position, owners: [...position.owners, { site, prefix: "" }] };
  }

  function child(
    { folder, real, owners, shared }: Position,
    { name, kind, linked }: TreeEntry,
  ): Position | undefined {
    const file = folder + path.sep + name;
    if (kind === "file") {
      for (const { site, prefix } of owners) site.files.push(prefix + name);
      if (shared && owners.length === 0 && isMarkdown(name)) found.references.push(file);
      if (isCompanion(toPosix(file))) found.companions.push(file);
      if (owners.length === 0 && isFlatSkill(tree, file))
        found.sites.push(flatSite(folder, { name, kind, linked }));
    }
    if (kind === "other" && linked && owners.length === 0) found.unreached.push(file);
    if (kind !== "folder" || (owners.at(-1)?.site.files.length ?? 0) > MAX_SKILL_FILES) return undefined;
    const end = linked ? unlessFailed(() => follow(file, real)) : real + path.sep + name;
    if (!end) return undefined;
    const deeper = owners.map(({ site, prefix }) => ({ site, prefix: `${prefix}${name}/` }));
    return { folder: file, real: end, owners: deeper, shared: shared || name === DOCS_NAME };
  }

  const shared = start.split(path.sep).includes(DOCS_NAME);
  const position: Position = { folder: start, real: tree.realPath(start), owners: [], shared };
  searchSkills(position, path.basename(start), { list, skill, child });
  return found;
}
