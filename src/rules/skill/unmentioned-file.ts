import path from "node:path";
import { isMarkdown } from "../../discovery/walk.js";
import { agentsPageTest } from "../../documents/skill/agents-page.js";
import type { Bundle } from "../../documents/skill/bundle.js";
import { isInnerPage } from "../../documents/skill/inner-page.js";
import { innerSkills, isHousekeeping } from "../../documents/skill/page.js";
import { otherUsers } from "../../documents/skill/references/other-users.js";
import { isInReferences, isWholeRepository } from "../../documents/skill/repository-skill.js";
import { defineRule } from "../../engine/rule.js";
import { once, oncePer } from "../../once.js";

const FOUND_BY_TOOLS =
  /(?:^|\/)(?:__init__\.py|package(?:-lock)?\.json|requirements[^/]*\.txt|pyproject\.toml|tsconfig\.json|metadata\.json|[^/]*\.lock|test[-_][^/]*|[^/]*[._](?:test|spec)\.\w+)$/;

/** Each is searched for in all the skill's text. */
const MAX_SOUGHT = 500;
/** More in one folder have one cause, and one sentence on the folder mends it. */
const MAX_APART = 5;
const AFTER_A_FOLDER = /^(?![\w.-])|^[\w.-]{0,60}[*<{[$]/;

/** Whether the text names a folder as a whole, as in "the files in rules/" or "rules/*.md". */
function namesFolder(text: string, folder: string): boolean {
  const pieces = text.split(`${folder}/`).slice(1);
  return pieces.some((rest) => AFTER_A_FOLDER.test(rest)) || text.includes(`\`${folder}\``);
}

/** Tells whether any other file of the bundle mentions a file, or a folder that it lies in. */
function mentionsIn(bundle: Bundle, entry: string): (file: string) => boolean {
  // SKILL.md mentions most, and then the others need not be searched.
  const texts = [entry, ...bundle.files.filter((file) => file !== entry)].map((file) => {
    const written = bundle.textOf(file) ?? "";
    const text = once(() => written.toLowerCase());
    return { file, text, names: oncePer((folder: string) => namesFolder(text(), folder)) };
  });
  return (file) => {
    const { dir, base, name } = path.posix.parse(file.toLowerCase());
    // Code imports a module by its stem, and prose may name a page so.
    const byStem = /[-_]/.test(name) || !isMarkdown(base);
    // "Files that start with `query-`" names a family, and so do step-N.md and a script's step-$number.md.
    const family = /^[a-z\d]+[-_.]/.exec(name)?.[0];
    const families = family
      ? [`\`${family}\``, `${family}*`, `${family}n.`, `/${family}$`, `/${family}{`]
      : [];
    const spellings = [
      ...families,
      ...new Set([encodeURI(base), ...(byStem ? [name] : [base, `\`${name}\``])]),
    ];
    const folders = dir ? dir.split("/") : [];
    return texts.some(
      ({ file: other, text, names }) =>
        other !== file && (folders.some(names) || spellings.some((each) => text().includes(each))),
    );
  };
}

export const unmentionedFile = defineRule({
  id: "unmentioned-file",
  kind: "bundle",
  severity: "warning",
  summary: "A file is bundled with the skill, and no other file of the skill mentions it.",
  *check({ bundle, pages: [entry] }) {
    if (entry?.role !== "entry" || isInnerPage(bundle, entry.document.text)) return;
    // A skill inside this one is loaded, and audited, by itself.
    const inner = innerSkills(bundle);
    const isRepository = isWholeRepository(bundle);
    const unnamed = bundle.files.filter(
      (file) =>
        file !== entry.path &&
        !inner.some((folder) => file.startsWith(folder)) &&
        (!isRepository || isInReferences(file)) &&
        !isHousekeeping(file) &&
        !FOUND_BY_TOOLS.test(file) &&
        !entry.document.text.includes(path.posix.basename(file)),
    );
    if (unnamed.length === 0) return;
    const isMentioned = mentionsIn(bundle, entry.path);
    // The mention may be in what was not read.
    if (bundle.isCutShort()) return;
    const unmentioned = unnamed.slice(0, MAX_SOUGHT).filter((file) => !isMentioned(file));
    if (unmentioned.length === 0) return;
    const isUsedOtherwise = otherUsers(bundle);
    const isAgentsPage = agentsPageTest(bundle, unmentioned);
    for (const file of unmentioned) {
      if (isUsedOtherwise(file)) continue;
      const folder = path.posix.dirname(file);
      const isCrowd = unmentioned.filter((each) => path.posix.dirname(each) === folder).length > MAX_APART;
      yield {
        file,
        cause: isCrowd ? folder : undefined,
        // A program may find a data file by a name that it works out.
        severity: isMarkdown(file) && isAgentsPage(file) ? "warning" : "info",
        message: `Nothing in the skill mentions ${file}, so the agent has no reason to open it.`,
        hint: "Say in SKILL.md when to use it, or remove it.",
      };
    }
  },
});
