import * as v from "valibot";
import { BOOLEAN, isMap, mapOf, mapWith, optional, SOME_TEXT, TEXT, TEXTS } from "../shapes.js";

const A_PATH = 'a path that starts with "./"';
const PATH = v.pipe(v.string(A_PATH), v.startsWith("./", A_PATH));
const NAME = v.pipe(SOME_TEXT, v.regex(/^[^\s/\\]+$/, "a name with no space or slash"));
const OBJECT = mapWith({});
const PERSON = mapWith(
  { name: SOME_TEXT, ...optional({ email: TEXT, url: TEXT }) },
  'an object with a "name"',
);

function oneOrMany(item: v.GenericSchema): v.GenericSchema {
  return v.lazy((value) => (Array.isArray(value) ? v.array(item) : item));
}

const JSON_FILE = v.pipe(PATH, v.endsWith(".json", "the path of a .json file"));
/** Settings written in place, or the file that holds them. */
const SETTINGS = v.lazy((value) => (isMap(value) ? OBJECT : JSON_FILE));
const isBundle = (value: unknown): boolean =>
  typeof value === "string" && /^https?:|\.(?:mcpb|dxt)$/.test(value);

/** Claude Code adds types of server, so one that is not here is left alone. */
const MCP_SERVER = v.lazy((value) => {
  if (!isMap(value)) return OBJECT;
  if (value.type === "http" || value.type === "sse") return mapWith({ url: TEXT });
  if (value.type !== undefined && value.type !== "stdio") return OBJECT;
  return mapWith(value.url && !value.type && !value.command ? { type: TEXT } : { command: TEXT });
});

/** With one of these amiss, no plugin loads. */
const WORKING_FIELDS = optional({
  version: TEXT,
  defaultEnabled: BOOLEAN,
  skills: oneOrMany(v.lazy((value) => (value === "." ? TEXT : PATH))),
  commands: v.lazy((value) =>
    isMap(value) ? mapOf(mapWith({}, 'an object with a "source"')) : oneOrMany(PATH),
  ),
  agents: oneOrMany(v.pipe(PATH, v.endsWith(".md", "the path of a .md file, not of a folder"))),
  outputStyles: oneOrMany(PATH),
  hooks: oneOrMany(SETTINGS),
  lspServers: oneOrMany(SETTINGS),
  mcpServers: oneOrMany(
    v.lazy((value) => (isBundle(value) ? TEXT : isMap(value) ? mapOf(MCP_SERVER) : JSON_FILE)),
  ),
  dependencies: v.array(v.unknown(), "a list"),
  userConfig: mapOf(mapWith({ type: TEXT, title: TEXT, description: TEXT })),
});

/** With one of these amiss a plugin.json still loads, though it fails validation. An entry of a marketplace does not. */
export const DESCRIPTIVE_FIELDS = optional({
  displayName: TEXT,
  description: TEXT,
  author: PERSON,
  homepage: v.pipe(TEXT, v.url("a URL")),
  repository: TEXT,
  license: TEXT,
  keywords: TEXTS,
});

export const PLUGIN = mapWith({ name: NAME, ...WORKING_FIELDS, ...DESCRIPTIVE_FIELDS });

const PINNED = optional({
  sha: v.pipe(TEXT, v.regex(/^[\da-f]{40}$/, "a whole commit id, of 40 characters in lower case")),
});
const REPO = v.pipe(TEXT, v.regex(/^[^/:]+\/[^/:]+$/, 'written as "owner/repo"'));

/** The key that each kind of source needs. Claude Code adds kinds, so one that is not here is left alone. */
const SOURCES = new Map([
  ["github", mapWith({ repo: REPO, ...PINNED })],
  ["url", mapWith({ url: TEXT, ...PINNED })],
  ["git-subdir", mapWith({ url: TEXT, path: TEXT, ...PINNED })],
  ["npm", mapWith({ package: TEXT })],
  ["local", v.never(A_PATH)],
  ["directory", v.never(A_PATH)],
  ["git", mapWith({ source: v.never('"url" for a git repository') })],
]);

export function marketplaceShape(hasPluginRoot: boolean): v.GenericSchema {
  const source = v.lazy((value) => {
    if (isMap(value)) return SOURCES.get(String(value.source)) ?? mapWith({ source: TEXT });
    const isBareName = hasPluginRoot && typeof value === "string" && !value.includes("/");
    return value === "." || isBareName ? TEXT : PATH;
  });
  const entry = mapWith({
    name: NAME,
    source,
    ...WORKING_FIELDS,
    ...DESCRIPTIVE_FIELDS,
    ...optional({ category: TEXT, tags: TEXTS, strict: BOOLEAN }),
  });
  return mapWith({
    name: NAME,
    owner: PERSON,
    plugins: v.array(entry, "a list"),
    ...optional({ version: TEXT }),
  });
}

/** Names of a marketplace that the client accepts only from Anthropic's own repositories, in any letter case. */
export const RESERVED_MARKETPLACES: readonly string[] = `
  agent-skills anthropic-agent-skills anthropic-marketplace anthropic-plugins claude-code-marketplace
  claude-code-plugins claude-community claude-plugins-community claude-plugins-official
  knowledge-work-plugins life-sciences`
  .trim()
  .split(/\s+/);

/** Claude Code adds events, so these serve only to tell a misspelt one. */
export const HOOK_EVENTS: readonly string[] = `
  ConfigChange CwdChanged Elicitation ElicitationResult FileChanged InstructionsLoaded Notification
  PermissionDenied PermissionRequest PostCompact PostToolBatch PostToolUse PostToolUseFailure PreCompact
  PreToolUse SessionEnd SessionStart Setup Stop StopFailure SubagentStart SubagentStop TaskCompleted
  TaskCreated TeammateIdle UserPromptExpansion UserPromptSubmit WorktreeCreate WorktreeRemove`
  .trim()
  .split(/\s+/);
