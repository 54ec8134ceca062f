import { expect, test } from "vitest";
import { createProject } from "../support/project.js";
import { installed, PACK, repository, skill } from "./support.js";

const commandsIn = (text: string) => text.match(/goat-flow (un)?install.*/g);

test("the ways out keep the project, the source, the selection and earlier choices", () => {
  const project = createProject({
    ...PACK,
    "my app/.claude/skills/alpha/SKILL.md": "Mine.\n",
    "my app/.claude/skills/alpha/references/guide.md": "Mine.\n",
  });
  const [entry, guide] = ["SKILL.md", "references/guide.md"].map(
    (file) => `my app/.claude/skills/alpha/${file}`,
  );
  const { stdout } = project.run([
    "install",
    "my app",
    "--from",
    "pack",
    "--agent",
    "claude",
    "--skill",
    "alpha",
    "--keep",
    guide,
  ]);
  const same = "'my app' --from pack --agent claude --skill alpha";
  expect(commandsIn(stdout)).toEqual([
    `goat-flow install ${same} --keep '${guide}' '${entry}'`,
    "goat-flow uninstall 'my app' --agent claude --skill alpha",
    `goat-flow install ${same} --force '${entry}' --keep '${guide}'`,
  ]);
});

test("taking the pack's side of many conflicts leaves the edits that are none", () => {
  const project = installed(
    { "pack/alpha/notes.md": "Notes.\n", "pack/alpha/other.md": "Other.\n" },
    "--agent",
    "claude,codex",
  );
  for (const folder of ["pack", ".claude/skills", ".agents/skills"])
    project.write({ [`${folder}/alpha/notes.md`]: folder, [`${folder}/alpha/other.md`]: folder });
  project.write({ ".claude/skills/alpha/references/guide.md": "Mine.\n" });
  const take = commandsIn(project.run(["install"]).stdout).find((each) => each.includes("--force"));
  expect(project.run(take.split(" ").slice(1)).status).toBe(0);
  expect(project.read(".claude/skills/alpha/references/guide.md")).toBe("Mine.\n");
});

test("the way to clear a shared folder is for the same skill, in the same place", () => {
  const project = createProject(PACK);
  const options = { env: { PATH: "" } };
  project.run(["install", "--global", "--from", "pack", "--agent", "codex,gemini"], options);
  const { stderr } = project.run(["uninstall", "--global", "--agent", "codex", "--skill", "beta"], options);
  expect(commandsIn(stderr)).toEqual(["goat-flow uninstall --global --agent gemini --skill beta"]);
});

test("the way to add a skill keeps its source's ref", () => {
  const source = repository({ "alpha/SKILL.md": skill("alpha"), "beta/SKILL.md": skill("beta") });
  const project = createProject();
  const from = `${source.url}#main`;
  project.run(["install", "--from", from, "--skill", "alpha"]);
  expect(commandsIn(project.run(["install", "--from", from]).stderr)).toEqual([
    `goat-flow install --from ${from} --skill beta`,
  ]);
});

test("the ways that keep an edit come before the one that replaces it", () => {
  const guide = ".claude/skills/alpha/references/guide.md";
  const project = installed({}, "--agent", "claude");
  project.write({ [guide]: "Mine.\n", "pack/alpha/references/guide.md": "Theirs.\n" });
  expect(commandsIn(project.run(["install"]).stdout)).toEqual([
    "goat-flow install --merge",
    `goat-flow install --keep ${guide}`,
    "goat-flow uninstall --skill alpha",
    `goat-flow install --force ${guide}`,
  ]);
});
