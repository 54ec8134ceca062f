import path from "node:path";
import { ENTRY_FILE } from "../../../fs/well-known-paths.js";
import { titleOf } from "../../../markdown/nodes.js";
import { lastStartingBy, lineAround, spanAt } from "../../../markdown/prose.js";
import type { Bundle } from "../bundle.js";
import { EXAMPLE, leadIn, sentenceAround } from "../context.js";
import type { Page } from "../page.js";
import {
  followsClone,
  isInSkillRead,
  isOuterSkills,
  isRunInUsersProject,
  isShorthand,
  liesElsewhere,
  NEIGHBOURHOOD,
} from "./elsewhere.js";
import { firstFolder, PROJECT_FOLDER } from "./folders.js";
import { candidatesFor, type PathMention, type WrittenPath, writtenPaths } from "./mentions.js";
import { isCalledOwn, isOrdered, type Treatment, treatmentOf } from "./wording.js";

// A path like `scripts/build.sh` may be the skill's, the project's, another package's, or only an example.
// It counts as the skill's only with proof: it is written from the skill's folder, the agent is sent to it and
// nothing around the skill has it, or it is listed among files that the skill does hold.

const SKILL_FOLDER = /^(?:references?|scripts|assets|templates|examples|resources)$/;
const STAND_IN = /(?:^|[/_-])(?:foo|bar|baz|xxx|xyz|x|filename|name|your|my|nnn+)(?=[/._-])|\.\.\./i;
const ABOUT_SKILLS = /(?<!\b(?:this|the) )\bskills?\b|\b(?:may|might|could|would)\b|技能|スキル/i;
const RUN =
  /(?:^\s*(?:\$ )?|[;&|(]\s*|\b(?:python3?|node|tsx|bun|deno|ruby|perl|pwsh|(?:ba|z)?sh|run|source|cat|cp)(?: -\S+)* )["']?$/;
const CHANGES_FOLDER = /(?:^|[\s;&(`])(?:cd|pushd|ssh|git clone) +(?![^\n&;]*skill)/i;
const MIN_LESSON_MENTIONS = 3;
const LISTS_FILES = /references?|resources|\bfiles\b|see also|reading|参考|參考/i;

function isSkillsFolder(bundle: Bundle, folder: string): boolean {
  return folder !== "" && !PROJECT_FOLDER.test(folder) && bundle.has(folder);
}

/** As step-N.md does, beside step-1.md. */
function standsForNumbered({ files }: Bundle, written: string): boolean {
  const stem = /^.*[-_/](?=N[-_.])/.exec(written)?.[0];
  return (
    stem !== undefined && files.some((file) => file.startsWith(stem) && /\d/.test(file.charAt(stem.length)))
  );
}

/** Whether the path alone allows that it is the skill's. */
export function mayBeOwnFile(bundle: Bundle, found: Pick<WrittenPath, "written" | "rooted">): boolean {
  const folder = firstFolder(found);
  const isOwn = found.rooted || SKILL_FOLDER.test(folder) || isSkillsFolder(bundle, folder);
  return isOwn && !STAND_IN.test(found.written) && !standsForNumbered(bundle, found.written);
}

/** Whether the path opens an item or row of a list of the skill's files. */
function isInInventory(page: Page, mention: PathMention): boolean {
  const { outer } = mention;
  const { document, bundle } = page;
  const opensItem = (at: number): boolean =>
    /^\s*(?:[-*+]|\d+\.|\|(?:[^|]*\|)*)\s*(?:[^`:：]{0,40}[:：])?[\s*`]*$/.test(
      lineAround(document.text, { start: at, end: at }).before,
    );
  if (!opensItem(outer.start)) return false;
  const heading = lastStartingBy(document.nodes.headings, outer.start);
  if (
    page.role === "entry" &&
    firstFolder(mention) === "references" &&
    heading &&
    LISTS_FILES.test(titleOf(heading))
  )
    return true;
  if (!isSkillsFolder(bundle, firstFolder(mention))) return false;
  return writtenPaths(page).some(
    ({ wholeStart, written }) =>
      Math.abs(wholeStart - outer.start) < NEIGHBOURHOOD &&
      lastStartingBy(document.nodes.headings, wholeStart) === heading &&
      opensItem(wholeStart) &&
      written.includes("/") &&
      isSkillsFolder(bundle, firstFolder({ ...mention, written })) &&
      candidatesFor(page, written).some(bundle.has),
  );
}

/** Whether the passage tells how skills are made, or gives examples. */
function isIllustration({ document }: Page, { outer }: PathMention): boolean {
  const { before, after } = sentenceAround(document, outer);
  const heading = lastStartingBy(document.nodes.headings, outer.start);
  const frame = `${heading && heading.node.depth > 1 ? titleOf(heading) : ""} ${leadIn(document, outer.start)}`;
  return ABOUT_SKILLS.test(`${frame} ${before} ${after}`) || EXAMPLE.test(frame);
}

/** A page on how skills are written names the files of any skill in passing. */
function teachesSkills(text: string): boolean {
  return (
    /frontmatter/i.test(text) && (text.match(/(?<![\w/])SKILL\.md/g)?.length ?? 0) >= MIN_LESSON_MENTIONS
  );
}

/** Whether a shell block runs the path, in the folder that it started in. */
function isRunHere({ document }: Page, mention: PathMention): boolean {
  const earlier = document.text.slice(spanAt(document.nodes.code, mention.start)?.start, mention.start);
  const { before } = lineAround(document.text, mention);
  return RUN.test(before) && !/^\s*#/.test(before) && !CHANGES_FOLDER.test(earlier);
}

/** Whether the folder that a path is written from is this skill's. */
function isRootedHere(page: Page, mention: PathMention, treatment: Treatment): boolean {
  const { text } = page.document;
  const folder = text.slice(Math.max(0, mention.wholeStart - 30), mention.start);
  const variable = /\$\{?(\w+)\}?"?\/$/.exec(folder)?.[1];
  // The page may point a variable of its own anywhere.
  if (variable && text.includes(`${variable}=`)) return false;
  const slot = /<[\w-]+>(?=\/$)/.exec(folder)?.[0];
  const isDefined = slot && [`${slot} = `, `${slot}\` = `].some((start) => text.includes(start));
  if (isDefined && liesElsewhere(page, mention)) return false;
  // In a lesson on skills, <skill-dir> is any skill's. So is a variable outside SKILL.md, where no host fills it in.
  const mayBeAnySkills =
    (slot !== undefined || page.role !== "entry") && !page.bundle.has(firstFolder(mention));
  if (mayBeAnySkills && teachesSkills(page.bundle.textOf(ENTRY_FILE) ?? "")) return false;
  if (mention.setting === "shell" || treatment === "used") return true;
  return treatment === "named" && (page.role === "entry" || slot === undefined);
}

/** Whether the page means a file that the skill itself should hold, by a path that may be one. */
export function meansOwnFile(page: Page, mention: PathMention): boolean {
  const { document, bundle } = page;
  const treatment = treatmentOf(document, mention.outer, mention.wholeStart);
  if (treatment === "optional") return false;
  if (isOuterSkills(bundle, mention)) return false;
  // The path may be whole from the project's root, where another copy of the skill has the file.
  const whole = document.text.slice(mention.wholeStart, mention.end);
  const isFound = (): boolean =>
    /^(?:\.[\w-]*\/)?skills\//.test(whole) && bundle.surroundings.projectHas(whole);
  if (mention.rooted) return isRootedHere(page, mention, treatment) && !isFound();
  if (treatment === "other") return false;

  const folder = firstFolder(mention);
  const isEntry = page.role === "entry";
  const command = document.text.slice(mention.outer.start, mention.start);
  // Hardly a project has a references/ folder, and nearly every one has scripts/.
  const isProjectsToo = /^(?:scripts|assets|templates|examples|resources)$/.test(folder);
  // So scripts/ml/train.py is a path in some other tree, unless the skill has scripts/ml/.
  const holder = isProjectsToo ? path.posix.dirname(path.posix.normalize(mention.written)) : folder;
  const isHeld = isSkillsFolder(bundle, holder);
  let isProved: boolean;
  if (isEntry && isCalledOwn(document, mention.outer)) isProved = !teachesSkills(document.text);
  else if (mention.setting === "shell")
    isProved =
      isHeld && isEntry && isRunHere(page, mention) && !(isProjectsToo && isRunInUsersProject(page, mention));
  else if (treatment === "used") {
    const isOperand = mention.setting === "prose" || RUN.test(command.replace(/^`+/, ""));
    const isOwnFolder = isHeld || !isProjectsToo;
    const isMoved =
      CHANGES_FOLDER.test(sentenceAround(document, mention.outer).before + command) ||
      (!isOwnFolder && (followsClone(page, mention) || isRunInUsersProject(page, mention)));
    isProved =
      isOperand &&
      !isMoved &&
      (isOrdered(document, mention.outer) || (isEntry && isOwnFolder && !teachesSkills(document.text)));
  } else {
    const { tableRows, lists } = document.nodes;
    const isStated =
      folder === "references" &&
      isEntry &&
      !spanAt(tableRows, mention.start) &&
      !spanAt(lists, mention.start);
    isProved = (isStated || isInInventory(page, mention)) && !isIllustration(page, mention);
  }
  return (
    isProved && !liesElsewhere(page, mention) && !isShorthand(page, mention) && !isInSkillRead(page, mention)
  );
}

/** Whether a path that differs from one of the skill's files only in letter case means that file. */
export function meansRespelledFile(
  page: Page,
  mention: PathMention,
  actual: string,
  pages: readonly Page[],
): boolean {
  const treatment = treatmentOf(page.document, mention.outer, mention.wholeStart);
  if (treatment === "optional" || treatment === "other") return false;
  if (mention.rooted) return true;
  if (page.bundle.surroundings.projectHas(mention.written)) return false;
  if (mention.written.includes("/")) return true;
  // A skill that spells its own design.md rightly means another file by DESIGN.md, and so does that file itself.
  const name = path.posix.basename(actual);
  return (
    treatment === "used" &&
    actual !== page.path &&
    !pages.some(({ document }) => document.text.includes(name))
  );
}
