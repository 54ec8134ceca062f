import path from "node:path";
import { expect, test } from "vitest";
import { skillText } from "../support/lint.js";
import { faultsIn } from "./evidence/support.js";

type Files = Record<string, string>;

const CLAUDE = ".claude/skills/example";
const at = (folder: string, body: string): Files => ({
  [`${folder}/SKILL.md`]: skillText(path.posix.basename(folder), body),
});
const described = (description: string): Files => ({
  [`${CLAUDE}/SKILL.md`]: `---\nname: example\ndescription: ${description}\n---\nSort the post.\n`,
});
const DEAD = ["error broken-reference"];
const LEFT = ["error placeholder"];
const BESIDE = {
  ...at(".claude/skills/depot", "Read trays.md."),
  ".claude/skills/depot/trays.md": "Small.\n",
};
const LESSON = "Start SKILL.md with frontmatter. Keep SKILL.md short. Test SKILL.md.\n\n";
const HELD = { [`${CLAUDE}/scripts/new.py`]: "print(1)\n" };
const IN_PASSING = "Use lower case (`scripts/sorter.py`) for names.";
const KIT = { ...at("kit/skills/example", "Read [it](../../../forms/a.md)."), "kit/forms/a.md": "A form.\n" };
const TO_DOCS = { ...at("skills/example", "Read [it](../../docs/a.md)."), "docs/a.md": "Notes.\n" };
const SECRET = `password = "${["q7Zr", "K2vX", "p9Lm", "W4tB", "n8Hd", "c3Ys", "J6fG", "u5Ea"].join("")}"\n`;
const MODES = { ...at(CLAUDE, "Sort."), [`${CLAUDE}/weigh.md`]: "Weigh it.\n" };
const fiveCopies = (last: string): Files => ({
  ...at(".agents/skills/example", "Sort by size."),
  ...at(".codex/skills/example", "Sort by size."),
  ...at(CLAUDE, "Sort by weight."),
  ...at(".cursor/skills/example", last),
  ...at(".github/skills/example", "Sort by size."),
  ...Object.fromEntries(
    [".claude", ".codex", ".github"].map((home) => [`${home}/skills/example/data/a.json`, "{}\n"]),
  ),
});

test.each<[string, Files, string[]]>([
  ["a NUL in the body is no fault", at(CLAUDE, "Strip `\0` from labels."), []],
  ["and hides none", at(CLAUDE, "Strip `\0`.\n\nRead [it](a.md)."), DEAD],
  [
    "a folder that git ignores need not be there",
    { ...at(CLAUDE, "Look in [the cache](../../../cache/)."), ".gitignore": "cache/\n" },
    [],
  ],
  [
    "but any other must",
    { ...at(CLAUDE, "Look in [the cache](../../../cache/)."), ".gitignore": "build/\r\n\r\n" },
    DEAD,
  ],
  [
    "a link's sentence may name the skill that has the file",
    { ...at(CLAUDE, "Read [the sizes](trays.md) in the `depot` skill."), ...BESIDE },
    [],
  ],
  ["which must have it", { ...at(CLAUDE, "Read [the sizes](bins.md) in the depot skill."), ...BESIDE }, DEAD],
  ["and must be named", { ...at(CLAUDE, "Read [the sizes](trays.md)."), ...BESIDE }, DEAD],
  ["a lesson on skills names files in passing", { ...at(CLAUDE, LESSON + IN_PASSING), ...HELD }, []],
  ["but its orders count", { ...at(CLAUDE, `${LESSON}Run \`scripts/sorter.py\`.`), ...HELD }, DEAD],
  ["an aside on a later feature leaves no gap", at(CLAUDE, "Sort by hand (TODO: a machine, one day)."), []],
  ["one with a task does", at(CLAUDE, "Sort by hand (TODO: explain how)."), LEFT],
  ["so does one that names a part", at(CLAUDE, "Sort by hand (TODO: the steps)."), LEFT],
  ["and one that follows a sentence", at(CLAUDE, "Sort by hand. (TODO: parcels)"), LEFT],
  ["and one that is a whole step", at(CLAUDE, "1. Sort.\n2. (TODO: parcels)"), LEFT],
  ["a glossary explains the marker", at(CLAUDE, "- **COD** - paid at the door\n- **TBD** - no date yet"), []],
  ["but a task under it is left", at(CLAUDE, "- **TBD** - write the rest"), LEFT],
  [
    "a kit's link leads to where its manifest puts the file",
    { ...KIT, "manifest.json": '{ "kit/skills/": ".claude/skills/", "kit/forms/": "forms/" }' },
    [],
  ],
  [
    "unless the manifest leaves the file out",
    { ...KIT, "manifest.json": '{ "kit/skills/": ".claude/skills/" }' },
    ["error outside-reference"],
  ],
  [
    "an installer takes along what it lists",
    { ...TO_DOCS, "install.sh": 'cp -r "docs/" skills ~/.claude/skills\n' },
    [],
  ],
  [
    "and nothing else",
    { ...TO_DOCS, "install.sh": "cp -r skills/* ~/.claude/skills\n" },
    ["warning outside-reference"],
  ],
  [
    "a script that installs no skills proves nothing",
    { ...TO_DOCS, "install.sh": 'ls "docs/"\n' },
    ["warning outside-reference"],
  ],
  [
    "an example makes up its password",
    { ...at(CLAUDE, "See a.py."), [`${CLAUDE}/examples/a.py`]: SECRET },
    [],
  ],
  [
    "a script may not",
    { ...at(CLAUDE, "See a.py."), [`${CLAUDE}/scripts/a.py`]: SECRET },
    ["warning embedded-credential"],
  ],
  [
    "claude_code/skills is for Claude Code",
    { "home/claude_code/skills/example/SKILL.md": "---\ndescription: Use when post comes.\n---\nSort.\n" },
    [],
  ],
  [
    "a subagent may name a page as a mode",
    { ...MODES, ".claude/agents/clerk.md": skillText("clerk", "Use the example skill (count, weigh).") },
    [],
  ],
  [
    "but a verb is no mode",
    { ...MODES, ".claude/agents/clerk.md": skillText("clerk", "Use the example skill to weigh it.") },
    ["warning unmentioned-file"],
  ],
  ["the start of a session is an occasion", described("Lists the trays on session start."), []],
  ["so is what comes after a delivery", described("投递后清点信件"), []],
  ["a premise is not", described("配達の前提を整理する"), ["warning missing-trigger"]],
  ["nor is a back end", described("后端信件接口"), ["warning missing-trigger"]],
])("%s", async (_, files, expected) => {
  expect(await faultsIn(files)).toEqual(expected);
});

test("a copy with its own instructions lacks only a file that they name, whichever copy it is held against", async () => {
  const missing = async (body: string): Promise<number> =>
    (await faultsIn(fiveCopies(body))).filter((fault) => fault.endsWith("copy-missing")).length;
  // The copy in .agents lacks the file too, and has the instructions of one that holds it.
  expect([await missing("Sort by street."), await missing("Sort by data/a.json.")]).toEqual([1, 2]);
});

test.skipIf(process.platform === "win32")(
  "a link in the skills folder loads a skill that lies inside another",
  async () => {
    const files = { ...at(".claude/skills/pack", "Sort."), ...at(".claude/skills/pack/weigh", "Weigh.") };
    expect(await faultsIn(files)).toEqual(["error skill-location"]);
    expect(await faultsIn(files, { ".claude/skills/weigh": "pack/weigh" })).toEqual([]);
  },
);
