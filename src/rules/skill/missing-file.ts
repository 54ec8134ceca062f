import path from "node:path";
import type { Bundle } from "../../documents/skill/bundle.js";
import type { Page } from "../../documents/skill/page.js";
import { isCalledAnothers } from "../../documents/skill/references/link-wording.js";
import type { LocalLink } from "../../documents/skill/references/links.js";
import { rightSpelling } from "../../documents/skill/references/respelling.js";
import type { Problem } from "../../engine/rule.js";
import type { Span } from "../../markdown/nodes.js";
import { nearest } from "../../text/english.js";

// What broken-reference says of a file that the skill lacks, and how it is repaired.

/** A rule such as "references/" may hide the file by accident. One that names the skill does not. */
function isLeftOutOnPurpose({ name, surroundings, isKeptFromGit }: Bundle, target: string): boolean {
  const rules = surroundings.textOf(`${surroundings.above.at(-1) ?? "."}/.gitignore`) ?? "";
  return rules.includes(`/${name}/${target.split("/", 1)[0]}`) && isKeptFromGit(target);
}

export function missing(
  page: Page,
  bundle: Bundle,
  place: Span & { written: string },
  targets: string[],
): Problem {
  const { start, end, written } = place;
  const problem = {
    file: page.path,
    offset: start,
    end,
    cause: targets[0],
    message: `${written} does not exist.`,
  };
  const actual = targets.map(bundle.spellingOf).find(Boolean);
  if (actual) return { ...problem, hint: `The file is named ${actual}, and letter case matters on Linux.` };
  if (targets.some((target) => isLeftOutOnPurpose(bundle, target)))
    return { ...problem, severity: "info", hint: "Git ignores it, so say what to do where it is absent." };
  const name = path.posix.basename(written);
  const guess =
    bundle.files.find((file) => path.posix.basename(file) === name) ??
    nearest(targets[0] ?? "", bundle.files);
  return {
    ...problem,
    hint: guess ? `Did you mean ${guess}?` : "Add the file to the skill, or remove the reference.",
  };
}

export function caseRepair(
  bundle: Bundle,
  start: number,
  written: string,
  targets: string[],
): Problem["repair"] {
  const text = rightSpelling(bundle, written, targets);
  if (!text) return undefined;
  return {
    description: "corrected the letter case of a path",
    edits: [{ offset: start, end: start + written.length, text }],
  };
}

export function missingLink(page: Page, link: LocalLink, bundle: Bundle): Problem {
  const { start, end, written, target } = link;
  const problem = missing(page, bundle, link, [target]);
  if (!bundle.spellingOf(target) || isCalledAnothers(page.document, link)) return problem;
  // The label and the title may hold the same words as the destination.
  const source = page.document.text.slice(start, end);
  const opening = [...source.matchAll(/\][(:]\s*<?/g)].findLast(({ 0: mark, index }) =>
    source.startsWith(written, index + mark.length),
  );
  return {
    ...problem,
    repair: opening && caseRepair(bundle, start + opening.index + opening[0].length, written, [target]),
  };
}
