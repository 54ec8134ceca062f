import path from "node:path";
import { ENTRY_FILE } from "../../../fs/well-known-paths.js";
import { SKILLS_FOLDERS } from "../../../hosts/hosts.js";
import type { Bundle } from "../bundle.js";
import type { Page } from "../page.js";
import type { Surroundings } from "../surroundings.js";
import type { LocalLink } from "./links.js";

// Each target here is a path from the skill's folder that starts with "..".

function stepsUp(way: string): number {
  return way.split("/").filter((name) => name === "..").length;
}

/** A project's own skill stays where it is, and a plugin or a skill around this one is installed whole. */
export function staysWithSkill(
  { isInHostFolder, plugin, outerSkill }: Surroundings,
  target: string,
): boolean {
  return isInHostFolder || [plugin, outerSkill].some((whole) => stepsUp(target) <= stepsUp(whole() ?? "."));
}

/** A skill in a template for projects has its surroundings only once that is unpacked, perhaps over other layers. */
export function isInProjectTemplate({ fromRoot }: Surroundings): boolean {
  return /(?:^|\/)templates?\/.+\/skills\//.test(fromRoot("."));
}

/** The project's own skill may lie in another tool's folder, or be the source of a copy in a host's. */
export function isUsedInProject({ name, surroundings }: Bundle): boolean {
  if (/^\.[\w-]+\/skills\//.test(surroundings.fromRoot("."))) return true;
  return SKILLS_FOLDERS.some((folder) => surroundings.projectHas(`${folder}/${name}/${ENTRY_FILE}`));
}

export function leavesProject({ isInProject, above }: Surroundings, target: string): boolean {
  return isInProject && stepsUp(target) > above.length;
}

/** Nothing is known of what lies above the project, in a submodule that is not checked out, or where git does not look. */
export function isProvedAbsent(
  { bundle: { surroundings, isKeptFromGit }, path: page }: Page,
  { target, written }: Pick<LocalLink, "target" | "written">,
): boolean {
  const { isInProject, above, has, hasFromReal, isUnfetched } = surroundings;
  if (!isInProject || stepsUp(target) > above.length || has(target)) return false;
  if (hasFromReal(".", target) || hasFromReal(path.posix.dirname(page), written)) return false;
  const steps = target.split("/");
  const deepest = steps.map((_, count) => steps.slice(0, count + 1).join("/")).findLast(has);
  if (deepest && isUnfetched(deepest)) return false;
  // Git cannot tell that a missing path is a folder, so a pattern such as "cache/" matches only what would lie in it.
  const mayBeFolder = written.endsWith("/") || !path.posix.extname(target);
  return !isKeptFromGit(mayBeFolder ? `${target}/file` : target);
}

export function isInSkillBeside({ has }: Surroundings, target: string): boolean {
  const steps = target.split("/");
  const folders = steps.map((_, count) => steps.slice(0, count + 1).join("/"));
  return has(target) && folders.some((folder) => has(`${folder}/${ENTRY_FILE}`));
}
