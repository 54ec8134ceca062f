import type { Host } from "./host.js";

export const claude: Host = {
  id: "claude",
  title: "Claude Code",
  observed: "2.1.358",
  skillsFolder: ".claude/skills",
  readsFolders: [".claude/skills"],
  userSkillsFolder: ".claude/skills",
  search: {
    depth: 1,
    insideSkills: false,
    dotFolders: true,
    linkedEntry: true,
    looseEntry: false,
    sameName: "both",
  },
  listingBudget: { characters: 30_000, smallModel: 8000 },
  goalLimit: { length: 8000, unit: "UTF-16 units" },
};
