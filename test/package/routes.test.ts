import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { freshClone, npm } from "../support/npm.js";
import { createProject, type Project, scratchFolder } from "../support/project.js";

const emptyProject = () =>
  createProject({ "package.json": '{ "private": true }', ".gitignore": "node_modules\n" });

function runFrom(modules: string, project: Project, ...args: string[]) {
  const cli = path.join(modules, "goat-flow", "dist", "goat-flow.js");
  return execFileSync(process.execPath, [cli, ...args], {
    cwd: project.root,
    env: project.env,
    encoding: "utf8",
  });
}

function expectMainJob(modules: string, project: Project) {
  runFrom(modules, project, "install");
  runFrom(modules, project, "parity", "--frozen");
  const { skills } = JSON.parse(
    runFrom(modules, project, "audit", "skills", "--strict", "--min-score", "90", "--json"),
  );
  expect(skills.map(({ name }) => name)).toEqual(expect.arrayContaining(["goat", "goat-debug"]));
  return skills;
}

test("the tarball does the main job, with either parser, and keeps a committed edit", () => {
  const clone = freshClone();
  const tarball = clone.at(npm(clone.root, "pack", "--silent").trim().split("\n").at(-1));
  const project = emptyProject();
  npm(project.root, "install", "--save-dev", tarball);
  const modules = project.at("node_modules");
  const skills = expectMainJob(modules, project);
  expect(npm(project.root, "exec", "--no", "--", "goat-flow", "explain", "placeholder")).toContain(
    "# placeholder",
  );

  fs.rmSync(path.join(modules, "satteri"), { recursive: true });
  expect(expectMainJob(modules, project)).toEqual(skills);

  const edited = ".claude/skills/goat/SKILL.md";
  fs.appendFileSync(project.at(edited), "\nOur own rule.\n");
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message", "Skills");
  const colleague = createProject({}, { git: false });
  colleague.git("clone", "--quiet", project.root, ".");
  runFrom(modules, colleague, "install");
  expect(colleague.read(edited)).toBe(project.read(edited));
  expect(colleague.git("status", "--porcelain")).toBe("");
});

test("npm install from a git URL", () => {
  const project = emptyProject();
  npm(project.root, "install", "--save-dev", freshClone().url);
  expectMainJob(project.at("node_modules"), project);
});

test("npm install -g from a git URL", () => {
  const prefix = scratchFolder();
  npm(prefix, "install", "--global", "--prefix", prefix, freshClone().url);
  expectMainJob(npm(prefix, "root", "--global", "--prefix", prefix).trim(), createProject());
});

test("npx from a git URL", () => {
  const project = createProject();
  npm(project.root, "exec", "--yes", "--", freshClone().url, "install");
  expect(project.exists(".claude/skills/goat/SKILL.md")).toBe(true);
});
