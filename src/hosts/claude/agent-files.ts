import * as v from "valibot";
import type { AgentFileFormat } from "../agent-file-format.js";
import { mapWith, SOME_TEXT } from "../shapes.js";
import { parseFrontmatter } from "./frontmatter-reader.js";

const ALLOWED_TOOLS = { "allowed-tools": 'List the tools that it may use under "tools".' };
const TOOL_NAME = /^(?:[A-Z*]|mcp__)/;
const MODEL_ALIASES = ["sonnet", "opus", "haiku", "inherit"];
const ONLY_IN_PROJECT = "Remove it, or keep the subagent in .claude/agents, where the key works.";

const subagent: AgentFileFormat = {
  role: "subagent",
  path: /^((?:.*\/)?\.claude\/agents)\/.+\.md$/,
  parseFrontmatter,
  shape: mapWith({
    name: v.pipe(SOME_TEXT, v.regex(/^(?!-)[^:]*$/, "a name with no colon, and no hyphen at its start")),
    description: SOME_TEXT,
  }),
  ifUnparsed: "skips this subagent",
  toolName: TOOL_NAME,
  ignoredKeys: ALLOWED_TOOLS,
  exactKeys: ["disallowedTools", "maxTurns", "permissionMode"],
  choices: {
    permissionMode: ["acceptEdits", "auto", "bypassPermissions", "default", "dontAsk", "manual", "plan"],
  },
  modelAliases: MODEL_ALIASES,
  needsUniqueName: true,
};

export const pluginSubagent: AgentFileFormat = {
  role: "subagent",
  parseFrontmatter,
  shape: mapWith({ description: SOME_TEXT }),
  ifUnparsed: "loads this subagent with no description and with every tool",
  ifMisfit: "cannot tell when to use this subagent",
  survives: ["missing"],
  toolName: TOOL_NAME,
  exactKeys: ["disallowedTools", "maxTurns"],
  modelAliases: MODEL_ALIASES,
  ignoredKeys: {
    ...ALLOWED_TOOLS,
    hooks: ONLY_IN_PROJECT,
    mcpServers: ONLY_IN_PROJECT,
    permissionMode: ONLY_IN_PROJECT,
  },
};

/** A plugin's commands are read in the same way. */
export const command: AgentFileFormat = {
  role: "command",
  path: /^((?:.*\/)?\.claude\/commands)\/.+\.md$/,
  parseFrontmatter,
  loadsAsSkill: true,
  shape: v.unknown(),
  ifUnparsed: "ignores all of this command's frontmatter",
  survives: ["unparsed"],
  exactKeys: ["allowed-tools", "disable-model-invocation", "user-invocable"],
};

export const agentFiles = [subagent, command];
