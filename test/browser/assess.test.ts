import { expect, test } from "vitest";
import { addProgram, isRunnerAlive, RUNS, replyOf, VERDICT } from "../support/dashboard.js";
import { skillText } from "../support/lint.js";
import { createProject } from "../support/project.js";
import { expectUsable, textOf, textsOf, visit } from "./support.js";

async function assessing(runners: Record<string, string>) {
  const project = createProject({ "skills/notes/SKILL.md": skillText("notes") });
  for (const [name, script] of Object.entries(runners)) addProgram(project, name, script);
  const visited = await visit(project);
  await visited.link("Assess").click();
  await visited.card("Skills").getByRole("link").click();
  return { ...visited, project, panel: visited.card("Assessment") };
}

test("a runner's verdict is rendered as text, and goes stale when the skill changes", async () => {
  const summary = "<b>Clear</b>, <img src=x onerror=alert(1)> and short.";
  const { project, page, panel, button, link } = await assessing({
    claude: RUNS.answers({ ...VERDICT, summary }),
    codex: RUNS.fails,
  });
  await textsOf(button("Assess in")).toEqual(["Assess in Claude Code", "Assess in Codex"]);
  await button("Assess in Codex").click();
  await textOf(panel.getByRole("alert")).toContain("Please sign in");
  await button("Assess in Claude Code").click();
  await textOf(panel.locator(".summary")).toBe(summary);
  await textsOf(panel.locator(".dimensions header")).toEqual([
    "Clarity4/5",
    "Examples2/5",
    "Focus5/5",
    "Coherence4/5",
  ]);
  await textOf(panel).toMatch(
    /reviseBy Claude Code.*These words are not in the skill.*Show one finished note/,
  );

  project.write({ "skills/notes/SKILL.md": skillText("notes", "Other words.\n") });
  await textOf(panel).toContain("This verdict is stale.");
  await expectUsable(page);
  await link("Audit").click();
  await textOf(page.locator("td.review")).toBe("revise, stale");
});

test("a run shows its progress, outlasts a reload, and can be cancelled", async () => {
  const { project, page, panel, button } = await assessing({ gemini: RUNS.hangs });
  await button("Assess in Gemini").press("Enter");
  await textOf(panel).toContain("Thinking it over");
  await textOf(page.locator(":focus")).toBe("Cancel");
  await expectUsable(page);
  await page.reload();
  await button("Cancel").click();
  await textOf(panel).toMatch(/Assess in Gemini.*The run is cancelled/);
  expect([isRunnerAlive(project), project.exists(".goat-flow")]).toEqual([false, false]);
});

test("with no runner, the prompt is copied and a reply pasted", async () => {
  const { page, panel, button } = await assessing({});
  await textOf(panel).toContain("No runner is on the PATH.");
  await button("Copy the prompt").click();
  await textOf(panel).toContain("The prompt is copied.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /Summarise the merged.*Coherence/s,
  );

  await button("Paste a reply").click();
  await page.getByLabel("The model's reply").fill("Fine by me.");
  await button("Store the verdict").click();
  await textOf(panel.getByRole("alert")).toContain("no JSON block");
  await page.getByLabel("The model's reply").fill(replyOf(VERDICT));
  await button("Store the verdict").click();
  await textOf(panel).toContain(VERDICT.summary);
});
