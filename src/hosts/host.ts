export const HOST_IDS = [
  "claude",
  "codex",
  "antigravity",
  "copilot",
  "cursor",
  "gemini",
  "opencode",
] as const;
export type HostId = (typeof HOST_IDS)[number];

export type Verdict = "loads" | "dropped" | "misread" | "unknown";

/** The hosts that a fault harms, and how. */
export type Harm = Partial<Record<HostId, "dropped" | "misread">>;

export interface Host {
  id: HostId;
  title: string;
  /** The client version that was run. Without one, all that is said here rests on documentation. */
  observed?: string;
  /** Where `install` puts a project's skills for this host. */
  skillsFolder: string;
  /** Every project folder that it reads skills from, the one that wins first. */
  readsFolders: readonly string[];
  /** Where `install --global` puts them, from the home folder. */
  userSkillsFolder: string;
  /** Known only for the clients that were run. */
  search?: SkillSearch;
  /** Characters of names and descriptions that reach the model before the rest are left out. */
  listingBudget?: { characters: number; smallModel?: number };
  goalLimit?: { length: number; unit: "UTF-16 units" | "code points" };
}

export interface SkillSearch {
  /** 1 means only the folders directly in the skills folder. */
  depth: number;
  insideSkills: boolean;
  dotFolders: boolean;
  linkedEntry: boolean;
  /** A SKILL.md that lies in the skills folder itself. */
  looseEntry: boolean;
  /** Which it keeps of two skills with one name. "any" varies from run to run, and is mostly the last. */
  sameName: "both" | "first path" | "first folder" | "any";
}
