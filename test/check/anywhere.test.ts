import { describe, expect, test } from "vitest";
import { open } from "../support/api.js";
import { runInProcess } from "../support/in-process.js";
import { skillText } from "../support/lint.js";
import { createProject } from "../support/project.js";
import { BROKEN, commitAll, GOOD } from "./support.js";

const at = (folders: string[], text = BROKEN) =>
  Object.fromEntries(folders.map((each) => [`${each}/x/SKILL.md`, text]));
const errorsOf = ({ findings }) =>
  findings
    .filter(({ severity }) => severity === "error")
    .map(({ path }) => path)
    .sort();
const KEPT = ["a/b/c/d/e", "apps/web/.claude/skills", "plugins/p/skills", "plugins/test/skills"];
const FILES = {
  ...at([...KEPT, "build", "node_modules/p/skills", "test/fixtures", ".claude/skills", "env/lib"]),
  "env/pyvenv.cfg": "",
  "docs/skill.md": "# About skills\n",
  ".gitignore": "build\n.claude/skills/x\n",
};

test.each([true, false])("skills are found at any depth, and the rest are named (git: %s)", async (git) => {
  const result = await (await open(createProject(FILES, { git }))).check();
  expect(errorsOf(result)).toEqual(Object.keys(at([".claude/skills", ...KEPT])));
  expect(result.summary).toMatchObject({ skills: 5, passedBy: 2 });
  expect(result.passedBy).toEqual([
    { path: "build/x/SKILL.md", reason: "git-ignored" },
    { path: "test/fixtures/x/SKILL.md", reason: "fixture" },
  ]);
});

test("--staged finds them too, and then only those that a commit touches", async () => {
  const project = createProject(at([...KEPT, "test/fixtures"]));
  const api = await open(project);
  project.git("add", "--all");
  const first = await api.check({ staged: true });
  expect([errorsOf(first), first.summary.passedBy]).toEqual([Object.keys(at(KEPT)), 1]);
  expect(errorsOf(await api.check({ staged: true, paths: ["apps"] }))).toHaveLength(1);
  commitAll(project);
  project.write({ "a/b/c/d/e/x/notes.txt": "x" });
  project.git("add", "--all");
  expect(errorsOf(await api.check({ staged: true }))).toEqual(["a/b/c/d/e/x/SKILL.md"]);
  project.write({ "goat-flow.config.yaml": "agents: [claude]\n" });
  project.git("add", "--all");
  expect(errorsOf(await api.check({ staged: true }))).toEqual(Object.keys(at(KEPT)));
});

test("paths narrow the run, and to name what is passed by is to ask for it", async () => {
  const api = await open(createProject(FILES));
  const under = async (...paths: string[]) => errorsOf(await api.check({ paths }));
  expect(await under("apps", ".gitignore")).toEqual(["apps/web/.claude/skills/x/SKILL.md"]);
  expect(await under("test", "build")).toEqual(["build/x/SKILL.md", "test/fixtures/x/SKILL.md"]);
  expect(await under(".")).toHaveLength(5);
  expect((await api.check({ paths: ["gone"] })).failures).toHaveLength(1);
});

test("the text says what was passed by, also in another repository", async () => {
  const project = createProject(at(["skills", "tests/fixtures", "vendor/kit/skills"], GOOD));
  project.git("init", "--quiet", "vendor/kit");
  const { stdout } = await runInProcess(project.root, ["check"]);
  expect(stdout).toContain("in another repository: vendor/kit/skills/x/SKILL.md");
  expect(stdout).toContain("2 skills passed by");
});

test("a template is passed by, and a skill that is named for one is not", async () => {
  const api = await open(
    createProject({
      "src/templates/skill/SKILL.md": skillText("{{name}}"),
      "skills/_template/SKILL.md": skillText("my-skill", "TODO: write the steps.\n"),
      "templates/my-skill/SKILL.md": skillText("my-skill"),
      "skills/template/SKILL.md": skillText("template"),
      "skills/mail-template/SKILL.md": skillText("<name>"),
    }),
  );
  const { passedBy, summary } = await api.check();
  expect(passedBy?.map(({ path }) => path)).toEqual([
    "skills/_template/SKILL.md",
    "src/templates/skill/SKILL.md",
    "templates/my-skill/SKILL.md",
  ]);
  expect(summary.skills).toBe(2);
});

test("a Markdown file under a folder that is merely called agents is a shared reference", async () => {
  const api = await open(createProject({ "docs/agents/style.md": "# Style\n" }));
  expect((await api.audit({ paths: ["docs/agents/style.md"] })).references).toHaveLength(1);
});

describe("the hosts that meet a skill", () => {
  const NAMELESS = GOOD.replace("name: x\n", "");
  const MANUAL = GOOD.replace("name: x\n", "name: x\ndisable-model-invocation: true\n");
  const PLUGIN = { "p/.claude-plugin/plugin.json": '{"name":"p"}' };
  const AGENT_PLUGIN = {
    "plugin.json": '{"$schema":"https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"}',
  };
  const LONG = GOOD + "Compare the list with the changelog.\n".repeat(230);
  const MARKETPLACE = '{"name":"m","owner":{"name":"o"},"plugins":[{"name":"p","source":"./p"}]}';

  test.each<[string, Record<string, string>, string[]]>([
    ["a Claude Code plugin needs no name", { ...PLUGIN, ...at(["p/skills"], NAMELESS) }, []],
    [
      "nor one that only a marketplace lists",
      { ".claude-plugin/marketplace.json": MARKETPLACE, ...at(["p/skills"], NAMELESS) },
      [],
    ],
    ["nor its folder's name", { ...PLUGIN, ...at(["p/skills"], skillText("Other Name")) }, []],
    [
      "one for Gemini too does",
      { ...PLUGIN, "p/gemini-extension.json": "{}", ...at(["p/skills"], NAMELESS) },
      ["error required-field"],
    ],
    ["so does a collection", at(["skills"], NAMELESS), ["error required-field"]],
    [
      "Codex does not read .claude/skills",
      { ...at([".claude/skills"], `\ufeff${GOOD}`), ".agents/skills/y/SKILL.md": skillText("y") },
      [],
    ],
    ["a package has its own targets", at(["web/.claude/skills"], NAMELESS), ["warning required-field"]],
    [
      "a host that was not run still gets a word",
      at([".cursor/skills"], "Do it.\n"),
      ["warning frontmatter-block"],
    ],
    ["OpenCode reads .opencode/skill", at([".opencode/skill"], NAMELESS), ["error required-field"]],
    [
      "and flat files",
      {
        ".opencode/skills/x.md": `${NAMELESS}Read [it](gone.md).\n`,
        ".opencode/skills/README.md": "[a](b.md)",
      },
      ["error broken-reference"],
    ],
    ["which Claude Code does not", { ".claude/skills/x.md": GOOD }, ["warning skill-location"]],
    ["Cursor takes globs", at([".cursor/skills"], GOOD.replace("name: x\n", 'name: x\nglobs: "*.ts"\n')), []],
    [
      "a built-in command is taken over",
      { ".claude/skills/init/SKILL.md": skillText("init") },
      ["info reserved-name"],
    ],
    ["but not from a plugin", { ...PLUGIN, "p/skills/goal/SKILL.md": skillText("goal") }, []],
    ["Codex ignores manual-only", at([".agents/skills"], MANUAL), ["warning invocation"]],
    ["Claude Code does not", at([".claude/skills"], MANUAL), []],
    [
      "nobody can invoke it",
      at([".claude/skills"], MANUAL.replace("true\n", "true\nuser-invocable: false\n")),
      ["warning invocation"],
    ],
    ["Codex cuts a package's skill", { ...AGENT_PLUGIN, ...at(["skills"], LONG) }, ["warning cut-short"]],
    ["and no other", at([".agents/skills"], LONG), []],
  ])("%s", async (_, files, expected) => {
    const { skills } = await (await open(createProject(files))).audit();
    expect(
      skills.flatMap(({ findings }) => findings.map(({ severity, rule }) => `${severity} ${rule}`)),
    ).toEqual(expected);
  });
});

test("a project that lies in a host's folder of a larger repository is searched whole", async () => {
  const project = createProject({
    ...at([".claude/skills/team/a/b"]),
    ".claude/skills/team/goat-flow.config.yaml": "agents: [claude]\n",
  });
  const result = await (await open({ ...project, root: project.at(".claude/skills/team") })).check();
  expect(result.findings).toContainEqual(
    expect.objectContaining({ rule: "broken-reference", path: "a/b/x/SKILL.md" }),
  );
});
