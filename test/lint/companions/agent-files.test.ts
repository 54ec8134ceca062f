import { expect, test } from "vitest";
import { checked, MARKETPLACE, marketplace, PLUGIN, plugin, skill } from "./support.js";

const file = (...lines: string[]) => `---\n${lines.join("\n")}\n---\nReview the change.\n`;
const agent = (...lines: string[]) => file("name: reviewer", "description: Reviews a change.", ...lines);
const BROKEN = file("name: reviewer", 'description: "Reviews "a" change."');
const TOML = 'name = "a"\ndescription = "Reviews."\n';

// What each client did with the same file is the expected result.
test.each([
  [".claude/agents/a.md", file("name: reviewer"), /^error subagent-file .*skips .*no "description"/],
  [".claude/agents/a.md", file("description: Reviews."), /^error .*no "name"/],
  [".claude/agents/a.md", file("name: a:b", "description: Reviews."), /^error .*no colon/],
  [".claude/agents/team/a.md", BROKEN, /^error .*Claude Code skips/],
  [".claude/agents/a.md", `\n${agent()}`, /^error .*a blank line/],
  [".claude/agents/a.md", Buffer.from(`\ufeff${agent()}`, "utf16le"), /^error .*UTF-16/],
  [".claude/agents/a.md", "You review changes.\n", /^warning .*no frontmatter/],
  [".claude/agents/a.md", agent("allowed-tools: Read"), /^warning .*ignores "allowed-tools"/],
  [".claude/agents/a.md", agent("tools: read, grep"), /^warning .*gets no tool/],
  [".claude/agents/a.md", file("name: a", "description: Reviews PR #12 only."), /^warning .*misreads/],
  [".claude/agents/a.md", agent("max_turns: 3"), /^warning .*ignores "max_turns"/],
  [".claude/agents/a.md", agent("permissionMode: ask"), /^warning .*ignores "ask" as a permissionMode/],
  [".claude/agents/a.md", agent("model: haiko"), /^warning .*knows no model "haiko"/],
  [".claude/commands/a.md", file("allowedTools: Read"), /^warning command-file .*ignores "allowedTools"/],
  ["web/.claude/commands/a.md", BROKEN, /^warning command-file /],
  [".github/agents/a.agent.md", file("description: Use when: asked"), /^error .*Copilot/],
  [".github/agents/a.agent.md", agent("tools:", "\t- read", "x: [a"), /^error .*Copilot/],
  [".github/agents/a.agent.md", file("name: a"), /^warning .*no "description"/],
  [".gemini/agents/a.md", agent("color: blue", "mode: all"), /^error .*"color" must be left out/],
  [".gemini/agents/a.md", agent("tools: [Read, Grep]"), /^error .*own tools/],
  [".gemini/commands/a.toml", 'description = "Ships."', /^error command-file .*no "prompt"/],
  [".gemini/commands/a.toml", '\ufeffprompt = "Ship."', /^error .*byte order mark/],
  [".codex/agents/a.toml", TOML, /^error .*no "developer_instructions"/],
  [".codex/agents/a.toml", `${TOML}x =\n`, /^error .*not valid TOML/],
  [".opencode/agent/a.md", agent("tools: Read, Grep"), /^error .*refuses to start/],
  [".opencode/commands/a.md", file("subtask: 'yes'"), /^error command-file .*refuses to start/],
])("reports %s, case %#", async (path, text, expected) => {
  expect(await checked({ [path]: text })).toEqual([expect.stringMatching(expected)]);
});

test("is silent on what loads, on notes, and on folders that no host reads", async () => {
  const findings = await checked({
    ".claude/agents/a.md":
      `\ufeff${file("name: Any Name", "description: Use when: asked. See shared.md")}`.replaceAll(
        "\n",
        "\r\n",
      ),
    ".claude/agents/README.md": "# Our subagents\n",
    ".claude/agents/shared.md": "House rules.\n",
    ".claude/agents/flow.notes.md": "House rules.\n",
    ".claude/agents/notes/style.md": "House rules.\n",
    ".claude/agents/template.md": file("name: {{name}}"),
    ".claude/agents/off.md": `${BROKEN}\n<!-- goat-flow-disable-file subagent-file -->\n`,
    ".claude/agents/b.md": agent("model: Sonnet", "permissionMode: plan", "maxTurns: 3", "max_turns: 3"),
    ".claude/agents/c.md": file("name: c", "description: Reviews.", "model: team-model", "next_agent: b"),
    ".claude/commands/plain.md": "Ship it.\n",
    ".claude/commands/hint.md": file("argument-hint: [a] [b]"),
    ".codex/config.toml": '[agents.a]\nconfig_file = "agents/a.toml"\n',
    ".codex/agents/a.toml": 'model = "any"\n',
    ".gemini/agents/_draft.md": BROKEN,
    ".opencode/agents/a.md": "Review.\n",
    "docs/agents/a.md": BROKEN,
  });
  expect(findings).toEqual([]);
});

test("tabs are only advice where VS Code reads the file", async () => {
  expect(await checked({ ".github/agents/a.agent.md": agent("tools:", "\t- read") })).toEqual([
    expect.stringMatching(/^info .*with a tab. VS Code reads it/),
  ]);
});

test("two subagents of one name", async () => {
  const findings = await checked({
    ".claude/agents/a.md": agent(),
    ".claude/agents/b.md": agent("model: opus"),
  });
  expect(findings).toEqual([expect.stringMatching(/^warning .*b.md is also named "reviewer"/)]);
});

test.each([
  [{ [PLUGIN]: plugin() }, ["agents/a.md"]],
  [{ [MARKETPLACE]: marketplace({ agents: "./team/b.md" }) }, ["agents/a.md", "team/b.md"]],
  [{ [PLUGIN]: plugin({ agents: "./team/b.md" }) }, ["team/b.md"]],
])("a plugin's subagents are those that its manifest leads to, case %#", async (manifest, paths) => {
  const findings = await checked({ ...manifest, "agents/a.md": BROKEN, "team/b.md": BROKEN });
  expect(findings.map((each) => each.split(" ")[2])).toEqual(paths);
});

test("a script that a plugin lacks is reported once, and a file that it may write is not", async () => {
  const root = "$".concat("{CLAUDE_PLUGIN_ROOT}");
  const findings = await checked({
    [PLUGIN]: plugin(),
    "scripts/here.sh": "",
    "commands/ship.md": `Run ${root}/scripts/here.sh and ${root}/scripts/gone.sh.\nRun ${root}/scripts/gone.sh > ${root}/out.json\n`,
  });
  expect(findings).toEqual(["warning command-file commands/ship.md The plugin has no scripts/gone.sh."]);
});

test.each([
  [".claude/commands/tidy.md", "Delete the cache.\n", [/^warning .*never runs this command/]],
  [".claude/commands/tidy.md", "Use the `tidy` skill.\n", [/^info .*never runs this command/]],
  [".claude/commands/logs/tidy.md", "Delete the cache.\n", []],
  [".claude/commands/compact.md", "Shorten it.\n", [/^info .*own \/compact/]],
  [".claude/commands/goal.md", "Set it.\n", [/^warning .*own \/goal/]],
  ["commands/compact.md", "Shorten it.\n", []],
])("a name that is taken: %s, case %#", async (path, text, expected) => {
  const findings = await checked({
    [PLUGIN]: plugin(),
    ".claude/skills/tidy/SKILL.md": skill("tidy"),
    [path]: text,
  });
  expect(findings).toEqual(expected.map((each) => expect.stringMatching(each)));
});

test("a subagent does not get a skill that only the user may start", async () => {
  const findings = await checked({
    ".claude/skills/tidy/SKILL.md": skill("tidy"),
    ".claude/skills/wipe/SKILL.md": skill("wipe").replace("\n", "\ndisable-model-invocation: true\n"),
    ".claude/agents/team/a.md": agent("skills: [tidy, wipe, personal]"),
  });
  expect(findings.filter((each) => each.includes("subagent-file"))).toEqual([
    expect.stringMatching(/^warning .*without the skill "wipe"/),
  ]);
});
