import { expect, test } from "vitest";
import { checked, PLUGIN, plugin } from "./support.js";

const COMMAND = ".claude/commands/ship.md";
const AGENT = ".claude/agents/a.md";
const agent = (body: string, keys = "") => `---\nname: a\ndescription: Reviews.\n${keys}---\n${body}\n`;
const CONFLICT = `${"<".repeat(7)} ours\nOne.\n${"=".repeat(7)}\nTwo.\n${">".repeat(7)} theirs\n`;
const SHOWN = "For example:\n\n```markdown\nFiles: !`git ls-files`\n```\n";
const HIDDEN = "---\ndisable-model-invocation: true\nuser-invocable: false\n---\nShip.\n";

test.each([
  [COMMAND, CONFLICT, "error conflict-marker"],
  [AGENT, agent(CONFLICT), "error conflict-marker"],
  [".opencode/commands/a.md", CONFLICT, "error conflict-marker"],
  [COMMAND, SHOWN, "warning accidental-command"],
  ["commands/ship.md", SHOWN, "warning accidental-command"],
  [COMMAND, "Notes: !`cat NOTES.txt`\n", "warning fragile-command"],
  [COMMAND, "A label costs $2 each.\n", "warning argument-substitution"],
  [COMMAND, HIDDEN, "warning invocation"],
])("a skill's rule checks %s, case %#", async (path, text, expected) => {
  const findings = await checked({ [PLUGIN]: plugin(), [path]: text });
  expect(findings).toEqual([expect.stringContaining(`${expected} ${path} `)]);
});

test("what is not loaded as a skill is not judged as one", async () => {
  const findings = await checked({
    [AGENT]: agent(`${SHOWN}\nA label costs $2 each.\n\n~~~\n${CONFLICT}~~~`),
    [COMMAND]: "---\ndisable-model-invocation: true\nuser-invocable: true\n---\nShip $1.\n",
    ".claude/commands/README.md": SHOWN,
    ".claude/commands/off.md": `${SHOWN}\n<!-- goat-flow-disable-file accidental-command -->\n`,
    ".opencode/commands/a.md": HIDDEN,
  });
  expect(findings).toEqual([]);
});
