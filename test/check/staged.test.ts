import fs from "node:fs";
import glob from "fast-glob";
import { expect, test } from "vitest";
import { skillText } from "../support/lint.js";
import { createProject, type Project } from "../support/project.js";

const SKILL = ".claude/skills/x/SKILL.md";

function committed(files: Record<string, string>) {
  const project = createProject(files);
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message", "Start");
  return project;
}

function errors(project: Project, options = {}) {
  const result = project.run(["check", "--staged", "--json"], options);
  const found = result.json().findings.filter(({ severity }) => severity === "error");
  expect(result.status).toBe(found.length > 0 ? 1 : 0);
  return found.map(({ rule, path }) => `${rule} ${path}`);
}

test("with nothing to check it passes", () => {
  const project = createProject({ "a.txt": "a" });
  project.git("add", "--all");
  expect([project.run(["check"]).status, project.run(["check", "--staged"]).status]).toEqual([0, 0]);
  expect(createProject({}, { git: false }).run(["check", "--staged"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not a git repository"),
  });
});

test("check runs the audit, parity and goal lint together", () => {
  const project = createProject({
    [SKILL]: skillText("x", "TODO\n"),
    ".agents/skills/x/SKILL.md": skillText("x"),
    "goals/prompts.md": "/goal Make it better.\n",
    "goals/README.md": "Our goals for the year.\n",
  });
  const { findings } = project.run(["check", "--json"]).json();
  expect(findings.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(["placeholder", "copy-differs", "goal-evidence"]),
  );
  expect(findings.map(({ path }) => path)).not.toContain("goals/README.md");
});

test("on a first commit, with spaces and other scripts in paths, from a subfolder, it writes nothing", () => {
  const project = createProject({ "skills/发布 é/SKILL.md": skillText("x", "See [it](<my notes.md>).\n") });
  project.git("add", "--all");
  project.write({ "skills/发布 é/my notes.md": "Not staged." });
  project.git("add", "--intent-to-add", ".");
  const state = () =>
    glob
      .sync("**", { cwd: project.root, dot: true, stats: true })
      .map(({ path, stats }) => `${path} ${stats.mtimeMs}`)
      .sort();
  const before = state();
  expect(errors(project, { cwd: "skills" })).toEqual(["broken-reference 发布 é/SKILL.md"]);
  expect(state()).toEqual(before);
});

test("only touched skills are judged, and a deleted or changed reference touches its skill", () => {
  const project = committed({
    "skills/old/SKILL.md": "broken",
    [SKILL]: skillText("x", "Read [it](r.md).\n"),
    ".claude/skills/x/r.md": "Fine.",
  });
  project.write({ ".claude/skills/x/r.md": "TBD" });
  expect(errors(project)).toEqual([]);
  project.git("add", "--all");
  expect(errors(project)).toEqual(["placeholder .claude/skills/x/r.md"]);
  project.git("rm", "--quiet", "--cached", ".claude/skills/x/r.md");
  expect(errors(project)).toEqual([`broken-reference ${SKILL}`]);
  project.git("rm", "--quiet", "--cached", SKILL);
  expect(errors(project)).toEqual([]);
});

test("a copy left out of the commit is drift, unless git ignores it", () => {
  const project = createProject({ "pack/x/SKILL.md": skillText("x"), ".gitignore": ".github/\n" });
  project.run(["install", "--from", "pack"]);
  project.git("add", ".claude", "goat-flow.lock.json");
  expect(errors(project)).toEqual(["copy-missing .agents/skills/x/SKILL.md"]);
  project.git("add", "--all");
  expect(errors(project)).toEqual([]);

  project.git("commit", "--quiet", "--message", "Start");
  for (const folder of [".claude", ".agents"])
    fs.appendFileSync(project.at(`${folder}/skills/x/SKILL.md`), "More.\n");
  project.git("add", ".claude");
  expect(errors(project)).toEqual([`copy-differs ${SKILL}`]);
});

test("the config and the executable bit come from the index too", () => {
  const project = createProject({
    [SKILL]: skillText("x", "Run `./run.sh` now.\n"),
    ".claude/skills/x/run.sh": "#!/bin/sh\n",
    "goat-flow.config.yaml": "rules: {script-not-executable: error}",
  });
  project.git("add", "--all");
  project.write({ "goat-flow.config.yaml": "" });
  expect(errors(project)).toEqual([`script-not-executable ${SKILL}`]);
  project.git("update-index", "--chmod=+x", ".claude/skills/x/run.sh");
  expect(errors(project)).toEqual([]);
});

test("a new skill is held against the names already there", () => {
  const project = committed({ ".agents/skills/x/SKILL.md": skillText("x") });
  project.write({ ".agents/skills/x.bak/SKILL.md": skillText("x") });
  project.git("add", "--all");
  expect(errors(project)).toEqual(["duplicate-name .agents/skills/x.bak/SKILL.md"]);
});

test.skipIf(process.platform === "win32")("a skill is touched through its link", () => {
  const project = committed({ "tools/x/SKILL.md": skillText("x"), ".claude/skills/.keep": "" });
  fs.symlinkSync("../../tools/x", project.at(".claude/skills/x"));
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message", "Link");
  project.write({ "tools/x/SKILL.md": skillText("x", "TODO\n") });
  project.git("add", "--all");
  expect(errors(project)).toEqual([`placeholder ${SKILL}`]);
});
