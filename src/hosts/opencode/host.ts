import type { HostDefinition } from "../definition.js";
import { frontmatterReader } from "./frontmatter-reader.js";

export const opencode: HostDefinition = {
  title: "OpenCode",
  order: 5,
  observed: "1.19.5",
  skillsFolder: ".agents/skills",
  readsFolders: [".opencode/skills", ".opencode/skill", ".agents/skills", ".claude/skills"],
  readsFlatFiles: true,
  userSkillsFolder: ".agents/skills",
  search: {
    depth: Infinity,
    insideSkills: true,
    dotFolders: true,
    linkedEntry: true,
    looseEntry: true,
    sameName: "any",
  },
  frontmatterReader,
  looseSettings: ["opencode.json", "opencode.jsonc"],
  subagents: { folder: ".opencode/agents", ending: ".md", fields: { mode: "subagent" } },
  headless: {
    program: "opencode",
    args: ["run"],
    allowsByDefault:
      'OpenCode edits files and runs any shell command without asking, unless "permission" in its opencode.json says otherwise.',
  },
  shell: { marks: ["OPENCODE"] },
  nextStep: 'It has no stop hook. Use "goat-flow goal run --runner opencode".',
};
