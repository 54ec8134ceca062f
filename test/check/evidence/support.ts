import fs from "node:fs";
import { open } from "../../support/api.js";
import { skillText } from "../../support/lint.js";
import { createProject } from "../../support/project.js";

export const CLAUDE = ".claude/skills/example";
export const SHARED = ".agents/skills/example";
export const LOOSE = "skills/example";
export const at = (folder: string, body: string) => ({ [`${folder}/SKILL.md`]: skillText("example", body) });
export const headed = (folder: string, ...lines: string[]) => ({
  [`${folder}/SKILL.md`]: `---\n${lines.join("\n")}\n---\nSort the post.\n`,
});
export const NAME = "name: example";
export const WHEN = "description: Use when post comes.";
export const WHAT = "description: Sorts the post.";
export const block = (language: string, text: string) => `\`\`\`${language}\n${text}\n\`\`\``;

/** A title, a project's files, and the errors and warnings that they get. */
export type Case = [string, Record<string, string>, string[]];

export async function faultsIn(files: Record<string, string>, links: Record<string, string> = {}) {
  const project = createProject(files);
  for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, project.at(link));
  project.git("add", ".");
  const { findings } = await (await open(project)).check();
  return findings
    .filter(({ severity }) => severity !== "info")
    .map(({ severity, rule }) => `${severity} ${rule}`)
    .sort();
}
