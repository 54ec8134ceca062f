import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { open } from "../../support/api.js";
import { createProject, type Project } from "../../support/project.js";
import { checked, MARKETPLACE, marketplace, PLUGIN, plugin, skill } from "./support.js";

const FILES = { "lib/tidy/SKILL.md": skill("tidy"), ".gitignore": "dist/\n" };

describe("what Claude Code refuses", () => {
  test.each([
    [PLUGIN, plugin({ skills: ["./lib/tidy/SKILL.md"] }), /^error manifest-path .*must be a folder/],
    [PLUGIN, plugin({ skills: ["./gone"] }), /^error manifest-path .*does not exist/],
    [PLUGIN, plugin({ skills: "./Lib" }), /^error manifest-path .*spelt "lib"/],
    [PLUGIN, plugin({ skills: "./lib/*" }), /^error manifest-path .*pattern/],
    [PLUGIN, plugin({ skills: "./lib\\tidy" }), /^error manifest-path .*backslash/],
    [PLUGIN, plugin({ skills: "./../lib" }), /^error manifest-path .*out of the plugin/],
    [PLUGIN, plugin({ commands: { ship: { source: "./ship.md" } } }), /^error manifest-path/],
    [PLUGIN, plugin({ skills: ["lib/a", "lib/b"] }), /^error manifest-field .*starts with "\.\/"/],
    [PLUGIN, plugin({ agents: "./lib" }), /^error manifest-field .*\.md file/],
    [PLUGIN, plugin({ name: undefined }), /^error manifest-field .*"name" is missing/],
    [PLUGIN, plugin({ name: "log tools" }), /^error manifest-field .*no space/],
    [PLUGIN, plugin({ version: 1 }), /^error manifest-field .*"version" must be text/],
    [PLUGIN, plugin({ author: "Example" }), /^warning manifest-field .*validate/],
    [PLUGIN, "[]", /^error manifest-field .*the file must be an object/],
    [PLUGIN, '{"name": "a",}', /^error manifest-syntax .*a comma follows/],
    [PLUGIN, '// note\n{"name": "a"}', /^error manifest-syntax .*no comments/],
    [PLUGIN, "", /^error manifest-syntax .*empty/],
    [PLUGIN, "[".repeat(50_000), /^error manifest-syntax .*limit/],
    [PLUGIN, Buffer.from(`\ufeff${plugin()}`, "utf16le"), /^error manifest-syntax .*UTF-16/],
    [
      MARKETPLACE,
      marketplace({ strict: false, skills: [{ name: "tidy", path: "lib/tidy" }] }),
      /^error manifest-field .*"plugins\[0\].skills\[0\]" must be a path/,
    ],
    [MARKETPLACE, marketplace({ author: "Example" }), /^error manifest-field/],
    [MARKETPLACE, marketplace({ source: "lib" }), /^error manifest-field/],
    [
      MARKETPLACE,
      marketplace({ source: { type: "github", repo: "a/b" } }),
      /^error .*source.source" is missing/,
    ],
    [MARKETPLACE, marketplace({ source: "./gone", skills: "./a" }), /^error manifest-path .*"source"/],
    [MARKETPLACE, marketplace({}, { owner: undefined }), /^error manifest-field .*marketplace: "owner"/],
    [MARKETPLACE, marketplace({}, { plugins: Array(2).fill({ name: "a", source: "./" }) }), /also named "a"/],
  ])("%s, case %#", async (file, text, expected) => {
    expect(await checked({ ...FILES, [file]: text })).toEqual([expect.stringMatching(expected)]);
  });

  test("an entry that is not strict, and lists skills beside a plugin.json", async () => {
    const files = { ...FILES, [MARKETPLACE]: marketplace({ strict: false, skills: "./lib" }) };
    expect(await checked(files)).toEqual([]);
    expect(await checked({ ...files, [PLUGIN]: plugin() })).toEqual([expect.stringMatching(/conflicts/)]);
  });

  test("commands inside .claude-plugin", async () => {
    expect(await checked({ [PLUGIN]: plugin(), ".claude-plugin/commands/ship.md": "Ship." })).toEqual([
      expect.stringMatching(/^warning manifest-path .*does not look for commands/),
    ]);
  });
});

test.each([
  [PLUGIN, `\ufeff${plugin({ skills: [".", "./lib/", "./lib/tidy"], unknown: 1 })}\r\n`],
  [PLUGIN, plugin({ mcpServers: "./dist/servers.json", hooks: { Stop: [] } })],
  [PLUGIN, '{ "name": {{ name }} }'],
  [`lib/tidy/assets/${PLUGIN}`, "{"],
  [MARKETPLACE, marketplace({ source: "tidy" }, { metadata: { pluginRoot: "./lib" } })],
  [MARKETPLACE, marketplace({ source: { source: "github", repo: "a/b" }, skills: ["./theirs"] })],
])("is silent on %s, case %#", async (file, text) => {
  const findings = await checked({ ...FILES, [file]: text });
  expect(findings.filter((each) => each.includes(" manifest-"))).toEqual([]);
});

test("the audit reports under findings, with no skill at all, and follows the config", async () => {
  const project = createProject({ [PLUGIN]: '{\n  "name": 1\n}' });
  const audit = async () => (await open(project)).audit();
  expect(await audit()).toMatchObject({
    findings: [{ path: PLUGIN, line: 2, column: 11, severity: "error" }],
    summary: { skills: 0, companions: 1, errors: 1 },
  });
  project.write({ "goat-flow.config.yaml": "rules:\n  manifest-field: warning\n" });
  expect((await audit()).summary).toMatchObject({ errors: 0, warnings: 1 });
  project.write({ ...FILES, "goat-flow.config.yaml": "ignore:\n  - .claude-plugin/**\n" });
  expect((await audit()).findings).toEqual([]);
});

test("check --staged reads a manifest when the commit touches what it lists, and not otherwise", async () => {
  const project = createProject({ [PLUGIN]: plugin({ hooks: "./hooks.json" }), "hooks.json": "{}" });
  const staged = async () =>
    (await (await open(project)).check({ staged: true })).findings.map(({ rule }) => rule);
  project.git("add", ".");
  expect(await staged()).toEqual([]);
  project.git("commit", "-m", "Add a plugin");
  project.git("rm", "--cached", "hooks.json");
  expect(await staged()).toEqual(["manifest-path"]);
  project.git("commit", "-m", "Break it");
  project.write({ "notes.txt": "Other work." });
  project.git("add", "notes.txt");
  expect(await staged()).toEqual([]);
});

const GROUPS = [{ hooks: [{ type: "command", command: "true" }] }];
const from = (source: object) => ({ [MARKETPLACE]: marketplace({ source }) });

test.each([
  [from({ source: "github", repo: "o/r", sha: "1f2e3d4" }), /^error .*sha" must be a whole commit id/],
  [from({ source: "github", repo: "https://example.com/o/r" }), /^error .*repo" must be .*owner\/repo/],
  [from({ source: "git", url: "https://example.com/r.git" }), /^error .*must be "url"/],
  [{ [MARKETPLACE]: marketplace({ source: "./a.zip" }), "a.zip": "" }, /^error manifest-path .*is a file/],
  [{ [MARKETPLACE]: marketplace({}, { name: "Agent-Skills" }) }, /^warning .*only from Anthropic's/],
  [{ [MARKETPLACE]: marketplace({ hooks: { stop: GROUPS } }) }, /^error .*"stop" is not one of its events/],
  [{ [PLUGIN]: plugin({ hooks: { session_start: GROUPS } }) }, /^warning .*never runs these hooks/],
  [{ [PLUGIN]: plugin({ hooks: { hooks: { Stop: GROUPS } } }) }, /^warning .*"hooks" is not one of/],
  [{ [PLUGIN]: plugin({ mcpServers: { logs: { env: {} } } }) }, /^error .*logs.command" is missing/],
  [{ [PLUGIN]: plugin({ mcpServers: { logs: { url: "https://example.com" } } }) }, /logs.type" is missing/],
  [{ [PLUGIN]: plugin({ mcpServers: { logs: { type: "http" } } }) }, /^error .*logs.url" is missing/],
])("reports a value that the client refuses, case %#", async (files, expected) => {
  expect(await checked(files)).toEqual([expect.stringMatching(expected)]);
});

test("is silent on values that work, that a later client may add, or that are for another host", async () => {
  const findings = await checked({
    [MARKETPLACE]: marketplace(
      { source: { source: "github", repo: "o/r.js", sha: "1f".repeat(20) } },
      { name: "agent-skills", owner: { name: "Anthropic" } },
    ),
    [PLUGIN]: plugin({
      hooks: { Stop: GROUPS, NewEvent: GROUPS, sessionStart: [{ type: "command", bash: "true" }] },
      mcpServers: {
        a: { command: "x" },
        b: { type: "http", url: "https://example.com" },
        c: { type: "new" },
      },
    }),
  });
  expect(findings).toEqual([]);
});

test("an empty folder may hold a listed path only if it is a submodule, or there is no git to ask", async () => {
  const files = { [PLUGIN]: plugin({ skills: ["./vendor/tidy"] }) };
  const rulesOf = async (project: Project) => {
    fs.mkdirSync(project.at("vendor"), { recursive: true });
    const opened = await open(project);
    return [await opened.check(), await opened.audit()].map(({ findings }) =>
      findings.map(({ rule }) => rule),
    );
  };
  const project = createProject(files);
  expect(await rulesOf(project)).toEqual([["manifest-path"], ["manifest-path"]]);
  project.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},vendor`);
  expect(await rulesOf(project)).toEqual([[], []]);
  expect(await rulesOf(createProject(files, { git: false }))).toEqual([[], []]);
});
