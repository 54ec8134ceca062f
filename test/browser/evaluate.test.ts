import { expect, test } from "vitest";
import { skillText } from "../support/lint.js";
import { createProject } from "../support/project.js";
import { eventually, expectUsable, textOf, visit } from "./support.js";

test("the score and the tips follow the typing, and the draft outlasts a reload", async () => {
  const project = createProject();
  const { page, link, button, card } = await visit(project);
  await link("Evaluate").click();
  await button("Start from an example").waitFor();
  await expectUsable(page);
  const draft = page.getByLabel("Draft");
  async function expectScoreOfEvaluate() {
    const { skills, tips } = project
      .run(["evaluate", "-", "--json"], { input: await draft.inputValue() })
      .json();
    await textOf(page.locator(".ring")).toBe(String(skills[0].score));
    await textOf(card("Tips").getByRole("listitem").first()).toContain(tips[0].tip);
  }
  await button("Start from an example").click();
  await expectScoreOfEvaluate();
  await draft.press("ControlOrMeta+End");
  await draft.pressSequentially("4. TODO: more.");
  await textOf(card("Findings").locator(".marked")).toBe("4. TODO: more.");
  await expectScoreOfEvaluate();
  await expectUsable(page);

  await page.reload();
  await button("Go to line").click();
  expect(await draft.evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd))).toBe(
    "4. TODO: more.",
  );
  expect(project.git("status", "--porcelain", "--ignored")).toBe("");
});

test("an upload is judged as it was saved, can be undone, and has a limit", async () => {
  const { page, link, button, card } = await visit(createProject());
  const upload = (name: string, buffer: Buffer) =>
    page.locator("[type=file]").setInputFiles({ name, mimeType: "text/markdown", buffer });
  await link("Evaluate").click();
  const draft = page.getByLabel("Draft");
  await draft.fill("Words of my own.");
  await upload("SKILL.md", Buffer.from(skillText("uploaded").replaceAll("\n", "\r\n")));
  await textOf(page.locator(".hero h2")).toBe("uploaded");
  await upload("SKILL.md", Buffer.from(`\ufeff${skillText("x")}`, "utf16le"));
  await textOf(card("Findings")).toContain("UTF-16");
  await upload("big.md", Buffer.alloc(600_000, "a"));
  await textOf(page.getByRole("alert")).toContain("big.md is larger than the limit of 512 KB.");
  await button("Undo the upload").click();
  await eventually(() => draft.inputValue()).toBe("Words of my own.");

  await draft.fill("Some words. ".repeat(50_000));
  await textOf(page.getByRole("alert")).toContain("This text is larger than the limit of 512 KB.");
});
