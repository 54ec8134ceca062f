import { expect, test } from "vitest";
import { skillText } from "../../support/lint.js";
import { type Case, CLAUDE, faultsIn, headed, NAME, WHAT, WHEN } from "./support.js";

test.each<Case>([
  [
    "a row of keywords is a trigger",
    headed(CLAUDE, NAME, 'description: "Sorts the post. Items: letter, card, parcel, tube, sack."'),
    [],
  ],
  [
    "a skill that a subagent preloads needs none",
    {
      ...headed(CLAUDE, NAME, WHAT),
      ".claude/agents/sorter.md": `---\nname: sorter\n${WHEN}\nskills:\n  - example\n---\nSort.\n`,
    },
    [],
  ],
  [
    "one that it only mentions does",
    {
      ...headed(CLAUDE, NAME, WHAT),
      ".claude/agents/sorter.md": `---\nname: sorter\n${WHEN}\n---\nskills: example\n`,
    },
    ["warning missing-trigger"],
  ],
  [
    "a subagent may give a skill's path",
    {
      ...headed(CLAUDE, NAME, WHAT),
      ".claude/agents/sorter.md": skillText("sorter", `Read ${CLAUDE}/SKILL.md.`),
    },
    [],
  ],
  [
    "a retired skill is not to be chosen",
    headed(CLAUDE, NAME, "description: DEPRECATED. Replaced by mail."),
    [],
  ],
  [
    "but one may be about what is retired",
    headed(CLAUDE, NAME, "description: Deprecated forms and their successors."),
    ["warning missing-trigger"],
  ],
  ["a trouble is an occasion", headed(CLAUDE, NAME, "description: Mends the failing builds."), []],
  ["a limit is an occasion too", headed(CLAUDE, NAME, "description: Sorts the post. Not for parcels."), []],
])("%s", async (_, files, expected) => {
  expect(await faultsIn(files)).toEqual(expected);
});
