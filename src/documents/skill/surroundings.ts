import path from "node:path";
import type { FileTree, TreeEntry } from "../../fs/file-tree.js";
import { isInside, relativePath, resolveIn, toPosix } from "../../fs/paths.js";
import { unlessUnusable } from "../../fs/system-error.js";
import { ENTRY_FILE } from "../../fs/well-known-paths.js";
import { repositoryOf } from "../../git/checkout.js";
import { HOSTS, SKILLS_FOLDERS } from "../../hosts/hosts.js";
import { PLUGIN_MARKS } from "../companion/kinds.js";
import { lookedUpIn } from "./looked-up.js";
import { type Reader, readersIn } from "./own-readers.js";

/** What lies around a skill. Nothing is read until it is asked for. Paths are POSIX, from the skill's folder. */
export interface Surroundings {
  /** Whether the skill is in a host's folder, so that it works on the very project that can be seen around it. */
  isInHostFolder: boolean;
  /** False for a skill that was named by a path outside the project, whose own project is unknown. */
  isInProject: boolean;
  /** Whether the skill's folder is the top of a repository. Git's index has no .git to show it. */
  isRepositoryRoot: boolean;
  /** The way up to each folder that holds the skill, as far as the project's root: "..", "../.." and so on. */
  above: readonly string[];
  has(file: string): boolean;
  /** The same path from the project's root. */
  fromRoot(file: string): string;
  /** Whether a path leads to something from where a folder really is, as ".." does if that folder is a link. */
  hasFromReal(start: string, file: string): boolean;
  /** Whether such a path leads to something from any folder above the skill. */
  projectHas(file: string): boolean;
  list(folder: string): readonly TreeEntry[];
  /** Whether a folder is empty because it is a submodule that was not checked out, or may be. */
  isUnfetched(folder: string): boolean;
  textOf(file: string): string | undefined;
  /** The text of each SKILL.md in the folder above, its own too. */
  skillTexts(): readonly string[];
  /** Whether two paths lead to one file. Either may be absolute, or start with "~/". */
  isSameFile(left: string, right: string): boolean;
  /** The folder of the plugin or marketplace that the skill is shipped in. */
  plugin(): string | undefined;
  /** The way up to the nearest skill that holds this one, and that is installed with it. */
  outerSkill(): string | undefined;
  /** The project's own code that reads skills. Costly the first time. */
  readers(): readonly Reader[];
  /** False for a skill that is only in folders which Claude Code does not read. */
  mayReachClaude(): boolean;
}

const HOST_FOLDER = new RegExp(`^(.*)/(${SKILLS_FOLDERS.join("|").replaceAll(".", "\\.")})/(.+)$`);

export function surroundingsOf(tree: FileTree, root: string, folder: string): Surroundings {
  const [, base, hostFolder, route] = HOST_FOLDER.exec(toPosix(folder)) ?? [];
  const isUnderRoot = isInside(root, folder);
  const top = isUnderRoot ? root : path.resolve(base ?? path.dirname(folder));
  const depth = top === folder ? 0 : relativePath(top, folder).split(path.sep).length;
  const above = Array.from({ length: depth }, (_, steps) => `${"../".repeat(steps)}..`);
  const absolute = (file: string): string =>
    file.startsWith("~/") ? path.join(tree.environment.home, file.slice(2)) : resolveIn(folder, file);
  const lookedUp = lookedUpIn(tree);
  const has = (file: string): boolean => lookedUp.exists(absolute(file));
  const hasFromReal = (start: string, file: string): boolean =>
    lookedUp.exists(path.resolve(realPath(start) ?? absolute(start), file));
  const realPath = (file: string): string | undefined =>
    has(file) ? unlessUnusable(() => tree.realPath(absolute(file))) : undefined;
  return {
    isInHostFolder: hostFolder !== undefined,
    isInProject: isUnderRoot || hostFolder !== undefined,
    isRepositoryRoot: folder === root && repositoryOf(root) === root,
    above,
    has,
    hasFromReal,
    fromRoot: (file) => toPosix(relativePath(root, absolute(file))),
    projectHas: (file) => above.some((up) => has(`${up}/${file}`)),
    list: (each) => lookedUp.list(absolute(each)),
    isUnfetched: (each) => lookedUp.isUnfetched(absolute(each)),
    textOf: (file) => lookedUp.textOf(absolute(file)),
    skillTexts: () => (depth > 0 ? lookedUp.skillTextsIn(absolute("..")) : []),
    isSameFile: (left, right) => has(left) && realPath(left) === realPath(right),
    plugin: () => [".", ...above].find((up) => PLUGIN_MARKS.some((mark) => has(`${up}/${mark}`))),
    outerSkill: () => above.find((up) => has(`${up}/${ENTRY_FILE}`)),
    readers: () => (isUnderRoot ? readersIn(tree, root) : []),
    mayReachClaude: () =>
      hostFolder === undefined ||
      HOSTS.claude.readsFolders.some(
        (each) => each === hostFolder || has(`${base}/${each}/${route}/${ENTRY_FILE}`),
      ),
  };
}

/** Those of a draft. */
export const NO_SURROUNDINGS: Surroundings = {
  isInHostFolder: false,
  isInProject: false,
  isRepositoryRoot: false,
  above: [],
  has: () => false,
  hasFromReal: () => false,
  fromRoot: (file) => file,
  projectHas: () => false,
  list: () => [],
  isUnfetched: () => false,
  textOf: () => undefined,
  skillTexts: () => [],
  isSameFile: () => false,
  plugin: () => undefined,
  outerSkill: () => undefined,
  readers: () => [],
  mayReachClaude: () => true,
};
