import fs from "node:fs";
import { expect, test } from "vitest";
import { skillText } from "../support/lint.js";
import { createProject } from "../support/project.js";

const crlf = (text: string) => text.replaceAll("\n", "\r\n");

test("every identical copy is repaired, all other bytes stay, and a second run changes nothing", () => {
  const broken = `\ufeff${crlf(skillText("x", "😀 See [it](References/Guide.md#a) and `references/GUIDE.md`.  \n").replace("Use when", "Use when:"))}`;
  const guide = "\ufeff# A\r\n\r\nBack to [forms](../FORMS.md).\n";
  const copy = (folder: string) => ({
    [`${folder}/skill.md`]: broken,
    [`${folder}/references/guide.md`]: guide,
    [`${folder}/forms.md`]: "Forms.",
  });
  const project = createProject({ ...copy(".claude/skills/x"), ...copy(".agents/skills/x") });

  expect(project.run(["audit", "skills", ".claude/skills/x/skill.md", "--fix", "--strict"]).status).toBe(0);
  const description = "Writes the release notes. Use when: a version is about to be tagged.";
  for (const folder of [".claude/skills/x", ".agents/skills/x"]) {
    expect(fs.readdirSync(project.at(folder))).toContain("SKILL.md");
    expect(project.read(`${folder}/SKILL.md`).replace(/['"]/g, "")).toBe(
      crlf(
        `---\nname: x\ndescription: ${description}\n---\n😀 See [it](references/guide.md#a) and \`references/guide.md\`.  \n`,
      ),
    );
    expect(project.read(`${folder}/references/guide.md`)).toBe(guide.replace("FORMS", "forms"));
  }
  expect(project.run(["audit", "--fix", "--strict"])).toMatchObject({ status: 0, stderr: "" });
});

test("it writes no prose, and leaves what is suppressed or ignored", () => {
  const files = {
    "skills/a/SKILL.md": "---\nname: a\n---\nTODO\n",
    "skills/b/SKILL.md": skillText("b", "[x](R.md) <!-- goat-flow-disable-line -->\n"),
    "skills/b/r.md": "R.",
    "skills/c/SKILL.md": `\ufeff${skillText("c")}`,
    "goat-flow.config.yaml": "ignore: skills/c\n",
  };
  const project = createProject(files);
  expect(project.run(["audit", "--fix"])).toMatchObject({ status: 1, stderr: "" });
  for (const [file, text] of Object.entries(files)) expect(project.read(file)).toBe(text);
});

test.skipIf(process.platform === "win32")("a linked folder stays a link", () => {
  const project = createProject({
    ".agents/skills/x/skill.md": `\ufeff${skillText("x")}`,
    ".claude/skills/.keep": "",
  });
  fs.symlinkSync("../../.agents/skills/x", project.at(".claude/skills/x"));
  expect(project.run(["audit", "--fix"]).status).toBe(0);
  expect(fs.lstatSync(project.at(".claude/skills/x")).isSymbolicLink()).toBe(true);
  expect(project.read(".claude/skills/x/SKILL.md")).toBe(skillText("x"));
});
