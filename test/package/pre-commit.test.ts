import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { skillText } from "../support/lint.js";
import { freshClone, userEnvironment } from "../support/npm.js";
import { createProject, scratchFolder } from "../support/project.js";

test("the pre-commit framework installs the hook from this repository, and it judges the index", () => {
  const clone = freshClone();
  const hooks = [{ id: "goat-flow", language_version: "system" }];
  const config = { repos: [{ repo: clone.root, rev: clone.git("rev-parse", "HEAD").trim(), hooks }] };
  const skill = ".claude/skills/x/SKILL.md";
  const project = createProject({
    ".pre-commit-config.yaml": JSON.stringify(config),
    [skill]: skillText("x", "TODO\n"),
  });
  const env = { ...userEnvironment, PRE_COMMIT_HOME: scratchFolder() };
  const run = () => spawnSync("pre-commit", ["run"], { cwd: project.root, env, encoding: "utf8" });

  project.git("add", "--all");
  expect(run()).toMatchObject({ status: 1, stdout: expect.stringContaining("placeholder") });
  project.write({ [skill]: skillText("x") });
  project.git("add", "--all");
  expect(run()).toMatchObject({ status: 0, stdout: expect.stringContaining("Passed") });
});
