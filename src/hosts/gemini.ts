import type { Host } from "./host.js";

export const gemini: Host = {
  id: "gemini",
  title: "Gemini",
  observed: "0.72.0",
  skillsFolder: ".agents/skills",
  readsFolders: [".agents/skills", ".gemini/skills"],
  userSkillsFolder: ".agents/skills",
  search: {
    depth: 1,
    insideSkills: false,
    dotFolders: false,
    linkedEntry: true,
    looseEntry: true,
    sameName: "first folder",
  },
};
