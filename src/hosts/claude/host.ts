import { blockInVsCode } from "../copilot/vs-code.js";
import type { HostDefinition } from "../definition.js";
import { BUILT_IN } from "./built-in.js";
import { frontmatterReader } from "./frontmatter-reader.js";
import { startedElsewhere } from "./transcripts.js";
import { waitOf } from "./waiting.js";

export const claude: HostDefinition = {
  title: "Claude Code",
  order: 1,
  observed: "2.1.358",
  skillsFolder: ".claude/skills",
  readsFolders: [".claude/skills"],
  pluginManifests: [".claude-plugin/plugin.json"],
  userSkillsFolder: ".claude/skills",
  movedBy: { variable: "CLAUDE_CONFIG_DIR", skillsFolder: "skills" },
  search: {
    depth: 1,
    insideSkills: false,
    dotFolders: true,
    linkedEntry: true,
    looseEntry: false,
    sameName: "both",
  },
  frontmatterReader,
  frontmatterKeys: [
    "agent",
    "argument-hint",
    "arguments",
    "background",
    "context",
    "disable-model-invocation",
    "disallowed-tools",
    "effort",
    "hooks",
    "model",
    "paths",
    "shell",
    "user-invocable",
    "when_to_use",
  ],
  reservedNames: { commands: ["goal"], builtIn: BUILT_IN, folders: ["synced"] },
  instructionsFile: "CLAUDE.md",
  looseSettings: [".mcp.json", ".claude.json"],
  listingBudget: { characters: 30_000, smallModel: 8000 },
  goalLimit: { length: 8000, unit: "UTF-16 units" },
  goalJudgeReadsOnlyTranscript: true,
  stopHook: {
    file: ".claude/settings.json",
    list: ["hooks", "Stop"],
    grouped: true,
    rejects: ["comments"],
    // On Windows, Copilot and Cursor run it in PowerShell, and so does Claude Code without Git Bash.
    handler: ({ unquoted }, timeout) => ({ type: "command", command: unquoted, timeout }),
    formerCommand: ({ posix }) => `cd "$CLAUDE_PROJECT_DIR"; ${posix}`,
    // Its hooks run wherever the agent last changed folder to.
    rootVariable: "CLAUDE_PROJECT_DIR",
    offSwitches: [{ keys: ["disableAllHooks"], value: true }],
    overriddenBy: ".claude/settings.local.json",
    payload: { conversation: ["session_id"], folders: ["cwd"], transcript: ["transcript_path"] },
    waitOf,
    // VS Code can run this hook too. Claude Code's own payload has no time.
    carryOn: (reason, payload) => ({
      decision: "block",
      reason,
      ...("timestamp" in payload && blockInVsCode(reason, payload)),
    }),
  },
  subagents: { folder: ".claude/agents", ending: ".md" },
  headless: {
    program: "claude",
    args: ["--print"],
    readOnly: ["--tools=", "--strict-mcp-config", "--no-session-persistence"],
  },
  shell: { marks: ["CLAUDECODE"], conversation: ["CLAUDE_CODE_SESSION_ID"], isElsewhere: startedElsewhere },
  nextStep: "Start a new session in the project's root, and trust the folder if asked.",
};
