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

test.each([
  ["Resolve a jam in the sorter.", []],
  ["Post-round count of the trays.", []],
  ["Prints the labels from an approved list.", []],
  ["House rules for new clerks.", []],
  ["Tells the clerk 'what does it weigh?'", []],
  ["Tray sizes for the sorter skill.", []],
  ["Sorts letters, not parcels.", []],
  ["Notes for letter sorting and parcel inspection.", []],
  ["Tools for scanned documents.", ["warning missing-trigger"]],
  ["Sorts the post for the sorting office.", ["warning missing-trigger"]],
  ["Sorts the pre-paid post for the depot.", ["warning missing-trigger"]],
])("the description %j gets %j", async (description, expected) => {
  expect(await faultsIn(headed(CLAUDE, NAME, `description: ${description}`))).toEqual(expected);
});
