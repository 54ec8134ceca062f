import { expect, test } from "vitest";
import { open } from "../../support/api.js";
import { skillText } from "../../support/lint.js";
import { createProject } from "../../support/project.js";
import { at, type Case, CLAUDE, faultsIn, headed, WHEN } from "./support.js";

test.each<Case>([
  [
    "inner skills are reached through the folder that holds them",
    { ...at(CLAUDE, "Pick one from `extras/`."), [`${CLAUDE}/extras/trays/SKILL.md`]: skillText("trays") },
    [],
  ],
  [
    "a shared page may name a skill's file",
    {
      ...at(CLAUDE, "Keep to `../common/order.md`."),
      [`${CLAUDE}/trays.md`]: "A\n",
      ".claude/skills/common/order.md": "Then trays.md.\n",
    },
    [],
  ],
  [
    "nor is a retired page to be read",
    { ...at(CLAUDE, "Sort."), [`${CLAUDE}/a.md`]: "# A\n\n> **Archived.**\n" },
    [],
  ],
  ["a design paper is for people", { ...at(CLAUDE, "Sort."), [`${CLAUDE}/DESIGN.md`]: "A\n" }, []],
  [
    "a menu reaches the skills inside it, in any tool's folder",
    {
      ...at(".agent/skills/example", "Read `inner/SKILL.md`."),
      ".agent/skills/example/inner/SKILL.md": skillText("inner", "Sort."),
    },
    [],
  ],
  ["test data needs no mention", { ...at(CLAUDE, "Sort."), [`${CLAUDE}/fixtures/a/note.md`]: "A\n" }, []],
  [
    "any other page in capitals is forgotten",
    { ...at(CLAUDE, "Sort."), [`${CLAUDE}/API.md`]: "A\n" },
    ["warning unmentioned-file"],
  ],
  [
    "as is one with a section on what is retired",
    { ...at(CLAUDE, "Sort."), [`${CLAUDE}/a.md`]: "# A\n\n## Deprecated\n\n- archived: hidden\n" },
    ["warning unmentioned-file"],
  ],
  [
    "test data is no page, at any depth",
    { ...at(CLAUDE, "Sort."), [`${CLAUDE}/scripts/fixtures/a.md`]: "```sh\nsort\n" },
    [],
  ],
  [
    "a command is found by its place",
    { ...at(CLAUDE, "Sort."), [`${CLAUDE}/command/post.md`]: `---\n${WHEN}\n---\nSort.\n` },
    [],
  ],
])("%s", async (_, files, expected) => {
  expect(await faultsIn(files)).toEqual(expected);
});

test.each([
  ["guides/rounds.md", "trays/small.md", true],
  ["trays/large.md", "trays/small.md", true],
  ["rounds.md", "trays/small.md", true],
  ["ROUNDS.md", "TRAYS.md", true],
  ["ROUNDS.md", "trays.md", false],
  ["plans/rounds.md", "trays/small.md", false],
  ["references/2024-01-31-rounds.md", "trays.md", false],
  ["__benchmarks__/rounds.md", "trays.md", false],
])("%s beside the used page %s is forgotten: %s", async (page, used, isForgotten) => {
  const files = {
    ...at(CLAUDE, `Read ${used}.`),
    [`${CLAUDE}/${used}`]: "A\n",
    [`${CLAUDE}/${page}`]: "B\n",
  };
  expect(await faultsIn(files)).toEqual(isForgotten ? ["warning unmentioned-file"] : []);
});

test("a script may work out a page's name", async () => {
  const files = { ...at(CLAUDE, "Run `sh label.sh`."), [`${CLAUDE}/templates/slip.blue.md`]: "B\n" };
  const running = (line: string) => faultsIn({ ...files, [`${CLAUDE}/label.sh`]: line });
  expect(await running('cat "$DIR/slip.$1.md"')).toEqual([]);
  expect(await running("date")).toEqual(["warning unmentioned-file"]);
});

test.each<Case>([
  [
    "a repository that is one skill may hold another",
    { ...at(".", "Sort."), ".gitignore": "", "docs/SKILL.md": skillText("docs") },
    [],
  ],
  ["Codex keeps its own skills in a dot folder", at(".codex/skills/.system/example", "Sort."), []],
  ["but finds no others there", at(".codex/skills/.mine/example", "Sort."), ["error skill-location"]],
  ["a program's assets are not named for their skill", at("sorter/assets", "Sort."), []],
  ["but a folder among skills is", at("skills/assets", "Sort."), ["warning name-mismatch"]],
  ["a prefix on a name is one mistake", headed(CLAUDE, "name: post:example", WHEN), ["warning name-format"]],
])("%s", async (_, files, expected) => {
  expect(await faultsIn(files)).toEqual(expected);
});

test("a stray SKILL.md in the skills folder hides no misnamed skill", async () => {
  const files = { "skills/SKILL.md": skillText("skills"), "skills/trays/skill.md": skillText("trays") };
  expect(await faultsIn(files)).toContain("error entry-file");
});

test("a fault in a skill inside another is reported once", async () => {
  const files = {
    ...at(CLAUDE, "Pick one from `extras/`."),
    [`${CLAUDE}/extras/trays/SKILL.md`]: skillText("trays", "Run `sh sort.sh`."),
    [`${CLAUDE}/extras/trays/sort.sh`]: "ls\r\n",
  };
  expect(await faultsIn(files)).toEqual(["warning script-line-endings"]);
});

test("a link that gives a skill a second folder is no mismatch", async () => {
  expect(await faultsIn(at(".agents/skills/example", "Sort."), { ".agents/skills/post": "example" })).toEqual(
    [],
  );
});

test("the hook too knows a repository that is one skill from its project's pages", async () => {
  const project = createProject({ ...at(".", "Sort."), "docs/plan.md": "See [the van](van.md).\n" });
  project.git("add", ".");
  const { summary } = await (await open(project)).check({ staged: true });
  expect(summary).toMatchObject({ skills: 1, errors: 0, warnings: 0 });
});

test.each<Case>([
  ["a form", at(`${CLAUDE}/assets/example`, "[TODO: the steps]"), []],
  ["another skill", at(`${CLAUDE}/more/example`, "See [the van](van.md)."), ["error broken-reference"]],
])("the gaps of %s inside a skill", async (_, files, expected) => {
  const found = await faultsIn({ ...at(CLAUDE, "Pick from `assets/` or `more/`."), ...files });
  expect(found.filter((each) => /placeholder|broken-reference/.test(each))).toEqual(expected);
});
