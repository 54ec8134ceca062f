import { expect, test } from "vitest";
import { at, block, type Case, CLAUDE, faultsIn, SHARED } from "./support.js";

const DEAD = ["error broken-reference"];
const LOG = at(CLAUDE, "Read [the log](notes/log.md).");
const LESSON = "A SKILL.md has frontmatter. Keep SKILL.md short, and test each SKILL.md.";
const RUN = block("sh", "sh {baseDir}/scripts/weigh.sh");
const withPage = (body: string, name: string, text: string) => ({
  ...at(CLAUDE, `${body} Read references/${name}.`),
  [`${CLAUDE}/references/${name}`]: text,
});
const STUB = { ...at(SHARED, "Sort."), ...at(CLAUDE, `Follow ${SHARED}/SKILL.md.`) };

test.each<Case>([
  ["git may leave out a skill's file on purpose", { ...LOG, ".gitignore": `${CLAUDE}/notes/\n` }, []],
  ["or by accident", { ...LOG, ".gitignore": "notes/\n" }, DEAD],
  ["a changelog is the project's", { ...at(CLAUDE, "Read [it](CHANGELOG.md)."), "CHANGELOG.md": "" }, []],
  ["a lesson's page runs any skill's script", withPage(LESSON, "scripts.md", RUN), []],
  ["another page runs its own", withPage("Sort.", "scripts.md", RUN), DEAD],
  ["and so does the lesson itself", at(CLAUDE, `${LESSON}\n\n${RUN}`), DEAD],
  ["a stub may have tests that the real copy lacks", { ...STUB, [`${CLAUDE}/evals/a.json`]: "{}" }, []],
  ["but no script", { ...STUB, [`${CLAUDE}/sort.py`]: "" }, ["error copy-missing"]],
  ["an archive is not meant to load", { "archive/skills/example/SKILL.md": "Sort.\n" }, []],
  [
    "a group of skills may be named so",
    { "skills/archive/example/SKILL.md": "Sort.\n" },
    ["error frontmatter-block"],
  ],
  ["an open question may be spoken of", at(CLAUDE, "Never sort past a blocking TBD: ask first."), []],
])("%s", async (_, files, expected) => {
  expect(await faultsIn(files)).toEqual(expected);
});
