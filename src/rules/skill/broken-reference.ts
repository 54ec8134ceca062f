import path from "node:path";
import { lackedByPlugin } from "../../documents/manifest/plugin-root.js";
import type { Bundle } from "../../documents/skill/bundle.js";
import type { Page } from "../../documents/skill/page.js";
import { anchorsOf, hasAnchor, longerAnchor } from "../../documents/skill/references/anchors.js";
import { skillNamedBeside } from "../../documents/skill/references/elsewhere.js";
import { isFromAboveProject } from "../../documents/skill/references/from-above.js";
import { isLinkExcused, isLinkSample } from "../../documents/skill/references/link-wording.js";
import {
  type LocalLink,
  leavesSkill,
  localLinks,
  resolveFrom,
} from "../../documents/skill/references/links.js";
import { isMadeBeside, madeFiles } from "../../documents/skill/references/made-files.js";
import {
  asMention,
  candidatesFor,
  type WrittenPath,
  writtenPaths,
} from "../../documents/skill/references/mentions.js";
import { goneOriginal } from "../../documents/skill/references/original.js";
import {
  isInProjectTemplate,
  isProvedAbsent,
  leavesProject,
  staysWithSkill,
} from "../../documents/skill/references/outside.js";
import {
  mayBeOwnFile,
  meansOwnFile,
  meansRespelledFile,
} from "../../documents/skill/references/ownership.js";
import { missingFromPlugin } from "../../documents/skill/references/plugin-paths.js";
import { defineRule, type Problem } from "../../engine/rule.js";
import { INSTRUCTIONS_FILES } from "../../hosts/hosts.js";
import { nearest } from "../../text/english.js";
import { caseRepair, missing, missingLink } from "./missing-file.js";

/** A skill may lack a README of its own, but these are always the project's. */
const ONLY_THE_PROJECTS = [...INSTRUCTIONS_FILES, "CONTRIBUTING.md", "CHANGELOG.md"];
const PROJECT_FILES = new Set(
  ["README.md", "SKILL.md", ...ONLY_THE_PROJECTS].map((file) => file.toLowerCase()),
);
const IN_A_DOT_FOLDER = /^(?:\.\/)?\.[\w-]+\//;
const MAX_LINKS_TRIED = 100;
/** Links that leave the project mostly share their cause: the skills were moved, or copied from a deeper folder. */
const TOO_HIGH = "above the project";
const LINE_OF_CODE = /^L\d+(?:-L?\d+)?$/;

interface Search {
  bundle: Bundle;
  pages: readonly Page[];
  isMade(written: string): boolean;
}

/** Some paths name a file of the user's project, whatever the skill holds. */
function isProjectFile(written: string): boolean {
  return IN_A_DOT_FOLDER.test(written) || PROJECT_FILES.has(written.replace(/^\.\//, "").toLowerCase());
}

/** Whether the page has a link that works only from the project's root, so that its others may start there too. */
function linksFromRoot(page: Page): boolean {
  const { has, surroundings } = page.bundle;
  return localLinks(page)
    .slice(0, MAX_LINKS_TRIED)
    .some(
      ({ written, target }) =>
        !isProjectFile(written) && !leavesSkill(target) && !has(target) && surroundings.projectHas(written),
    );
}

function checkLink(page: Page, link: LocalLink, { bundle, pages, isMade }: Search): Problem | undefined {
  const { written, target, anchor, start, end } = link;
  const place = {
    file: page.path,
    offset: start,
    end,
    severity: "warning",
    cause: `${target}#${anchor}`,
  } as const;
  if (bundle.has(target)) {
    const document = anchor ? pages.find((each) => each.path === target)?.document : undefined;
    if (!document || hasAnchor(document, anchor)) return undefined;
    const longer = longerAnchor(document, anchor);
    const guess = longer ?? nearest(anchor, anchorsOf(document).values());
    if (!guess && isLinkSample(page.document, link)) return undefined;
    const hint = guess ? `Did you mean #${guess}?` : "Link to a heading that is there.";
    // A reference that the agent has open is read whole, and was often saved from a site with other anchors.
    const severity = longer || (target === page.path && page.role !== "entry") ? "info" : "warning";
    return { ...place, severity, message: `${written || "This file"} has no heading for #${anchor}.`, hint };
  }
  if (bundle.has(resolveFrom(".", written)) && !leavesSkill(resolveFrom(".", written))) {
    const fromPage = path.posix.relative(path.posix.dirname(page.path), written);
    return {
      ...place,
      // That is where an agent looks first, so only a person who clicks it is misled.
      severity: "info",
      message: `${written} is written from the skill's folder, but a link leads from its own file.`,
      hint: `Write ${fromPage}.`,
    };
  }
  if (IN_A_DOT_FOLDER.test(written) || isLinkExcused(page.document, link)) return undefined;
  // A skill that is installed elsewhere means the source of the project that it will work on, which cannot be seen.
  const isUsersCode = LINE_OF_CODE.test(anchor) && !link.rooted && !mayBeOwnFile(bundle, link);
  if (isUsersCode && !bundle.surroundings.isInHostFolder) return undefined;
  // An agent that works in the project finds a file that is written from its root.
  const mayBeOwn = isProjectFile(written) && !ONLY_THE_PROJECTS.includes(written) && !linksFromRoot(page);
  const isProjects =
    !link.rooted &&
    !mayBeOwn &&
    (bundle.surroundings.projectHas(written) || isFromAboveProject(bundle, written));
  if (isProjects)
    return {
      ...place,
      severity: "info",
      message: `${written} is a file of the project, but a link leads from its own file.`,
      hint: "Write the path in backticks, or link to it from this file.",
    };
  if (isMade(written)) return undefined;
  const owner = skillNamedBeside(page, link);
  if (!owner) return missingLink(page, link, bundle);
  return {
    ...place,
    severity: "info",
    message: `${written} is a file of the skill ${owner}, but a link leads from its own file.`,
    hint: `Write ${path.posix.join(...page.path.split("/").fill(".."), owner, written)}.`,
  };
}

function checkLinkOut(page: Page, link: LocalLink, { bundle, isMade }: Search): Problem | undefined {
  const { written, target, start, end } = link;
  const { above, has } = bundle.surroundings;
  if (page.role === "shared" || !staysWithSkill(bundle.surroundings, target)) return undefined;
  if (isInProjectTemplate(bundle.surroundings)) return undefined;
  const isAbsent = isProvedAbsent(page, link);
  if (!(isAbsent || leavesProject(bundle.surroundings, target)) || isLinkExcused(page.document, link))
    return undefined;
  const tail = target.replace(/^(?:\.\.\/)+/, "");
  const meant = [".", ...above].map((up) => `${up}/${tail}`).find(has);
  // Nothing is known of what lies above the project, but a path that the project has shows a step up too many.
  if (!isAbsent && (!meant || !tail.includes("/") || isProjectFile(tail) || has(target))) return undefined;
  // A file that is there at another depth has been made already.
  if (!meant && isMade(written)) return undefined;
  const fromPage = meant && path.posix.join(...page.path.split("/").slice(1).fill(".."), meant);
  return {
    file: page.path,
    offset: start,
    end,
    severity: isAbsent ? undefined : "warning",
    cause: isAbsent ? target : TOO_HIGH,
    sharedCause: isAbsent ? bundle.surroundings.fromRoot(target) : TOO_HIGH,
    message: isAbsent ? `${written} does not exist.` : `${written} leads out of the project.`,
    hint: fromPage ? `Did you mean ${fromPage}?` : "Correct the path, or remove the link.",
  };
}

function checkPath(page: Page, found: WrittenPath, { bundle, pages, isMade }: Search): Problem | undefined {
  if (found.rooted && leavesSkill(found.written)) return undefined;
  const targets = candidatesFor(page, found.written).filter((target) => !leavesSkill(target));
  const actual = targets.map(bundle.spellingOf).find(Boolean);
  if (targets.length === 0 || !(actual || mayBeOwnFile(bundle, found))) return undefined;
  const mention = targets.some(bundle.has) ? undefined : asMention(page, found);
  if (!mention) return undefined;
  const { start, written, rooted } = mention;
  const isMeant = actual ? meansRespelledFile(page, mention, actual, pages) : meansOwnFile(page, mention);
  if (!isMeant || isMade(written) || (!rooted && isMadeBeside(page, written))) return undefined;

  const problem = missing(page, bundle, mention, targets);
  if (!actual) return problem;
  // A bare STYLE.md or scripts/Build.sh may be a file of whichever project uses the skill.
  if (!rooted && !/^(?:\.\/)?references?\//i.test(written))
    return {
      ...problem,
      hint: `${problem.hint} If you mean another file, write "the project's ${written}".`,
    };
  return { ...problem, repair: caseRepair(bundle, start, written, targets) };
}

function missingOriginal(page: Page): Problem[] {
  const original = goneOriginal(page);
  if (!original) return [];
  const { start, end, written, target } = original;
  return [
    {
      file: page.path,
      offset: start,
      end,
      cause: target,
      sharedCause: page.bundle.surroundings.fromRoot(target),
      message: `This skill only points to ${written}, which does not exist.`,
      hint: "Restore the real copy, or remove the skill.",
    },
  ];
}

function checkPluginPaths(page: Page, { bundle, isMade }: Search): Problem[] {
  return missingFromPlugin(page)
    .filter(({ written }) => !isMade(written))
    .map(({ wholeStart, end, written }) => ({
      file: page.path,
      offset: wholeStart,
      end,
      severity: "warning",
      cause: `plugin ${written}`,
      ...lackedByPlugin(written),
      ...(bundle.has(written) && { hint: `It is in the skill's own folder, so write ${written} alone.` }),
    }));
}

export const brokenReference = defineRule({
  id: "broken-reference",
  kind: "bundle",
  severity: "error",
  summary: "A file or heading that the skill points to is not there.",
  *check({ bundle, pages }) {
    const search = { bundle, pages, isMade: madeFiles(pages) };
    for (const page of pages.filter(({ role }) => role !== "template")) {
      yield* missingOriginal(page);
      yield* checkPluginPaths(page, search);
      for (const link of localLinks(page)) {
        const problem = (leavesSkill(link.target) ? checkLinkOut : checkLink)(page, link, search);
        if (problem) yield problem;
      }
      // A shared page speaks of the files of whichever skill reads it.
      for (const found of page.role === "shared" ? [] : writtenPaths(page)) {
        const problem = isProjectFile(found.written) ? undefined : checkPath(page, found, search);
        if (problem) yield problem;
      }
    }
  },
});
