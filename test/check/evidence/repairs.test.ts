import { expect, test } from "vitest";
import { open } from "../../support/api.js";
import { skillText } from "../../support/lint.js";
import { createProject } from "../../support/project.js";
import { CLAUDE, headed, NAME, SHARED, WHEN } from "./support.js";

test("an emoji that JSON split in two is named as the cause, and repaired", async () => {
  const project = createProject(headed(SHARED, NAME, WHEN, 'metadata: { "icon": "\\ud83c\\udf31" }'));
  const faults = async () =>
    (await (await open(project)).check()).findings.filter(({ severity }) => severity !== "info");
  expect(await faults()).toMatchObject([
    { severity: "error", message: expect.stringContaining("two \\u escapes") },
  ]);
  project.run(["audit", "skills", "--fix"]);
  expect(project.read(`${SHARED}/SKILL.md`)).toContain('metadata: { "icon": "🌱" }');
  expect(await faults()).toEqual([]);
});

test("frontmatter in a long fence is not called missing", async () => {
  const project = createProject({
    [`${CLAUDE}/SKILL.md`]: `\`\`\`\`skill\n${skillText("example", "Sort.")}\n\`\`\`\`\n`,
  });
  const { findings } = await (await open(project)).check();
  expect(findings.filter(({ rule }) => /^frontmatter|fence$/.test(rule))).toMatchObject([
    { rule: "frontmatter-block", message: expect.stringContaining("is in a code fence") },
  ]);
});

test("--fix leaves a fence that it could only half remove", () => {
  const wrapped = `\`\`\`\`markdown\n${skillText("example", "Sort.")}\n\`\`\`\`\nAnything else?\n`;
  const project = createProject({ [`${CLAUDE}/SKILL.md`]: wrapped });
  project.run(["audit", "skills", "--fix"]);
  expect(project.read(`${CLAUDE}/SKILL.md`)).toBe(wrapped);
});
