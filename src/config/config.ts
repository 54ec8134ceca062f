import path from "node:path";
import type { FileTree } from "../disk/file-tree.js";
import { displayPath } from "../disk/paths.js";
import { CONFIG_FILE } from "../disk/project.js";
import { requireText } from "../disk/read.js";
import type { Levels } from "../finding.js";
import type { HostId } from "../hosts/host.js";

export interface GoalDefaults {
  checks?: string[];
  maxIterations?: number;
  maxHours?: number;
  checkTimeoutSeconds?: number;
}

export interface Config {
  agents?: HostId[];
  minScore?: number;
  levels: Levels;
  /** Takes an absolute path. */
  isIgnored(file: string): boolean;
  goal: GoalDefaults;
}

export const NO_CONFIG: Config = { levels: new Map(), isIgnored: () => false, goal: {} };

export async function loadConfig(tree: FileTree, root: string): Promise<Config> {
  const file = path.join(root, CONFIG_FILE);
  if (!tree.kindOf(file)) return NO_CONFIG;
  // Most projects have no config, and need not wait for its reader to load.
  const { parseConfig } = await import("./parse.js");
  return parseConfig(requireText(tree.read(file), displayPath(file)), root);
}
