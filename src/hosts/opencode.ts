import type { Host } from "./host.js";

export const opencode: Host = {
  id: "opencode",
  title: "OpenCode",
  observed: "1.19.5",
  skillsFolder: ".agents/skills",
  readsFolders: [".opencode/skills", ".agents/skills", ".claude/skills"],
  userSkillsFolder: ".agents/skills",
  search: {
    depth: Infinity,
    insideSkills: true,
    dotFolders: true,
    linkedEntry: true,
    looseEntry: true,
    sameName: "any",
  },
};
