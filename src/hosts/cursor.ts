import type { Host } from "./host.js";

export const cursor: Host = {
  id: "cursor",
  title: "Cursor",
  skillsFolder: ".agents/skills",
  readsFolders: [".agents/skills", ".cursor/skills", ".claude/skills", ".codex/skills"],
  userSkillsFolder: ".agents/skills",
};
