import path from "node:path";
import { isMarkdown } from "../../discovery/walk.js";
import { ENTRY_FILE } from "../../fs/well-known-paths.js";
import { once } from "../../once.js";
import type { Bundle } from "./bundle.js";
import { isHousekeeping } from "./page.js";
import { isRetired } from "./retired.js";

// People keep their own papers beside a skill too, and nothing needs to mention those.

const AGENTS_FOLDER =
  /^(?:references?|refs|guides|rules|prompts|steps|checklists|workflows|examples|templates|resources|assets)\/|^docs\/[^/]+$/;
const USUAL_PAGE = /^(?:reference|examples?|forms|guide)\.md$/i;
/** Of how the skill came about, or of a run. */
const RECORD =
  /(?:^|[/_-])(?:log|history|benchmark|test-report)\.md$|(?:^|\/)(?:provenance|acknowledge?ments|attribution|credits)\.md$|^(?:notes?|spec)\.md$|(?:^|\/)\d{4}-\d\d-\d\d-[^/]+$/i;
/** A form or another version beside SKILL.md, or what "_" sets apart. */
const SET_ASIDE = /^[^/]*template\.md$|(?:^|\/)skill[._-][^/]+\.md$|(?:^|\/)_/i;
/** The papers of any piece of software. */
const PROJECT_PAPER =
  /(?:^|\/)(?:INSTALL\w*|DEPLOY|SETUP|QUICK_?START|DESIGN|TASKS|TODO|ROADMAP|ARCHITECTURE)\.md$/;
const NAMED_AS_README = /^[A-Z_-]+\.md$/;

/** A command, a subagent or a hook is found by its place and its frontmatter, once a tool has installed it. */
function isForTool(file: string, text: string): boolean {
  return /^(?:command|agent|hook)s?\//.test(file) && /^---\n(?:.+\n)*?description:/.test(text);
}

/** Tells whether one of the `unmentioned` pages was written for the agent: it lies, and is named, as such pages are. */
export function agentsPageTest(
  { files, textOf }: Bundle,
  unmentioned: readonly string[],
): (file: string) => boolean {
  // The pages that the skill does use show where it keeps the agent's, and how it names them.
  const used = once(() =>
    files.filter(
      (each) =>
        isMarkdown(each) && each !== ENTRY_FILE && !isHousekeeping(each) && !unmentioned.includes(each),
    ),
  );
  return (file) => {
    const text = textOf(file) ?? "";
    if (RECORD.test(file) || SET_ASIDE.test(file) || isRetired(text) || isForTool(file, text)) return false;
    if (AGENTS_FOLDER.test(file) || USUAL_PAGE.test(file)) return true;
    if (PROJECT_PAPER.test(file)) return false;
    if (NAMED_AS_README.test(file))
      return used().length === 0 || used().some((each) => NAMED_AS_README.test(each));
    const folder = path.posix.dirname(file);
    return folder === "." || used().some((each) => path.posix.dirname(each) === folder);
  };
}
