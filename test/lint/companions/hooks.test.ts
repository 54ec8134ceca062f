import { expect, test } from "vitest";
import { checked, PLUGIN, plugin } from "./support.js";

const SKILL = ".claude/skills/tidy/SKILL.md";
const hooked = (command: string) =>
  `---\nname: tidy\ndescription: Tidies logs. Use when logs grow large.\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ${JSON.stringify(command)}\n---\nRotate the logs.\n`;

async function found(path: string, command: string) {
  const findings = await checked({
    [PLUGIN]: plugin(),
    ".gitignore": "out/\n",
    "tools/here.sh": "",
    ".claude/skills/tidy/bin/own.sh": "",
    [path]: hooked(command),
  });
  return findings.filter((each) => each.includes("hook-variable"));
}

test.each([
  [SKILL, '"$CLAUDE_PROJECT_DIR"/tools/lost.sh --all', "runs tools/lost.sh,"],
  [SKILL, "sh ./bin/own.sh", "runs bin/own.sh,"],
  [SKILL, "sh $SKILL_ROOT/bin/own.sh", "fill in $SKILL_ROOT "],
  [SKILL, "sh {baseDir}/bin/own.sh", "fill in {baseDir} "],
  [SKILL, "sh $CLAUDE_SKILL_DIR/bin/own.sh", "CLAUDE_SKILL_DIR is empty"],
  [".claude/agents/a.md", "node .claude/hooks/lost.mjs", "runs .claude/hooks/lost.mjs,"],
  [".claude/commands/a.md", "tools/lost.sh", "runs tools/lost.sh,"],
])("a hook of %s cannot run %s", async (path, command, expected) => {
  expect(await found(path, command)).toEqual([expect.stringContaining(expected)]);
});

test.each([
  [SKILL, "$CLAUDE_PROJECT_DIR/tools/here.sh logs/new.py"],
  [SKILL, "sh tools/lost.sh || true"],
  [SKILL, "node out/built.js"],
  [SKILL, "sh ~/tools/lost.sh"],
  [SKILL, "sh $CLAUDE_PLUGIN_ROOT/bin/own.sh"],
  [SKILL, "SKILL_DIR=.claude/skills/tidy; sh $SKILL_DIR/bin/own.sh"],
  [SKILL, "sh $BASE_DIR/tools/here.sh"],
  ["skills/tidy/SKILL.md", "sh tools/lost.sh"],
  ["commands/a.md", "sh tools/lost.sh"],
  ["templates/app/.claude/agents/a.md", "sh tools/lost.sh"],
])("a hook of %s may run %s", async (path, command) => {
  expect(await found(path, command)).toEqual([]);
});
