import { expect, test } from "vitest";
import { type Case, faultsIn } from "./support.js";

test.each<Case>([
  [
    "a note among subagents",
    { ".claude/agents/tray-sizes.md": "# Sizes of trays\n\nSmall and large.\n" },
    [],
  ],
  [
    "a role among them",
    { ".claude/agents/post.md": "# Post\n\nYou are the one who sorts.\n" },
    ["warning subagent-file"],
  ],
  [
    "an index among them",
    { ".claude/agents/ALL.md": "---\nname: all\ndescription: Lists desk #1.\n---\nSorter.\n" },
    [],
  ],
  [
    "a prompt may be read by its path",
    {
      ".claude/agents/sorter.md": "Sort.\n",
      ".claude/agents/Plan.md": "Start with .claude/agents/sorter.md.\n",
    },
    [],
  ],
])("%s", async (_, files, expected) => {
  expect(await faultsIn(files)).toEqual(expected);
});

test.each([
  ["sh", ["warning subagent-file"]],
  ["json", []],
])("a plugin's missing script in a subagent's %s block gets %j", async (language, expected) => {
  const body = `\`\`\`${language}\n"$CLAUDE_PLUGIN_ROOT/bin/sort.sh"\n\`\`\``;
  const files = {
    ".claude-plugin/plugin.json": '{ "name": "post" }',
    "agents/sorter.md": `---\nname: sorter\ndescription: Use when post comes.\n---\n${body}\n`,
  };
  expect(await faultsIn(files)).toEqual(expected);
});
