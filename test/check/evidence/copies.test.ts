import { expect, test } from "vitest";
import { open } from "../../support/api.js";
import { createProject } from "../../support/project.js";
import { at, block, type Case, CLAUDE, faultsIn, SHARED } from "./support.js";

test.each<Case>([
  [
    "copies may keep a file in different folders",
    {
      ...at(CLAUDE, "Read trays.md."),
      [`${CLAUDE}/trays.md`]: "A\n",
      ...at(SHARED, "Read references/trays.md."),
      [`${SHARED}/references/trays.md`]: "A\n",
    },
    ["error copy-differs"],
  ],
  [
    "a file that a copy names is still missing",
    { ...at(CLAUDE, "Read trays.md."), [`${CLAUDE}/trays.md`]: "A\n", ...at(SHARED, "First read trays.md.") },
    ["error copy-differs", "error copy-missing"],
  ],
  [
    "copies may each name a package's instructions",
    { ...at(CLAUDE, "Keep to web/CLAUDE.md."), ...at(SHARED, "Keep to web/AGENTS.md.") },
    [],
  ],
  [
    "a host may keep settings outside its folder",
    { ...at(CLAUDE, "Add it to `.mcp.json`."), ...at(SHARED, "Add it to `~/.codex/config.toml`.") },
    [],
  ],
  [
    "but the project's own settings are no host's",
    { ...at(CLAUDE, "Add it to `mail.json`."), ...at(SHARED, "Add it to `~/.codex/config.toml`.") },
    ["error copy-differs"],
  ],
  [
    "a package's stub may point from the project's root",
    { ...at(`web/${SHARED}`, "Sort."), ...at(`web/${CLAUDE}`, `Follow web/${SHARED}/SKILL.md.`) },
    [],
  ],
  [
    "a folder with no SKILL.md gives the real copy nothing to lack",
    { ...at(CLAUDE, "Sort."), [`${SHARED}/AGENTS.md`]: "Sort.\n" },
    ["error copy-missing"],
  ],
  [
    "a stub may share a fence with the real copy",
    {
      ...at(SHARED, block("sh", "sort post")),
      ...at(CLAUDE, `Follow this:\n\n${block("sh", `cat ${SHARED}/SKILL.md`)}`),
    },
    [],
  ],
])("%s", async (_, files, expected) => {
  expect(await faultsIn(files)).toEqual(expected);
});

test("a copy that lacks Codex's file is sent to one that really has it", async () => {
  const project = createProject({
    ...Object.assign({}, ...[CLAUDE, SHARED, ".codex/skills/example"].map((folder) => at(folder, "Sort."))),
    ".codex/skills/example/agents/openai.yaml": "interface:\n  display_name: Post\n",
  });
  const { findings } = await (await open(project)).check();
  expect(findings.filter(({ rule }) => rule === "copy-missing")).toMatchObject([
    { path: `${SHARED}/agents/openai.yaml`, message: "This file is missing here, but .codex/skills has it." },
  ]);
});

test("a sync from a copy that Codex does not read keeps Codex's own file", () => {
  const settings = "interface:\n  display_name: Post\n";
  const project = createProject({
    ...at(CLAUDE, "Sort it twice."),
    ...at(SHARED, "Sort."),
    [`${SHARED}/agents/openai.yaml`]: settings,
  });
  project.run(["parity", "--sync", ".claude/skills"]);
  expect(project.read(`${SHARED}/SKILL.md`)).toContain("twice");
  expect(project.read(`${SHARED}/agents/openai.yaml`)).toBe(settings);
  expect(project.run(["parity", "--json"]).json().findings).toEqual([]);
});
