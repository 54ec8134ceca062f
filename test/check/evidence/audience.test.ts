import { expect, test } from "vitest";
import { at, type Case, CLAUDE, faultsIn, headed, LOOSE, NAME, WHAT, WHEN } from "./support.js";

const ODD = headed(LOOSE, "name: Post Room", WHAT, "shift: night");
const LOADER =
  'def load_skills():\n    return [frontmatter(each) for each in glob("*/SKILL.md")]  # for the prompt\n';
const COLON = headed(LOOSE, NAME, "description: Use when post comes: letters or parcels.");
const ODDITIES = ["missing-trigger", "name-format", "name-mismatch", "unknown-key"].map(
  (rule) => `warning ${rule}`,
);

test.each<Case>([
  ["a program loads its skills by its own rules", { ...ODD, "bot/skills.py": LOADER }, []],
  [
    "unless the README offers them to the hosts too",
    { [`${LOOSE}/SKILL.md`]: "Sort.\n", "bot/skills.py": LOADER, "README.md": "Run npx skills add post.\n" },
    ["error frontmatter-block"],
  ],
  ["which need no frontmatter", { [`${LOOSE}/SKILL.md`]: "Sort.\n", "bot/skills.py": LOADER }, []],
  [
    "but a dead link is dead there too",
    { ...at(LOOSE, "See [it](a.md)."), "bot/skills.py": LOADER },
    ["error broken-reference"],
  ],
  ["a script that reads skills is no such program", { ...ODD, "scripts/skills.py": LOADER }, ODDITIES],
  [
    "nor one that may only ship them",
    { "src/skills/example/SKILL.md": "Sort.\n", "src/main.py": "" },
    ["error frontmatter-block"],
  ],
  ["nor is a test", { ...ODD, "tests/skills.py": LOADER }, ODDITIES],
  [
    "the config may say that they are for a host too",
    { ...ODD, "bot/skills.py": LOADER, "goat-flow.config.yaml": "agents: [codex]\n" },
    ODDITIES,
  ],
  [
    "a host's folder says the same",
    { ...headed(CLAUDE, NAME, WHAT), "bot/skills.py": LOADER },
    ["warning missing-trigger"],
  ],
  [
    "a key that the project's code reads is known, and no other",
    {
      ...headed(CLAUDE, NAME, WHEN, "shift: night", "floor: 2"),
      "scripts/rota.py": 'frontmatter("SKILL.md")["shift"]\n',
    },
    ["warning unknown-key"],
  ],
  ["another tool has its own keys", headed(".sorter/skills/example", NAME, WHEN, "shift: night"), []],
  [
    "one host's fault is an error, though the README speaks of none",
    { ...COLON, "README.md": "A post room.\n" },
    ["error frontmatter-syntax"],
  ],
  [
    "keys are advice where no host is spoken of",
    { ...headed(LOOSE, NAME, WHEN, "shift: night"), "README.md": "For PostBot.\n" },
    [],
  ],
  [
    "but for a slip",
    { ...headed(LOOSE, NAME, WHEN, "allowed_tools: Read"), "README.md": "For PostBot.\n" },
    ["warning unknown-key"],
  ],
  [
    "and a warning where one is",
    { ...headed(LOOSE, NAME, WHEN, "shift: night"), "README.md": "Try Codex.\n" },
    ["warning unknown-key"],
  ],
  ["a subagent may be named SKILL.md", headed(".agents/agents/example", NAME, WHEN, "tools: Read"), []],
  ["a folder may be named for a host", at("skills/claude-code", "Sort."), []],
  [
    "a program's tool needs no body",
    { [`${LOOSE}/SKILL.md`]: `---\n${NAME}\n${WHEN}\n---\n`, "bot/skills.py": LOADER },
    [],
  ],
  [
    "a collection is not failed for a host that it is not for",
    { ...COLON, "README.md": "# 二十个 Claude 技能\n" },
    [],
  ],
  ["a collection may be for another agent", { ...COLON, "README.md": "Copy to ~/.pi/agent/skills.\n" }, []],
  [
    "and for a host beside it",
    { ...COLON, "README.md": "Copy to ~/.pi/agent/skills. Copilot works too.\n" },
    ["error frontmatter-syntax"],
  ],
  [
    "what most hosts fail on is still an error there",
    { [`${LOOSE}/SKILL.md`]: "Sort.\n", "README.md": "# OpenClaw skills\n" },
    ["error frontmatter-block"],
  ],
  ["a backup is not meant to load", { ".claude.backup.20260101/skills/example/SKILL.md": "Sort.\n" }, []],
  [
    "a skill that makes backups is",
    { "skills/skills-backup/SKILL.md": "Sort.\n" },
    ["error frontmatter-block"],
  ],
  ...[
    "Skills for post, and for cursors.",
    "# My Claude Skills\n\nThey work with any agent.",
    "Skills for OpenClaw and copilot.",
    "Copy to ~/.your-agent/skills.",
  ].map((readme) => [
    `${JSON.stringify(readme)} rules no host out`,
    { ...COLON, "README.md": readme },
    ["error frontmatter-syntax"],
  ]),
  [
    "nor does a README rule out a host that the project is set up for",
    { ...COLON, "README.md": "# OpenClaw skills\n", ".github/copilot-instructions.md": "Be quick.\n" },
    ["error frontmatter-syntax"],
  ],
  ...["A harness for Claude Code.", "Pick your agent: `init codex` or `init claude`."].map(
    (readme): Case => [
      `${JSON.stringify(readme)} is no proof of another host`,
      { ...COLON, "README.md": readme },
      [],
    ],
  ),
  [
    "a host's own folder in a home is for that host",
    { ...COLON, "settings.json": "{}", "CLAUDE.md": "" },
    [],
  ],
  [
    "a marketplace that is no JSON is still Claude Code's",
    {
      ...headed("post/skills/example", WHEN),
      ".claude-plugin/marketplace.json": '{"plugins": [{"source": "./post"},]}',
    },
    ["error manifest-syntax"],
  ],
  ["instructions alone do not make it one", { ...COLON, "CLAUDE.md": "" }, ["error frontmatter-syntax"]],
])("%s", async (_, files, expected) => {
  expect(await faultsIn(files)).toEqual(expected);
});

const PRICED = "A stamp costs $1 each.";
const REPLACED = ["warning argument-substitution"];

test.each<Case>([
  ["a collection for another host", { ...at(LOOSE, PRICED), "README.md": "Skills for OpenCode.\n" }, []],
  ["a collection for it too", { ...at(LOOSE, PRICED), "README.md": "For OpenCode and Claude.\n" }, REPLACED],
  ["OpenCode's folder in a home", { ...at("skill/example", PRICED), "opencode.json": "{}" }, []],
  ["a project that uses OpenCode", { ...at(LOOSE, PRICED), "opencode.json": "{}" }, REPLACED],
  ["a folder that is named for another host", at("codex-skills/example", PRICED), []],
  ["a collection for Codex's folder", { ...at(LOOSE, PRICED), "README.md": "Codex: ~/.agents/skills\n" }, []],
  [
    "one for the shared folder",
    { ...at(LOOSE, PRICED), "README.md": "Copy to ~/.agents/skills\n" },
    REPLACED,
  ],
  ["another tool's stock", at(".sorter/templates/skills/example", PRICED), []],
])("what Claude Code alone does, in %s", async (_, files, expected) => {
  expect(await faultsIn(files)).toEqual(expected);
});
