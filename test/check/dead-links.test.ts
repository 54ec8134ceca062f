import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { skillText } from "../support/lint.js";
import { createProject, type Files, type Project } from "../support/project.js";

const LINK = ".claude/skills/tidy";
const CALLS = [["check"], ["check", "--staged"], ["audit", "skills"]];

function linked(links: Record<string, string>, files: Files = {}, options = { git: true }) {
  const project = createProject(files, options);
  for (const [link, target] of Object.entries(links)) {
    fs.mkdirSync(path.dirname(project.at(link)), { recursive: true });
    fs.symlinkSync(target, project.at(link));
  }
  if (options.git) project.git("add", "--all");
  return project;
}

function told(project: Project, call: string[]) {
  const { findings, skills = [], passedBy = [] } = project.run([...call, "--json"]).json();
  return [
    ...[...findings, ...skills.flatMap((skill) => skill.findings)]
      .filter(({ rule }) => rule === "unreadable-file")
      .map(({ severity, path: file }) => `${severity} ${file}`),
    ...passedBy.map(({ reason, path: file }) => `${reason} ${file}`),
  ];
}

function expectEverywhere(project: Project, expected: string[]) {
  for (const call of CALLS) expect(told(project, call), call.join(" ")).toEqual(expected);
}

describe.skipIf(process.platform === "win32")("a link that leads nowhere", () => {
  test.each([
    [LINK, "../../pack/tidy"],
    [LINK, "tidy"],
    [".agents/skills", "../pack"],
    ["web/.claude/skills/tidy", "../../pack/tidy"],
    [".claude/agents/sorter.md", "../../pack/sorter.md"],
    [".claude/commands", "../pack"],
    [".gemini/commands/ship.toml", "../../pack/ship.toml"],
  ])("is a warning at %s, to %s", (link, target) => {
    expectEverywhere(linked({ [link]: target }), [`warning ${link}`]);
  });

  test("is nothing where no host would load it", () => {
    const links = [".claude/skills/README.md", "docs/agents/a.md", "test/fixtures/app/.claude/skills/a"];
    const project = linked(Object.fromEntries(links.map((link) => [link, "gone"])), {
      "skills/x/SKILL.md": skillText("x"),
    });
    expectEverywhere(project, []);
  });

  test.each([
    ["../../built/tidy", "git-ignored"],
    ["../../node_modules/pack/tidy", "git-ignored"],
    ["../../vendor/tidy", "other-repository"],
    ["../../../beside/tidy", "other-repository"],
    ["/opt/goat-flow-absent/tidy", "other-repository"],
  ])("to %s may work for its owner", (target, reason) => {
    const project = linked(
      { [LINK]: target, ".claude/agents/sorter.md": `${target}.md` },
      { ".gitignore": "built/\n" },
    );
    fs.mkdirSync(project.at("vendor"));
    project.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},vendor`);
    expectEverywhere(project, ["info .claude/agents/sorter.md", `${reason} ${LINK}`]);
  });

  test.each([
    ["../../../pack/tidy/SKILL.md", "error"],
    ["../../../built/tidy/SKILL.md", "info"],
    ["/opt/goat-flow-absent/tidy/SKILL.md", "info"],
  ])("needs the same proof in place of a SKILL.md, to %s", (target, outcome) => {
    const project = linked({ [`${LINK}/SKILL.md`]: target }, { ".gitignore": "built/\n" });
    expectEverywhere(project, [`${outcome} ${LINK}/SKILL.md`]);
  });

  test("is advice where no git can say what is ignored", () => {
    const project = linked({ [LINK]: "../../built/tidy" }, { ".gitignore": "built/\n" }, { git: false });
    expect(told(project, ["check"])).toEqual([`info ${LINK}`]);
  });

  test("is one finding with the others into one missing folder", () => {
    const project = linked({ [LINK]: "../../pack/tidy", ".claude/skills/wash": "../../pack/wash" });
    expect(project.run(["check", "--json"]).json().findings).toMatchObject([
      { message: expect.stringContaining("pack is not there"), related: [{ path: ".claude/skills/wash" }] },
    ]);
  });

  test("is reported for the commit that takes its target away, and for no later one", () => {
    const project = linked(
      { [LINK]: "../../pack/tidy", ".claude/commands/ship.md": "../../notes/ship.md" },
      { "pack/tidy/SKILL.md": skillText("tidy"), "notes/ship.md": "Ship it.\n" },
    );
    expectEverywhere(project, []);
    project.git("commit", "--quiet", "--message", "Start");
    project.git("rm", "-r", "pack", "notes");
    expectEverywhere(project, ["warning .claude/commands/ship.md", `warning ${LINK}`]);
    project.git("commit", "--quiet", "--message", "Remove");
    project.write({ ".claude/skills/x/SKILL.md": skillText("x") });
    project.git("add", "--all");
    expect(told(project, ["check", "--staged"])).toEqual([]);
  });
});
