import { expect, test } from "vitest";
import { flagged } from "../../support/lint.js";

test.each([
  ["The form is !`<command>`.", ["1:13"]],
  ["The tool is !`command -v jq`.", []],
  ["To draft a skill, open with its state, such as !`date`.", ["1:48"]],
  ["Name the file after the day, such as !`date`.", []],
  ["To draft a skill, copy one, such as !`ls .claude/skills`.", []],
  ["An example of what one might type:\n\n> Day: !`date`", ["3:8"]],
  ["For example, you could type !`date` there.", ["1:29"]],
  ["Examples of our subjects:\n\n> !`git log -3`", []],
  ["**Wrong:**\n\n```\n!`date`\n```", ["4:1"]],
  ["Don't write it so:\n\n```\n!`date`\n```", ["4:1"]],
  ["Do not touch these files:\n\n```\n!`git diff --name-only`\n```", []],
])("accidental-command on %j gives %j", (body, places) => {
  expect(flagged("accidental-command", body)).toEqual(places);
});
