import type { Host } from "./host.js";

export const copilot: Host = {
  id: "copilot",
  title: "Copilot",
  observed: "1.0.102",
  skillsFolder: ".github/skills",
  readsFolders: [".github/skills", ".agents/skills", ".claude/skills"],
  userSkillsFolder: ".copilot/skills",
  search: {
    depth: Infinity,
    insideSkills: false,
    dotFolders: false,
    linkedEntry: true,
    looseEntry: true,
    sameName: "first path",
  },
  listingBudget: { characters: 15_000 },
};
