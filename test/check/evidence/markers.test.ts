import { expect, test } from "vitest";
import { at, type Case, CLAUDE, faultsIn, headed, NAME } from "./support.js";

const inReference = (text: string) => ({
  ...at(CLAUDE, "Read scales.md."),
  [`${CLAUDE}/scales.md`]: `${text}\n`,
});

test.each<Case>([
  [
    "a prompt has slots for the agent",
    {
      ...at(CLAUDE, "Read base-prompt.md."),
      [`${CLAUDE}/base-prompt.md`]: "[Insert the instructions here]\n",
    },
    [],
  ],
  [
    "a scaffold's description is a blank",
    headed(CLAUDE, NAME, "description: A brief description of what this skill does"),
    ["error placeholder", "warning missing-trigger"],
  ],
  ["a lesson may ask for one", at(CLAUDE, "A brief description of what this skill does"), []],
  ["a marker may be a part of a pattern", at(CLAUDE, "Number it `POST-XXX`.\n\n- XXX: the count"), []],
  ["an invisible character may be shown", at(CLAUDE, "Strip each zero-width space (`\u200b`)."), []],
  [
    "a description may show a marker as code",
    headed(CLAUDE, NAME, "description: Use when paying down a `TODO(post):` note."),
    [],
  ],
  [
    "but code before it excuses none",
    headed(CLAUDE, NAME, 'description: "Use when `sort` fails. TODO: describe `post`."'),
    ["error placeholder"],
  ],
  [
    "a note after a sentence is a gap",
    at(CLAUDE, "Revert it. TBD: steps for the scales."),
    ["error placeholder"],
  ],
  [
    "a marker may label the file that is named for it",
    at(CLAUDE, "### 3. TODO: `todo.md`\n\nList the tasks."),
    [],
  ],
  [
    "a reference may hold the notes of the code that it documents",
    inReference("It weighs letters. TODO(#412): add support for parcels."),
    [],
  ],
  [
    "but not one on a part of the skill",
    inReference("It weighs letters. TODO(#412): write the steps."),
    ["error placeholder"],
  ],
  [
    "a step cannot be left to be determined",
    at(CLAUDE, "## Steps\n\n1. Weigh it.\n2. TBD"),
    ["error placeholder"],
  ],
  ["a date can", at(CLAUDE, "## Collections\n\n1. Monday\n2. TBD"), []],
  ["a template's list has slots", at(CLAUDE, "Rellena la plantilla:\n\n- Peso: [TODO: en gramos]"), []],
  ["any other has gaps", at(CLAUDE, "Keep to these:\n\n- Weight: [TODO: the limit]"), ["error placeholder"]],
  ["a marker with an owner may be the subject", at(CLAUDE, "TODO(name): is how a note starts."), []],
  ["as may one before a particle", at(CLAUDE, "TODO: と書いた行を探す。"), []],
  [
    "a template has slots under its inner headings",
    at(CLAUDE, "## Report template\n\n### Losses\n\n[TODO: what was lost]"),
    [],
  ],
  [
    "but not in the section after it",
    at(CLAUDE, "## Report template\n\nBe brief.\n\n## Losses\n\n[TODO: what to do]"),
    ["error placeholder"],
  ],
  ["a marker may be what the agent is to write", at(CLAUDE, "Flag a doubt with [TODO: ask] and go on."), []],
  ["French has a space before the colon", at(CLAUDE, "TODO : écrire la suite."), ["error placeholder"]],
  [
    "a scaffold asks about the skill itself",
    at(CLAUDE, "[Describe what this skill is for]"),
    ["error placeholder"],
  ],
  ["a lesson may show such a blank", at(CLAUDE, "Start it with [describe what this skill does]."), []],
  [
    "a section on templates is none",
    at(CLAUDE, "## Template rendering\n\n[TODO: say how]"),
    ["error placeholder"],
  ],
])("%s", async (_, files, expected) => {
  expect(await faultsIn(files)).toEqual(expected);
});

test.each([
  "**TBD** - The van could one day take the heavy parcels too. That waits for the new depot.",
  "## TBD: Night post\n\nOnly letters go at night for now.",
  "TODO, FIXME: both hold up a label.",
  "Flag a jam with a comment such as // TODO: tray stuck.",
  "Bad hand-over note:\n\n> TODO: the rest",
  "The slip has these sections:\n\n### Sender\n\n[Insert a name]\n\n### Weight\n\n[Insert the grams]",
  "Fülle die Vorlage aus:\n\n**Absender:** [TODO: Name]",
  "TODO notes need an owner",
  "- **[TODO: ...]** - for a weight that is unknown",
  "<!-- TODO(#12): lift the limit once the new van is here -->",
])("nothing is left to fill in %j", async (body) => {
  expect(await faultsIn(at(CLAUDE, `Sort the post.\n\n${body}`))).toEqual([]);
});

test.each([
  "**TBD** - which van",
  "## TBD: Night post\n\n## Day post\n\nSort it.",
  "Before you sort:\n\n> TODO: list the trays",
  "It has these sections:\n\n## Sort\n\nBy hand.\n\n## Weigh\n\n[TODO: the steps]",
  "TBD: get it from the depot. Ask the clerk.",
  "Use this template:\n\n[TODO: the steps]",
  "TODO 补充称重的说明。",
  "## Weigh\n\n[TODO: ...]",
  "## Weigh\n\n<!-- TODO(#12): how -->",
])("something is left to fill in %j", async (body) => {
  expect(await faultsIn(at(CLAUDE, `Sort the post.\n\n${body}`))).toEqual(["error placeholder"]);
});

test("a reference page may say that a fact is not settled, but not its own steps", async () => {
  expect(await faultsIn(inReference("The night round is TBD."))).toEqual([]);
  expect(await faultsIn(inReference("The steps are TBD."))).toEqual(["error placeholder"]);
});
