import type { Host } from "./host.js";
import { ALL_HOSTS, HOSTS } from "./hosts.js";

/**
 * The hosts whose folder in a user's home a repository is, as ~/.claude kept in git. A project has a host's settings
 * in that host's folder, and only such a repository has them beside its instructions and skills. A folder named `skill`
 * is OpenCode's alone.
 */
export function hostsAtHomeIn(has: (name: string) => boolean): Host[] {
  if (has("opencode.json") && has("skill") && !has(".opencode")) return [HOSTS.opencode];
  if (!has("settings.json") || !has("skills")) return [];
  return ALL_HOSTS.filter(({ instructionsFile: file }) => file && (has(file) || has(file.toLowerCase())));
}
