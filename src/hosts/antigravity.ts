import type { Host } from "./host.js";

export const antigravity: Host = {
  id: "antigravity",
  title: "Antigravity",
  skillsFolder: ".agents/skills",
  readsFolders: [".agents/skills", ".agent/skills"],
  userSkillsFolder: ".gemini/config/skills",
};
