import type { Host } from "./host.js";

export const codex: Host = {
  id: "codex",
  title: "Codex",
  observed: "0.177.3",
  skillsFolder: ".agents/skills",
  readsFolders: [".agents/skills", ".codex/skills"],
  userSkillsFolder: ".agents/skills",
  search: {
    depth: 6,
    insideSkills: true,
    dotFolders: false,
    linkedEntry: false,
    looseEntry: true,
    sameName: "both",
  },
  goalLimit: { length: 4000, unit: "code points" },
};
