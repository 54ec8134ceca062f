import type { Host } from "./host.js";
import { ALL_HOSTS } from "./hosts.js";

/**
 * The hosts whose folder in a user's home a repository is, as ~/.claude kept in git. A project has a host's settings
 * in that host's folder, and only such a repository has them beside its instructions and skills.
 */
export function hostsAtHomeIn(has: (name: string) => boolean): Host[] {
  if (!has("settings.json") || !has("skills")) return [];
  return ALL_HOSTS.filter(({ instructionsFile }) => instructionsFile !== undefined && has(instructionsFile));
}
