import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { PLUGIN, plugin } from "../lint/companions/support.js";
import { skillText } from "../support/lint.js";
import { createProject, type Files, type Project } from "../support/project.js";

const SKILL = ".claude/skills/x/SKILL.md";
const SCRIPT = ".claude/skills/x/scripts/count.js";
const ROOT = `\${CLAUDE_PLUGIN_ROOT}`;

const subagent = (name: string, body: string) =>
  `---\nname: ${name}\ndescription: Sorts the inbox.\n---\n${body}\n`;

function committed(files: Files) {
  const project = createProject(files);
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message", "Start");
  return project;
}

describe.each([[["--staged"]], [["--since", "HEAD"]]])("check %j", (range) => {
  function faults(project: Project, ...more: string[]) {
    project.git("add", "--all");
    const { findings, failures } = project.run(["check", ...range, "--json", ...more]).json();
    expect(failures).toEqual([]);
    return findings.filter(({ severity }) => severity !== "info").map(({ rule, path }) => `${rule} ${path}`);
  }

  test.each([
    ["a page", "../../../docs/style.md", ["rm", "docs/style.md"]],
    ["a page that is renamed", "../../../docs/style.md", ["mv", "docs/style.md", "docs/tone.md"]],
    ["a folder", "../../../docs", ["mv", "docs", "manual"]],
    ["a name with a space", "../../../docs/house%20rules.md", ["rm", "docs/house rules.md"]],
    ["another skill", "../y/SKILL.md", ["rm", "-r", ".claude/skills/y"]],
  ])("reports the link to %s that the commit takes away", (_, target, command) => {
    const project = committed({
      [SKILL]: skillText("x", `Read [this](${target}) first.\n`),
      ".claude/skills/y/SKILL.md": skillText("y"),
      "docs/style.md": "Be brief.\n",
      "docs/house rules.md": "Be kind.\n",
    });
    project.git(...command);
    expect(faults(project)).toEqual([`broken-reference ${SKILL}`]);
  });

  test("reports the new fault of an untouched skill, and none of its old ones", () => {
    const project = committed({
      "skills/x/SKILL.md": skillText("x", "TODO\n\nRead [a](../common/a.md) and [b](lost.md).\n"),
      "skills/y/SKILL.md": skillText("y", "TODO\n\nOthers keep a common/b.md too.\n"),
      "skills/common/a.md": "One.\n",
      "skills/common/b.md": "Two.\n",
    });
    project.git("rm", "skills/common/b.md");
    expect(faults(project)).toEqual([]);
    project.git("rm", "skills/common/a.md");
    expect(faults(project)).toEqual(["outside-reference skills/x/SKILL.md"]);
    expect(faults(project, "skills/y")).toEqual([]);
  });

  test("a link that was dead before stays an old fault", () => {
    const project = committed({
      [SKILL]: skillText("x", "Read [this](../../../docs/style.md) first.\n"),
      "web/docs/style.md": "Be brief.\n",
    });
    project.git("rm", "web/docs/style.md");
    expect(faults(project)).toEqual([]);
  });

  test("a fault in a file that git ignores is not the commit's", () => {
    const project = committed({
      [SKILL]: skillText("x", "Read [mine](mine.md). The site has docs/style.md.\n"),
      ".claude/skills/x/mine.md": "Read [more](more.md).\n",
      ".gitignore": "mine.md\n",
      "docs/style.md": "Be brief.\n",
    });
    project.git("rm", "docs/style.md");
    expect(faults(project)).toEqual([]);
  });

  test("reports the script that a plugin's command has lost", () => {
    const project = committed({
      [PLUGIN]: plugin(),
      "commands/tidy.md": `Run ${ROOT}/bin/tidy.sh now.\n`,
      "commands/old.md": `Run ${ROOT}/bin/never.sh, and not bin/spare.sh.\n`,
      "bin/tidy.sh": "true\n",
      "bin/spare.sh": "true\n",
    });
    project.git("rm", "bin/spare.sh");
    expect(faults(project)).toEqual([]);
    project.git("rm", "bin/tidy.sh");
    expect(faults(project)).toEqual(["command-file commands/tidy.md"]);
  });

  test("reports a script that a new module type stops, and not at the next change of package.json", () => {
    const project = committed({
      [SKILL]: skillText("x", "Run `node scripts/count.js`.\n"),
      [SCRIPT]: 'const os = require("node:os");\n',
      "package.json": "{}",
    });
    project.write({ "web/package.json": '{"type": "module"}' });
    expect(faults(project)).toEqual([]);
    project.write({ "package.json": '{"type": "module"}' });
    expect(faults(project)).toEqual([`script-module-type ${SCRIPT}`]);
    project.git("commit", "--quiet", "--message", "Use modules");
    project.write({ "package.json": '{"type": "module", "repository": {"type": "git"}}' });
    expect(faults(project)).toEqual([]);
  });

  test("reports the untouched subagent whose name is taken, once", () => {
    const project = committed({
      ".claude/agents/a.md": subagent("sorter", "By date."),
      ".claude/agents/old.md": "---\nname: old\n---\nNo description.\n",
    });
    project.write({ ".claude/agents/b.md": subagent("filer", "By sender.") });
    expect(faults(project)).toEqual([]);
    project.write({ ".claude/agents/b.md": subagent("sorter", "By sender.") });
    expect(faults(project)).toEqual(["subagent-file .claude/agents/a.md"]);
    project.git("commit", "--quiet", "--message", "Add one");
    project.write({ ".claude/agents/b.md": subagent("sorter", "By size.") });
    expect(faults(project)).toEqual([]);
  });

  test("reports the untouched skill that a new one of its name shadows", () => {
    const project = committed({ ".gemini/skills/x.bak/SKILL.md": skillText("x", "TODO\n") });
    project.write({ ".gemini/skills/x/SKILL.md": skillText("x") });
    expect(faults(project)).toEqual(["duplicate-name .gemini/skills/x.bak/SKILL.md"]);
  });

  test.skipIf(process.platform === "win32")("follows the links to the skill and to the file", () => {
    const project = createProject({
      "tools/x/SKILL.md": skillText("x", "Read [this](../../../docs/style.md) first.\n"),
      "manual/style.md": "Be brief.\n",
      "manual/tone.md": "Be kind.\n",
      ".claude/skills/.keep": "",
    });
    fs.symlinkSync("../../tools/x", project.at(".claude/skills/x"));
    fs.symlinkSync("manual", project.at("docs"));
    project.git("add", "--all");
    project.git("commit", "--quiet", "--message", "Start");
    project.git("rm", "manual/style.md");
    expect(faults(project)).toEqual([`broken-reference ${SKILL}`]);
  });
});

test("a deletion among many skills starts git a few times, not for each skill", () => {
  const names = Array.from({ length: 60 }, (_, index) => `s${index}`);
  const project = committed({
    ...Object.fromEntries(
      names.map((name) => [`.claude/skills/${name}/SKILL.md`, skillText(name, `Do ${name}.\n`)]),
    ),
    [SKILL]: skillText("x", "Read [the style](docs/style.md) and `references/lost.md`.\n"),
    ".claude/skills/x/references/kept.md": "Kept.\n",
    "docs/style.md": "Be brief.\n",
  });
  project.git("rm", "docs/style.md");
  const trace = project.at("../trace");
  project.run(["check", "--staged"], { env: { GIT_TRACE: trace } });
  expect(fs.readFileSync(trace, "utf8").match(/ git cat-file /g)?.length).toBeLessThan(20);
});
