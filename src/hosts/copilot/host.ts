import type { HostDefinition } from "../definition.js";
import { frontmatterReader } from "./frontmatter-reader.js";
import { blockInVsCode } from "./vs-code.js";

function serversIn(listing: unknown): unknown {
  const table = (listing as { mcpServers?: unknown } | null)?.mcpServers;
  return typeof table === "object" && table !== null && Object.entries(table);
}

export const copilot: HostDefinition = {
  title: "Copilot",
  order: 3,
  observed: "1.0.102",
  skillsFolder: ".github/skills",
  readsFolders: [".github/skills", ".agents/skills", ".claude/skills"],
  pluginManifests: [".github/plugin/plugin.json", ".plugin/plugin.json"],
  agentPlugins: {},
  userSkillsFolder: ".copilot/skills",
  movedBy: { variable: "COPILOT_HOME", skillsFolder: "skills" },
  search: {
    depth: Infinity,
    insideSkills: false,
    dotFolders: false,
    linkedEntry: true,
    looseEntry: true,
    sameName: "first path",
  },
  frontmatterReader,
  looseSettings: [".mcp.json", ".vscode/mcp.json"],
  listingBudget: { characters: 15_000 },
  stopHook: {
    file: ".github/hooks/goat-flow.json",
    header: { version: 1 },
    list: ["hooks", "agentStop"],
    grouped: false,
    rejects: ["comments", "a byte order mark"],
    handler: ({ posix, portable }, timeoutSec) => ({
      type: "command",
      command: posix,
      powershell: portable,
      timeoutSec,
    }),
    offSwitches: [{ keys: ["disableAllHooks"], value: true }],
    payload: {
      conversation: ["sessionId"],
      folders: ["cwd"],
      reason: ["stopReason", "stop_reason"],
      transcript: ["transcriptPath"],
    },
    carryOn: (reason, payload) => ({ decision: "block", reason, ...blockInVsCode(reason, payload) }),
  },
  subagents: { folder: ".github/agents", ending: ".agent.md" },
  headless: {
    program: "copilot",
    args: [],
    readOnly: [
      "--silent",
      "--available-tools=none",
      "--deny-tool=shell",
      "--deny-tool=write",
      "--disable-builtin-mcps",
      "--no-custom-instructions",
    ],
    mcp: {
      list: ["mcp", "list", "--json"],
      serversIn,
      turnOff: (names) => names.map((name) => `--disable-mcp-server=${name}`),
    },
  },
  shell: { marks: ["COPILOT_CLI"], conversation: ["COPILOT_AGENT_SESSION_ID"] },
  nextStep: 'Trust the folder. It is sent back at most 8 times in a row, so use "goal run" for a long goal.',
};
