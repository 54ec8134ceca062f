import { expect, test } from "vitest";
import { at, block, type Case, CLAUDE, faultsIn, LOOSE } from "./support.js";

const THROUGH_HOME = {
  ...at(LOOSE, "Read ~/.claude/skills/example/trays.md."),
  [`${LOOSE}/trays.md`]: "Small.\n",
};

test.each<Case>([
  [
    "a README may send the skills to that home folder",
    { ...THROUGH_HOME, "README.md": "Clone this as ~/.claude.\n" },
    [],
  ],
  [
    "but not to others as well",
    { ...THROUGH_HOME, "README.md": "Copy to ~/.claude/skills or ~/.codex/skills.\n" },
    ["warning install-path"],
  ],
  [
    "a page may give each host's place",
    {
      ...THROUGH_HOME,
      ...at(LOOSE, "- ~/.claude/skills/example/trays.md\n- ~/.codex/skills/example/trays.md"),
    },
    [],
  ],
  ["and may lack their dots", { ...THROUGH_HOME, zshrc: "" }, []],
  [
    "a command may take the first place that has the file",
    {
      ...THROUGH_HOME,
      ...at(LOOSE, block("sh", `ls ~/${CLAUDE}/trays.md \\\n  trays.md 2>/dev/null | head -1`)),
    },
    [],
  ],
  [
    "dotfiles may spell a folder's dot out",
    {
      ...at("home/dot_claude/skills/example", "Read ~/.claude/skills/example/trays.md."),
      "home/dot_claude/skills/example/trays.md": "Small.\n",
    },
    [],
  ],
  [
    "the repository may be that folder of the home",
    { ...THROUGH_HOME, "settings.json": "{}", "CLAUDE.md": "" },
    [],
  ],
  [
    "but not another host's",
    { ...THROUGH_HOME, "settings.json": "{}", "GEMINI.md": "" },
    ["warning install-path"],
  ],
])("%s", async (_, files, expected) => {
  expect(await faultsIn(files)).toEqual(expected);
});

const inHome = (lead: string, user: string) => ({
  ...at(CLAUDE, `${lead}\n\n${block("sh", `cat /home/${user}/.claude/skills/example/trays.md`)}`),
  [`${CLAUDE}/trays.md`]: "Small.\n",
});
const WARNED = ["warning install-path"];

test.each<Case>([
  [
    "an installer puts them there",
    { ...THROUGH_HOME, "install.sh": 'cp -R skills "$HOME/.claude/skills"' },
    [],
  ],
  ["it puts them elsewhere", { ...THROUGH_HOME, "install.sh": "cp -R skills ~/.codex/skills" }, WARNED],
  ["it puts other files there", { ...THROUGH_HOME, "setup.sh": "cp bell.sh ~/.claude/bell.sh" }, WARNED],
  ["so does a Makefile", { ...THROUGH_HOME, Makefile: "TO = $(HOME)/.claude/skills\n" }, []],
  [
    "a mount does not",
    { ...THROUGH_HOME, Makefile: "RUN = docker run -v ~/.claude:/root/.claude\n" },
    WARNED,
  ],
  ["the repository is that folder", { ...THROUGH_HOME, "settings.json": "{}", "claude.md": "" }, []],
  ["an example has anyone's home", inHome("Give the whole path, for example:", "user"), []],
  ["an example has someone's", inHome("Give the whole path, for example:", "postie"), WARNED],
  ["an order has anyone's", inHome("Run:", "user"), WARNED],
])("%s", async (_, files, expected) => {
  expect(await faultsIn(files)).toEqual(expected);
});
