import path from "node:path";
import { isCompanion } from "../documents/companion/kinds.js";
import { ENTRY_FILE } from "../fs/well-known-paths.js";
import { SKILLS_FOLDERS } from "../hosts/hosts.js";
import { isPassedBy } from "./passed-by.js";

const HOST_FOLDER = new RegExp(`(?:^|/)(?:${SKILLS_FOLDERS.join("|").replaceAll(".", "\\.")})(?=/|$)`);
const ENTRY = /(?:^|\/)skill\.md$/i;
/** Anywhere else, a skill.md is more likely a page about skills. */
const AMONG_SKILLS = /(?:^|\/)skills\/[^/]+\/[^/]+$/;
/** Git lists a folder only where it is a link. */
const AGENT_FOLDER = /(?:^|\/)\.[^/]+\/(?:agent|command)s?(?:\/[^.]+)?$/;

/** Whether a link at this POSIX path may stand for subagents or commands. */
export function mayLeadToCompanions(link: string): boolean {
  return isCompanion(link) || AGENT_FOLDER.test(link);
}

/** The outermost host's skills folder on a POSIX path, as in "apps/web/.claude/skills". */
export function hostFolderOn(file: string): string | undefined {
  const found = HOST_FOLDER.exec(file);
  return found ? file.slice(0, found.index + found[0].length) : undefined;
}

/** Whether a POSIX path is, by its names alone, that of a skill's main file. */
export function isEntryPath(file: string): boolean {
  return ENTRY.test(file) && (path.posix.basename(file) === ENTRY_FILE || AMONG_SKILLS.test(file));
}

/** Whether a POSIX path goes through a folder that no search enters. */
export function isOutOfBounds(file: string): boolean {
  return file.split("/").some((name, index, names) => isPassedBy(names[index - 1] ?? "", name));
}

/** Whether a path in a list of the project's files shows where to look. It is asked of every file. */
export function isLandmark(file: string): boolean {
  return (ENTRY.test(file) || HOST_FOLDER.test(file) || mayLeadToCompanions(file)) && !isOutOfBounds(file);
}
