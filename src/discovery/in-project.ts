import path from "node:path";
import { isCompanion } from "../documents/companion/kinds.js";
import type { FileTree } from "../fs/file-tree.js";
import { isEntryFile, parentsOf } from "../fs/names.js";
import { isInside, toPosix } from "../fs/paths.js";
import { unlessUnusable } from "../fs/system-error.js";
import { ENTRY_FILE } from "../fs/well-known-paths.js";
import type { ListedPath } from "../git/file-list.js";
import { PROJECT_SKILL_FOLDERS, SKILLS_FOLDERS } from "../hosts/hosts.js";
import { once, oncePer } from "../once.js";
import { type WithDeadLinks, withDeadLinks } from "./dead-links.js";
import { discover, projectPaths } from "./discover.js";
import { hostFolderOn, isEntryPath } from "./landmarks.js";
import { listProject } from "./list-project.js";
import { marksPythonEnvironment } from "./passed-by.js";
import { createSieve, type PassedBy, sift } from "./sift.js";
import { writtenName } from "./templates.js";
import { entryPathOf, type SkillSite } from "./walk.js";

/** Whether a file, by its POSIX path from the root, is the main file of a skill, even a misspelt one. */
export function isSkillFile(tree: FileTree, root: string, file: string): boolean {
  if (isEntryPath(file)) return true;
  if (!isEntryFile(path.posix.basename(file))) return false;
  return writtenName(tree, path.join(root, file)) === path.posix.basename(path.posix.dirname(file));
}

/** Packages that are installed there may bring skills, which are not the project's. */
function environmentTest(tree: FileTree, root: string): (file: string) => boolean {
  const namesIn = (...folder: string[]): string[] =>
    unlessUnusable(() => tree.list(path.join(root, ...folder)))?.map(({ name }) => name) ?? [];
  const isEnvironment = oncePer((folder: string) =>
    marksPythonEnvironment(namesIn(folder), (name) => namesIn(folder, name)),
  );
  return (file) => parentsOf(file).some(isEnvironment);
}

function inOtherRepository(tree: FileTree, folder: string): PassedBy[] {
  // A submodule that is not checked out is an empty folder.
  if (!tree.kindOf(path.join(folder, ".git"))) return [];
  return listProject(tree, folder)
    .filter((each) => isEntryPath(each.path))
    .map((each) => ({ path: path.join(folder, each.path), reason: "other-repository" }));
}

/** Those of these POSIX folders that lie in no other. */
function outermost(folders: readonly string[]): string[] {
  const all = new Set(folders);
  return [...all].filter((folder) => !parentsOf(folder).some((parent) => all.has(parent)));
}

/** A skill that a host's folder links to is that host's, and is not found a second time where it really lies. */
export function withoutLinkedTo(tree: FileTree, root: string, sites: SkillSite[]): SkillSite[] {
  const isUsual = ({ folder }: SkillSite): boolean =>
    folder === root ||
    isInside(path.join(root, "skills"), folder) ||
    hostFolderOn(toPosix(folder)) !== undefined;
  if (sites.every(isUsual)) return sites;
  const realOf = ({ folder }: SkillSite): string => unlessUnusable(() => tree.realPath(folder)) ?? folder;
  const linkedTo = new Set(sites.filter(isUsual).map(realOf));
  return sites.filter((site) => isUsual(site) || !linkedTo.has(realOf(site)));
}

/** Every skill of a project, at any depth. One list of its files says where to walk. */
export function findInProject(tree: FileTree, root: string): WithDeadLinks {
  // The home folder holds the user's own skills, and other projects.
  const isHome = root === unlessUnusable(() => tree.realPath(tree.environment.home));
  const listed = isHome ? [] : listProject(tree, root, SKILLS_FOLDERS);
  const tracked = new Set(listed.filter(({ isTracked }) => isTracked).map((each) => each.path));
  const sieve = createSieve(tree, root, (file) => tracked.has(file));
  const at = (file: string): string => path.join(root, file);
  const isInEnvironment = environmentTest(tree, root);
  const unwalked = listed.filter(
    ({ path: file }) =>
      !PROJECT_SKILL_FOLDERS.some((folder) => file.startsWith(`${folder}/`)) && !isInEnvironment(file),
  );
  const absent = new Set(unwalked.map((each) => at(each.path)).filter((file) => !tree.kindOf(file)));
  const elsewhere = unwalked.filter(
    ({ path: file }) => !absent.has(at(file)) && !PROJECT_SKILL_FOLDERS.includes(file),
  );

  const isSkill = ({ path: file }: ListedPath): boolean => isSkillFile(tree, root, file);
  const reasons = sieve(elsewhere.map((each) => at(each.path)));
  const kept = elsewhere.filter((each) => !reasons.has(at(each.path)));
  const starts = kept.flatMap(
    (each) => hostFolderOn(each.path) ?? (isSkill(each) ? path.posix.dirname(each.path) : []),
  );
  const usual = projectPaths(tree, root);
  const more = outermost(starts)
    .map(at)
    .filter((folder) => !usual.includes(folder) && tree.kindOf(folder) === "folder");
  const walked = discover(tree, [...usual, ...more]);
  const unreached = [...walked.unreached, ...absent];
  const found = sift({ ...walked, sites: withoutLinkedTo(tree, root, walked.sites), unreached }, sieve);

  const seen = new Set(walked.sites.map(entryPathOf));
  const reached = once(
    () => new Set(found.sites.map(({ folder }) => unlessUnusable(() => tree.realPath(folder)))),
  );
  const unread = elsewhere.flatMap((each): PassedBy[] => {
    if (each.isRepository) return inOtherRepository(tree, at(each.path));
    const reason = reasons.get(at(each.path));
    return reason && isSkill(each) ? [{ path: at(each.path), reason }] : [];
  });
  const companions = kept.filter((each) => isCompanion(each.path)).map((each) => at(each.path));
  return withDeadLinks(tree, root, {
    ...found,
    companions: [...new Set([...found.companions, ...companions])],
    passedBy: [
      ...found.passedBy,
      ...unread.filter((each) => !seen.has(each.path) && !reached().has(path.dirname(each.path))),
    ],
  });
}

/** The skills at or under the given paths. To name a fixture, or a folder that git ignores, is to ask for it. */
export function findInPaths(tree: FileTree, root: string, paths: readonly string[]): WithDeadLinks {
  const found = discover(tree, paths);
  const sieve = createSieve(tree, root, () => false);
  let given: ReturnType<typeof sieve> | undefined;
  const probeOf = (folder: string): string => path.join(folder, "any", ENTRY_FILE);
  const isNamed = (file: string): boolean =>
    paths.some((each) => each === file || isInside(path.dirname(file), each));
  const sifted = sift(
    found,
    (files) => sieve(files.filter((file) => !isNamed(file))),
    (file, reason) => {
      given ??= sieve(paths.map(probeOf));
      return paths.some((each) => isInside(each, file) && given?.get(probeOf(each)) === reason);
    },
  );
  return withDeadLinks(tree, root, sifted);
}
