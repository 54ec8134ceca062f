import path from "node:path";
import { expect, test } from "vitest";
import { open } from "../support/api.js";
import { skillText } from "../support/lint.js";
import { createProject } from "../support/project.js";

type Files = Record<string, string>;

const CLAUDE = ".claude/skills/example";
const at = (folder: string, body = "Sort the post."): Files => ({
  [`${folder}/SKILL.md`]: skillText(path.posix.basename(folder), body),
});
const headed = (folder: string, lines: string): Files => ({
  [`${folder}/SKILL.md`]: `---\n${lines}\ndescription: Use when the post is due.\n---\nSort the post.\n`,
});
const DEAD = ["error broken-reference"];
const DEPOT = {
  ...at(".claude/skills/depot", "Read `references/trays.md`."),
  ".claude/skills/depot/references/trays.md": "Small.\n",
};
// Far enough from the path that only the order can excuse it.
const afterLead = (lead: string, file = "trays"): Files => ({
  ...at(CLAUDE, `${lead}\n\n${"Sort the post. ".repeat(50)}\n\nRead \`references/${file}.md\`.`),
  ...DEPOT,
});
const OTHER_AGENT = "name: example\nmetadata:\n  openclaw:\n    emoji: x";

async function findingsIn(files: Files): Promise<{ level: string; file: string }[]> {
  const project = createProject(files);
  project.git("add", ".");
  const { findings } = await (await open(project)).check();
  return findings
    .filter(({ severity }) => severity !== "info")
    .map(({ severity, rule, path: file }) => ({ level: `${severity} ${rule}`, file }));
}

test.each<[string, Files, string[]]>([
  ["a skill that is loaded by name lends its files", afterLead("Load the `depot` skill."), []],
  ["so does one that is read", afterLead("Where the depot skill is at hand, read its SKILL.md."), []],
  ["but only those that it has", afterLead("Load the `depot` skill.", "bins"), DEAD],
  ["one that is only spoken of lends none", afterLead("Parcels are for the `depot` skill."), DEAD],
  ["a page may be yet to come", at(CLAUDE, "- [Rounds](./rounds.md) _(to be created)_"), []],
  [
    "a checklist may tick off a script as made",
    at(CLAUDE, "- [ ] `scripts/weigh.sh` written\n\nRun `scripts/weigh.sh`."),
    [],
  ],
  [
    "one that was written by someone should be there",
    at(CLAUDE, "Run `scripts/weigh.sh` written by Ann."),
    DEAD,
  ],
  ["a skill's test data is not meant to load", { ...at(CLAUDE), ...at(`${CLAUDE}/tests/data/dummy`) }, []],
  [
    "and its faults may be the point of it",
    { ...at(CLAUDE), ...at(`${CLAUDE}/tests/data/dummy`, "Read [it](a.md).") },
    [],
  ],
  [
    "but what it would do if it loaded is reported",
    { ...at(CLAUDE), ...at(`${CLAUDE}/tests/data/dummy`, "```sh\nsort trays | awk '{ sum += $1 }'\n```") },
    ["warning argument-substitution"],
  ],
  ["a group that is named so is meant to", at(".claude/skills/fixtures/lamps"), ["error skill-location"]],
  ["an archived skill is not", at(".claude/skills/_archive/lamps"), []],
  ["one in a group on archives is", at(".claude/skills/archive/lamps"), ["error skill-location"]],
  [
    "a form in a skill may have a slot for its name",
    { ...at("skills/maker"), ...headed("skills/maker/assets/round-template", "name: { round }") },
    [],
  ],
  ["so may one that is set apart", headed(".github/skills/_round-skeleton", "name: <round>"), []],
  [
    "any other has one left in",
    headed(".github/skills/round-template", "name: { round }"),
    ["error field-type"],
  ],
  ["a skill for another agent may have its keys", headed(CLAUDE, `${OTHER_AGENT}\nhomepage: x`), []],
  ["but no slip", headed(CLAUDE, `${OTHER_AGENT}\nallowed_tools: Read`), ["warning unknown-key"]],
])("%s", async (_, files, expected) => {
  expect((await findingsIn(files)).map(({ level }) => level).sort()).toEqual(expected);
});

test("a misnamed main file is a fault of its own copy only", async () => {
  const misnamed = { ".gemini/skills/example/skill.md": skillText("example", "Sort the post.") };
  const found = await findingsIn({ ...at(CLAUDE), ...misnamed });
  expect(found.map(({ level }) => level)).toContain("error entry-file");
  expect(found.filter(({ file }) => !file.startsWith(".gemini/"))).toEqual([]);
});
