import { expect, test } from "vitest";
import { checked, PLUGIN, plugin, skill } from "./support.js";

const COMMAND = ".claude/commands/ship.md";
const ROOT = "$".concat("{CLAUDE_PLUGIN_ROOT}");
const PROJECT = {
  ".gitignore": "out/\n",
  "docs/style.md": "",
  "tools/here.sh": "",
  ".claude/skills/tidy/SKILL.md": skill("tidy"),
};

test.each([
  ["Branch: !`sh tools/lost.sh --short`", "the project has no tools/lost.sh."],
  ["Read [the rules](../../docs/lost.md).", "../../docs/lost.md does not exist."],
  ["Read `.claude/skills/tidy/lost.md` first.", ".claude/skills/tidy/lost.md does not exist."],
  ["Read `/home/kim/app/.claude/skills/tidy/SKILL.md`.", "starts from /home/kim,"],
  [`Run \`${ROOT}/tools/here.sh\`.`, "only for a command in a plugin."],
])("reports %s", async (text, expected) => {
  const findings = await checked({ ...PROJECT, [COMMAND]: `${text}\n` });
  expect(findings).toEqual([expect.stringContaining(expected)]);
});

test("reports a file once, however many subagents link to it", async () => {
  const text = "---\nname: a\ndescription: Reviews.\n---\nSee [the list](../lists/lost.md).\n";
  expect(
    await checked({ ".claude/agents/a.md": text, ".claude/agents/b.md": text.replace("a\n", "b\n") }),
  ).toEqual(["warning subagent-file .claude/agents/a.md ../lists/lost.md does not exist."]);
});

test.each([
  "Branch: !`sh tools/here.sh` !`sh tools/lost.sh || echo none` !`node out/built.js`",
  "Read [the style](../docs/style.md), [the plan](plan.md) and [the report](../../out/report.md).",
  "Write `.claude/skills/tidy/notes.md`. Then read `.claude/skills/tidy/notes.md`.",
  "Read `.claude/skills/other/SKILL.md` and `~/.claude/skills/tidy/own.md`.",
  `A plugin writes a path such as \`${ROOT}/a.sh\`.`,
])("is silent on %s", async (text) => {
  expect(await checked({ ...PROJECT, [COMMAND]: `${text}\n` })).toEqual([]);
});

test("a plugin's command works in a project that cannot be seen, and a project's may be a plugin's too", async () => {
  const findings = await checked({
    ...PROJECT,
    [PLUGIN]: plugin(),
    "commands/ship.md": "Branch: !`sh tools/lost.sh`\n",
    [COMMAND]: `Run \`${ROOT}/tools/here.sh\`.\n`,
  });
  expect(findings).toEqual([]);
});
