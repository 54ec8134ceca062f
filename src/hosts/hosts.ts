import { SHARED_DOCS_FOLDER } from "../disk/project.js";
import { antigravity } from "./antigravity.js";
import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { copilot } from "./copilot.js";
import { cursor } from "./cursor.js";
import { gemini } from "./gemini.js";
import type { Host, HostId } from "./host.js";
import { opencode } from "./opencode.js";

export const HOSTS: Record<HostId, Host> = { claude, codex, copilot, gemini, opencode, cursor, antigravity };

export const ALL_HOSTS: readonly Host[] = Object.values(HOSTS);
export const OBSERVED_HOSTS: readonly Host[] = ALL_HOSTS.filter((host) => host.observed);

/** Every project folder that some host reads skills from, the three that `install` writes first. */
export const SKILLS_FOLDERS: readonly string[] = [
  ...new Set([
    ...ALL_HOSTS.map((host) => host.skillsFolder),
    ...ALL_HOSTS.flatMap((host) => host.readsFolders),
  ]),
];

/** Where a project keeps its skills, whether it is their home or has them installed. */
export const PROJECT_SKILL_FOLDERS: readonly string[] = ["skills", ...SKILLS_FOLDERS, SHARED_DOCS_FOLDER];
