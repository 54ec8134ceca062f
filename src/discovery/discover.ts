import path from "node:path";
import { CannotRun } from "../cannot-run.js";
import { isCompanion, MANIFEST_FOLDER } from "../documents/companion/kinds.js";
import type { FileTree } from "../fs/file-tree.js";
import { ancestors, displayPath, toPosix } from "../fs/paths.js";
import { ENTRY_FILE } from "../fs/well-known-paths.js";
import { PROJECT_SKILL_FOLDERS } from "../hosts/hosts.js";
import { isFlatSkill } from "./flat-skill.js";
import { entryAmong } from "./search.js";
import { entryPathOf, type Found, flatSite, isMarkdown, type SkillSite, walk } from "./walk.js";

const NOTHING: Found = { sites: [], references: [], companions: [], unreached: [], failures: [] };

/** The usual places for skills, in a project or in one of its packages. */
export function projectPaths(tree: FileTree, root: string): string[] {
  // A repository that is itself one skill.
  if (tree.kindOf(path.join(root, ENTRY_FILE))) return [root];
  return PROJECT_SKILL_FOLDERS.map((folder) => path.join(root, folder)).filter(
    (folder) => tree.kindOf(folder) === "folder",
  );
}

/** The nearest skill's folder at or above `start`, within its repository and skills folder. */
export function enclosingSkill(tree: FileTree, start: string): string | undefined {
  for (let folder = start; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (tree.kindOf(path.join(folder, ENTRY_FILE)) === "file") return folder;
    if (path.basename(folder) === "skills" || tree.kindOf(path.join(folder, ".git"))) break;
  }
  return undefined;
}

/** For a file that is named by its whole path, where any folder above the project may be called "agents". */
export function isCompanionAt(tree: FileTree, file: string): boolean {
  return ancestors(path.dirname(file)).some(
    (folder) =>
      isCompanion(toPosix(path.relative(folder, file))) &&
      (path.basename(folder).startsWith(".") || tree.kindOf(path.join(folder, MANIFEST_FOLDER))),
  );
}

function onlySkillAt(tree: FileTree, folder: string): Found {
  const found = walk(tree, folder);
  return { ...found, sites: found.sites.slice(0, 1) };
}

function failed(cause: string, nextStep: string): Found {
  return { ...NOTHING, failures: [new CannotRun(cause, nextStep)] };
}

function findAt(tree: FileTree, target: string): Found {
  const kind = tree.kindOf(target);
  if (!kind) return failed(`${displayPath(target, tree.environment)} does not exist.`, "Check the path.");
  if (kind === "folder") return walk(tree, target);

  const folder = path.dirname(target);
  const entry = { name: path.basename(target), kind, linked: false };
  const isEntry = entryAmong([entry]);
  const skillFolder = isEntry ? folder : enclosingSkill(tree, folder);
  if (skillFolder) return onlySkillAt(tree, skillFolder);
  if (isFlatSkill(tree, target)) return { ...NOTHING, sites: [flatSite(folder, entry)] };
  if (isCompanionAt(tree, target)) return { ...NOTHING, companions: [target] };
  if (isMarkdown(target)) return { ...NOTHING, references: [target] };
  return failed(
    `${displayPath(target, tree.environment)} is neither a Markdown file nor part of a skill.`,
    `Give a ${ENTRY_FILE}, or a folder that has skills in it.`,
  );
}

/** Everything at or under `targets`, once each however they overlap. */
export function discover(tree: FileTree, targets: readonly string[]): Found {
  const results = targets.map((target) => findAt(tree, target));
  const sites = new Map<string, SkillSite>();
  for (const site of results.flatMap((found) => found.sites)) {
    if (!sites.get(entryPathOf(site))?.outer) sites.set(entryPathOf(site), site);
  }
  return {
    sites: [...sites.values()],
    references: [...new Set(results.flatMap((found) => found.references))],
    companions: [...new Set(results.flatMap((found) => found.companions))],
    unreached: results.flatMap((found) => found.unreached),
    failures: results.flatMap((found) => found.failures),
  };
}
