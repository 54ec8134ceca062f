import path from "node:path";
import { nearest } from "../../english.js";
import type { Span } from "../../markdown/nodes.js";
import type { Bundle } from "../bundle.js";
import type { Page } from "../page.js";
import { anchorsOf, hasAnchor } from "../references/anchors.js";
import { type LocalLink, leavesSkill, localLinks, resolveFrom } from "../references/links.js";
import { asMention, candidatesFor, type WrittenPath, writtenPaths } from "../references/mentions.js";
import { mayBeOwnFile, meansOwnFile } from "../references/ownership.js";
import type { BundleRule, Problem } from "../rule.js";

// These name a file of the user's project, whatever the skill holds.
const PROJECT_FILE =
  /^(?:\.\/)?(?:\.[\w-]+\/|(?:README|AGENTS|CLAUDE|GEMINI|CONTRIBUTING|CHANGELOG|SKILL)\.md$)/i;

function respelled(written: string, actual: string): string {
  const names = actual.split("/");
  const respell = (name: string): string =>
    name.startsWith("..") || name === "." || !name ? name : (names.pop() ?? name);
  return written.split("/").reverse().map(respell).reverse().join("/");
}

function missing(page: Page, bundle: Bundle, place: Span & { written: string }, targets: string[]): Problem {
  const { start, end, written } = place;
  const problem = { file: page.path, offset: start, message: `${written} does not exist.` };
  const actual = targets.map(bundle.spellingOf).find(Boolean);
  if (!actual) {
    const name = path.posix.basename(written);
    const guess =
      bundle.files.find((file) => path.posix.basename(file) === name) ??
      nearest(targets[0] ?? "", bundle.files);
    return {
      ...problem,
      hint: guess ? `Did you mean ${guess}?` : "Add the file to the skill, or remove the reference.",
    };
  }
  const at = start + page.document.text.slice(start, end).lastIndexOf(written);
  const edit =
    at < start ? undefined : { start: at, end: at + written.length, text: respelled(written, actual) };
  return { ...problem, hint: `The file is named ${actual}, and letter case matters on Linux.`, edit };
}

function checkLink(page: Page, link: LocalLink, bundle: Bundle, pages: readonly Page[]): Problem | undefined {
  const { written, target, anchor, start } = link;
  const place = { file: page.path, offset: start, severity: "warning" } as const;
  if (bundle.has(target)) {
    const document = anchor ? pages.find((each) => each.path === target)?.document : undefined;
    if (!document || hasAnchor(document, anchor)) return undefined;
    const guess = nearest(anchor, anchorsOf(document).values());
    const hint = guess ? `Did you mean #${guess}?` : "Link to a heading that is there.";
    return { ...place, message: `${written || "This file"} has no heading for #${anchor}.`, hint };
  }
  if (bundle.has(resolveFrom(".", written)) && !leavesSkill(resolveFrom(".", written))) {
    const fromPage = path.posix.relative(path.posix.dirname(page.path), written);
    return {
      ...place,
      message: `${written} is written from the skill's folder, but a link leads from its own file.`,
      hint: `Write ${fromPage}.`,
    };
  }
  return /^(?:\.\/)?\.[\w-]+\//.test(written) ? undefined : missing(page, bundle, link, [target]);
}

function checkPath(page: Page, found: WrittenPath, bundle: Bundle): Problem | undefined {
  const targets = candidatesFor(page, found.written).filter((target) => !leavesSkill(target));
  const isListed = targets.some(bundle.spellingOf);
  if (targets.length === 0 || !(isListed || mayBeOwnFile(bundle, found))) return undefined;
  const mention = targets.some(bundle.has) ? undefined : asMention(page, found);
  return mention && (isListed || meansOwnFile(page.document, bundle, mention))
    ? missing(page, bundle, mention, targets)
    : undefined;
}

export const brokenReference: BundleRule = {
  id: "broken-reference",
  severity: "error",
  *check({ bundle, pages }) {
    for (const page of pages.filter(({ role }) => role !== "template")) {
      for (const link of localLinks(page)) {
        const problem = leavesSkill(link.target) ? undefined : checkLink(page, link, bundle, pages);
        if (problem) yield problem;
      }
      // A shared page speaks of the files of whichever skill reads it.
      for (const found of page.role === "shared" ? [] : writtenPaths(page)) {
        const problem = PROJECT_FILE.test(found.written) ? undefined : checkPath(page, found, bundle);
        if (problem) yield problem;
      }
    }
  },
};
