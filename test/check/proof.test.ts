import { expect, test } from "vitest";
import { open } from "../support/api.js";
import { skillText } from "../support/lint.js";
import { createProject } from "../support/project.js";

const FOLDER = ".claude/skills/example";
const OWN = `${FOLDER}/SKILL.md`;
const skill = (body: string) => skillText("example", body);
const says = (body: string) => ({ [OWN]: skill(body) });
const withPage = (text: string) => ({ ...says("Read page.md."), [`${FOLDER}/page.md`]: text });
const withInner = (body: string) => ({ ...says(body), [`${FOLDER}/trays/SKILL.md`]: skillText("trays") });
const DEEP = { ".agents/skills/post/example/SKILL.md": skill("Sort.") };
const FORM = (name: string) => ({
  [`.claude/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: "[TODO: say when to use it]"\n---\nTODO\n`,
});
const KEY = ["AI", "za", "Qm7Rk2Vd9Lp4Wn8Hs3Jc6Tb1Gf5Yx0Ne7Uq"].join("");
const fenced = (text: string) => says(`\`\`\`\n${text}\n\`\`\``);

async function faultsIn(files: Record<string, string>) {
  const { findings } = await (await open(createProject(files))).check();
  return findings.filter(({ severity }) => severity !== "info");
}

test.each([
  ["a link from above the project", { ...says("See [it](post/docs/a.md)."), "docs/a.md": "A" }],
  ["an inner skill that is named by its folder", withInner("For trays, go on in `example/trays`.")],
  ["an inner skill that is linked", withInner("Read [trays](trays/SKILL.md).")],
  [
    "a deep skill that the project's instructions name",
    { ...DEEP, "GEMINI.md": `Read ${Object.keys(DEEP)[0]}.` },
  ],
  [
    "a path that is short for one above",
    says("Trays are in `../post/references/trays.md`.\n\nRead `references/trays.md`."),
  ],
  [
    "a path in a folder named above",
    says("Sizes are in `vendor/post/references/`.\n\nRead `references/trays.md`."),
  ],
  ["a line of the user's code", { "skills/example/SKILL.md": skill("Found at [a.ts:4](src/a.ts#L4).") }],
  ["work that a log leaves open", withPage("## 2020-02-03\n\n### Trays\n\n- TODO: buy a larger one\n")],
  ["a sample secret in base64", fenced(`PASSWORD: ${btoa("replace-me-before-use-1")}`)],
  [
    "Codex's subagents in its own copy",
    {
      ...says("Sort."),
      ".agents/skills/example/SKILL.md": skill("Sort."),
      ".agents/skills/example/agents/sorter.toml": 'name = "sorter"',
    },
  ],
  ["a slot that is written as an element", says("**Trays**: <placeholder>how many</placeholder>")],
  [
    "a skill that is kept for a host which loads it",
    {
      "opencode-assets/skills/example/SKILL.md":
        "---\nname: example\ndescription: Use when post comes: sort it.\n---\nSort.\n",
    },
  ],
  [
    "a path for one way of installing",
    {
      ...says("If installed for yourself:\n\n```sh\nsh ~/.claude/skills/example/sort.sh\n```"),
      [`${FOLDER}/sort.sh`]: "ls\n",
    },
  ],
  ["a slot that names its source", says("[Insert the address from the label]")],
  ["a slot in a reference page", withPage("Draw a stamp.\n\n[Insert the motif]\n")],
  ["a key that is named as Firebase's", fenced(`VITE_FIREBASE_API_KEY=${KEY}`)],
  ["the same in a list of variables", fenced(`- variable: FIREBASE_API_KEY\n  value: "${KEY}"`)],
  ["the key of a Firebase config", fenced(`{ apiKey: "${KEY}", authDomain: "post.invalid" }`)],
  [
    "a link in a sample with fences of both kinds",
    says("```markdown\n```sh\nls\n```\n\n```\na/\n```\n\n```sh\nls\n```\n\nSee [it](a.md).\n```"),
  ],
])("%s is no error", async (_, files) => {
  expect(
    (await faultsIn(files)).filter(({ rule }) => !/^(?:unclosed-fence|missing-trigger)$/.test(rule)),
  ).toEqual([]);
});

test.each([
  [
    "a link that leads nowhere from above",
    { ...says("See [it](post/docs/b.md)."), "docs/a.md": "A" },
    "broken-reference",
  ],
  [
    "a link into the skill's folders",
    { ...says("See [it](references/docs/a.md)."), "docs/a.md": "A" },
    "broken-reference",
  ],
  [
    "a path in the skill's own folder",
    says("All is in `skills/example/references/`.\n\nRead `references/a.md`."),
    "broken-reference",
  ],
  [
    "a line of the skill's own script",
    { "skills/example/SKILL.md": skill("See [it](scripts/a.py#L4).") },
    "broken-reference",
  ],
  ["an inner skill whose name is only a word", withInner("Fill the trays."), "skill-location"],
  ["a blank for a part of the skill", withPage("Sort.\n\n[Insert the steps here]\n"), "placeholder"],
  ["a note in a reference page", withPage("Sort.\n\n[TODO: the motif]\n"), "placeholder"],
  ["a form that was given a name", FORM("example"), "placeholder"],
  [
    "another key beside Firebase's config",
    fenced(`authDomain: post.invalid\nGEMINI_API_KEY=${KEY}`),
    "embedded-credential",
  ],
  [
    "a key in the next object",
    fenced(`a({ authDomain: "x" });\nb({ apiKey: "${KEY}" });`),
    "embedded-credential",
  ],
  ["a skill too deep for a host that may be in use", DEEP, "skill-location"],
  ["or for one that is", { ...DEEP, "AGENTS.md": "", "GEMINI.md": "" }, "skill-location"],
])("%s is an error", async (_, files, rule) => {
  expect(await faultsIn(files)).toContainEqual(expect.objectContaining({ rule, severity: "error" }));
});

test.each(["AGENTS.md", "CLAUDE.md"])("a project with only %s is not failed for Gemini", async (file) => {
  expect(await faultsIn({ ...DEEP, [file]: "" })).toMatchObject([{ severity: "warning" }]);
});

test.each([
  ["Skills for sorting post.", "error"],
  ["Written with Claude Code.", undefined],
  ["Copy them to ~/.claude/skills.", undefined],
  ["Skills for Claude Code and Copilot.", "error"],
  ["Skills for Claude Code. Run npx skills add post.", "error"],
])("beside the README %j, what only Copilot drops is: %s", async (readme, severity) => {
  const text = "---\nname: example\ndescription: Use when post comes: sort it.\n---\nSort.\n";
  expect(await faultsIn({ "README.md": readme, "skills/example/SKILL.md": text })).toMatchObject(
    severity ? [{ severity }] : [],
  );
});

test("one copy may run a script that only another holds", async () => {
  const text = skill("Run `python .claude/skills/example/scripts/sort.py`.");
  const files = { [OWN]: text, ".codex/skills/example/SKILL.md": text, [`${FOLDER}/scripts/sort.py`]: "" };
  expect((await faultsIn(files)).map(({ rule }) => rule)).not.toContain("broken-reference");
});

test("folders that differ all over are one finding, however many they are", async () => {
  const files = [".claude", ".codex", ".gemini", ".github"].flatMap((host, nth) =>
    [..."abcdefgh"].map((name) => [`${host}/skills/${name}/SKILL.md`, skillText(name, `Use tray ${nth}.`)]),
  );
  const drift = (await faultsIn(Object.fromEntries(files))).filter(({ rule }) => rule === "copy-differs");
  expect(drift).toMatchObject([{ message: expect.stringMatching(/^24 files differ between /) }]);
  expect(drift[0]?.related).toHaveLength(23);
});
