import { expect, test } from "vitest";
import { skillText } from "../../support/lint.js";
import { at, type Case, CLAUDE, faultsIn, WHEN } from "./support.js";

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
