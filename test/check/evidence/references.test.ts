import fs from "node:fs";
import { expect, test } from "vitest";
import { open } from "../../support/api.js";
import { skillText } from "../../support/lint.js";
import { createProject } from "../../support/project.js";
import { at, block, type Case, CLAUDE, faultsIn, LOOSE, SHARED } from "./support.js";

const READS_NTH = at(CLAUDE, "Read `references/step-N.md`, from the files in references/.");
const BUILDS = at(CLAUDE, block("sh", "npm run build\nnode {baseDir}/dist/cli.js"));
const RUNS_BUILD = at(CLAUDE, block("sh", "node {baseDir}/dist/cli.js"));
const withSlot = (sentence: string) => ({
  ...at(CLAUDE, `${sentence}\n\n${block("sh", "sh <skill-dir>/scripts/post-it.sh")}`),
  ".claude/skills/mail/SKILL.md": skillText("mail", "Run `sh scripts/post-it.sh`."),
  ".claude/skills/mail/scripts/post-it.sh": "",
});

test.each<Case>([
  ["a script may be in a clone", at(CLAUDE, "Get it with `git clone $URL`.\n\nRun `scripts/weigh.py`."), []],
  [
    "or in the project that its command works on",
    at(LOOSE, "Run `node scripts/weigh.js docs/post.md`.\n\nRun `node scripts/weigh.js --all`."),
    [],
  ],
  [
    "unless that project can be seen",
    at(CLAUDE, "Run `node scripts/weigh.js docs/post.md`."),
    ["error broken-reference"],
  ],
  [
    "with no sign of another tree it is the skill's",
    at(LOOSE, "Run `node scripts/weigh.js`."),
    ["error broken-reference"],
  ],
  [
    "prose and samples are back in step after one block",
    at(
      CLAUDE,
      `\`\`\`md\n${block("sh", "ls")}\n\`\`\`\n\nThen:\n\n${block("sh", "ls")}\n\nRead [it](a.md).\n\n${block("", "\nls")}`,
    ),
    ["error broken-reference"],
  ],
  [
    "a template's links lead from where it is unpacked",
    at(`templates/shop/${LOOSE}`, "See [it](../../docs/a.md)."),
    [],
  ],
  [
    "unlike those of a plain collection",
    at("templates/skills/example", "See [it](../shared/a.md)."),
    ["error outside-reference"],
  ],
  ["also from a host's folder in it", at(`templates/shop/${CLAUDE}`, "See [it](../../../docs/a.md)."), []],
  [
    "but its own files must be there",
    at(`templates/shop/${LOOSE}`, "See [it](a.md)."),
    ["error broken-reference"],
  ],
  [
    "the source of a project's own skill may link to its docs",
    {
      ...at(LOOSE, "See [it](../../docs/a.md)."),
      ...at(CLAUDE, "See [it](../../../docs/a.md)."),
      "docs/a.md": "A\n",
    },
    [],
  ],
  [
    "a tested path may have dots in it",
    at(
      CLAUDE,
      "Read `~/.claude/skills/example/desk.json`.\n\nFirst see whether `~/.claude/skills/example/desk.json` exists.",
    ),
    [],
  ],
  [
    "a page goes on in the terms of the skill that it reads",
    {
      ...at(CLAUDE, "Read `.agents/skills/trays/SKILL.md`.\n\nFollow `resources/sizes.md`."),
      ".agents/skills/trays/SKILL.md": skillText("trays", "Read resources/sizes.md."),
      ".agents/skills/trays/resources/sizes.md": "Small.\n",
    },
    [],
  ],
  [
    "a block that names the project's files runs the project's scripts",
    { ...at(LOOSE, block("sh", "ls tests/\n./scripts/weigh.sh")), [`${LOOSE}/scripts/other.txt`]: "" },
    [],
  ],
  ["a program that nothing builds is missing", RUNS_BUILD, ["error broken-reference"]],
  ["a link may show how any file is cited", at(CLAUDE, "| Whole | [file.py](file.py) |\n|-|-|"), []],
  [
    "but its target alone does not say so",
    at(CLAUDE, "Keep to [the list](file.md)."),
    ["error broken-reference"],
  ],
  ["a page may say whose folder a slot is", withSlot("`<skill-dir>` = that of the mail skill."), []],
  ["which is otherwise its own", withSlot("Start with the post."), ["error broken-reference"]],
  [
    "a page that links from the root means the project's README",
    { ...at(CLAUDE, "See [it](README.md) and [this](src/a.ts)."), "README.md": "", "src/a.ts": "" },
    [],
  ],
  [
    "any other means its own",
    { ...at(CLAUDE, "See [it](README.md)."), "README.md": "" },
    ["error broken-reference"],
  ],
  [
    "a path may be whole from the root, where the scripts are kept",
    { ...at(CLAUDE, block("sh", `python3 ${LOOSE}/scripts/a.py`)), [`${LOOSE}/scripts/a.py`]: "" },
    [],
  ],
  ["if they are there", at(CLAUDE, block("sh", `python3 ${LOOSE}/scripts/a.py`)), ["error broken-reference"]],
  ["a path may show a spelling", at(CLAUDE, "Use `scripts/a.py`, not `scripts\\a.py`."), []],
  [
    "but a choice of script is an order",
    at(CLAUDE, "Use `scripts/a.py`, not `make`."),
    ["error broken-reference"],
  ],
  [
    "a link may show how one is written",
    at(CLAUDE, "In a map, it would be written as [the tray](./tray.md)."),
    [],
  ],
  [
    "but of the same package",
    { ...at(CLAUDE, "Keep to web/CLAUDE.md."), ...at(SHARED, "Keep to api/AGENTS.md.") },
    ["error copy-differs"],
  ],
  ["N may stand for a number", { ...READS_NTH, [`${CLAUDE}/references/step-1.md`]: "A\n" }, []],
  ["if there is one", READS_NTH, ["error broken-reference"]],
  [
    "settings are made from their blank",
    { ...at(CLAUDE, "Read `{baseDir}/post.yaml`."), [`${CLAUDE}/post.example.yaml`]: "" },
    [],
  ],
  ["a file may be planned", at(CLAUDE, "By air (planned): read `references/air.md`."), []],
  [
    "but not by a remark on something else",
    at(CLAUDE, "Air (planned) and sea are in [it](a.md)."),
    ["error broken-reference"],
  ],
  ["a file may be gone, in any language", at(CLAUDE, "A seção `references/air.md` foi removida."), []],
  ["a quote may be a sample of writing", at(CLAUDE, "**Before**\n\n> See `references/a.md` for more."), []],
  [
    "a plain one is an order",
    at(CLAUDE, "**Before you start**\n\n> See `references/a.md` for more."),
    ["error broken-reference"],
  ],
  ["a program in a skill may be yet to be built", BUILDS, []],
  ["or built without that file", { ...BUILDS, [`${CLAUDE}/dist/main.js`]: "" }, ["error broken-reference"]],
  [
    "no page is built",
    at(CLAUDE, "Run `npm ci`, then read [it](build/guide.md)."),
    ["error broken-reference"],
  ],
  [
    "nor is a script made from a blank",
    { ...at(CLAUDE, "Run `sh scripts/a.sh`."), [`${CLAUDE}/scripts/a.template.sh`]: "" },
    ["error broken-reference"],
  ],
  [
    "a guide to writing must be there",
    at(CLAUDE, "It must be written as in [the guide](a.md)."),
    ["error broken-reference"],
  ],
  [
    "so must a page on what is deleted",
    at(CLAUDE, "## References\n\n- `references/a.md`: archivos eliminados"),
    ["error broken-reference"],
  ],
  [
    "a folder that git ignores may be cloned later",
    { ...at(CLAUDE, "It is in [the app](../../../app)."), ".gitignore": "/app/\n" },
    [],
  ],
  ["any other must be there", at(CLAUDE, "It is in [the app](../../../app)."), ["error broken-reference"]],
  [
    "a file that is made, and lies at another depth, is linked wrongly",
    { ...at(CLAUDE, "Write to STATUS.md.\n\nRead [it](../../docs/STATUS.md)."), "docs/STATUS.md": "" },
    ["error broken-reference"],
  ],
  [
    "a script under a folder that the skill lacks is another tree's",
    { ...at(CLAUDE, block("sh", "python scripts/ml/train.py")), [`${CLAUDE}/scripts/a.txt`]: "" },
    [],
  ],
  [
    "unlike one under a folder that it has",
    { ...at(CLAUDE, block("sh", "python scripts/ml/train.py")), [`${CLAUDE}/scripts/ml/a.txt`]: "" },
    ["error broken-reference"],
  ],
  [
    "dotfiles keep a script's mode in its name",
    {
      ...at("dot_claude/skills/example", "Run `scripts/a.sh`."),
      "dot_claude/skills/example/scripts/executable_a.sh": "",
    },
    [],
  ],
  [
    "no other project does",
    { ...at(LOOSE, "Run `scripts/a.sh`."), [`${LOOSE}/scripts/executable_a.sh`]: "" },
    ["error broken-reference"],
  ],
  [
    "a label may have a space after it",
    at(CLAUDE, "## References\n\n- **Examples:** \n  - `references/a.md`"),
    [],
  ],
  [
    "an introduction reaches past an inner list",
    at(CLAUDE, "## References\n\nCreate these:\n\n- A folder\n  - for letters\n- `references/a.md`"),
    [],
  ],
  [
    "a link may say how to write",
    at(CLAUDE, "Write the label as [the rules](references/a.md) say."),
    ["error broken-reference"],
  ],
  [
    "a table may give the place of a copy",
    {
      ...at(CLAUDE, "Run `scripts/b.txt`.\n\n| From | To |\n|-|-|\n| `assets/a.txt` | `scripts/a.txt` |"),
      [`${CLAUDE}/assets/a.txt`]: "",
      [`${CLAUDE}/scripts/b.txt`]: "",
    },
    [],
  ],
  [
    "a skill in another tool's folder is the project's own",
    { ...at(".sorter/skills/example", "Read [it](../../../docs/a.md)."), "docs/a.md": "A\n" },
    [],
  ],
  [
    "a link's label is not what is copied",
    { ...at(CLAUDE, "Use [assets/a.txt](scripts/a.txt)."), [`${CLAUDE}/assets/a.txt`]: "" },
    ["error broken-reference"],
  ],
  [
    "nor is a page's namesake",
    {
      ...at(CLAUDE, "Read `references/air/a.md`, or [this](references/sea/a.md)."),
      [`${CLAUDE}/references/air/a.md`]: "A\n",
    },
    ["error broken-reference"],
  ],
  [
    "a link may go up a step too far",
    { ...at(CLAUDE, "See [it](../../../../docs/a.md)."), "docs/a.md": "" },
    ["warning broken-reference"],
  ],
  ["or into a repository beside this one", at(CLAUDE, "See [it](../../../../docs/a.md)."), []],
])("%s", async (_, files, expected) => {
  expect(await faultsIn(files)).toEqual(expected);
});

test.skipIf(process.platform === "win32")(
  "a link in a linked folder leads from where that really is",
  async () => {
    const project = createProject({
      ...at(CLAUDE, "Read process/steps.md."),
      "docs/a/b/process/steps.md": "Keep to [the rules](../../rules.md).\n",
      "docs/a/rules.md": "Be quick.\n",
    });
    fs.symlinkSync("../../../docs/a/b/process", project.at(`${CLAUDE}/process`));
    const errors = async () =>
      (await (await open(project)).check()).findings.filter(({ severity }) => severity === "error");
    expect(await errors()).toEqual([]);
    fs.rmSync(project.at("docs/a/rules.md"));
    expect(await errors()).toMatchObject([{ rule: "broken-reference" }]);
  },
);

test("an empty folder hides a dead link only if it is a submodule", async () => {
  const project = createProject(at(CLAUDE, "See [it](../../../docs/a.md)."));
  fs.mkdirSync(project.at("docs"));
  const errors = async () => (await (await open(project)).check()).summary.errors;
  expect(await errors()).toBe(1);
  project.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},docs`);
  expect(await errors()).toBe(0);
});
