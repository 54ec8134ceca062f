import type { Document } from "../../markdown/document.js";
import { titleOf } from "../../markdown/nodes.js";
import { lastStartingBy, sectionTitleAt, spanAt } from "../../markdown/prose.js";
import { leadIn, wordsRightAbove } from "./context.js";

// A page may hold a form for the agent, whose blanks are meant.

const TEMPLATE =
  /template|skeleton|boilerplate|(?:output|report|response) (?:format|structure)|plantilla|vorlage|\b(?:este|ce) mod[eè]l[eo]\b|шаблон|模板|テンプレート|템플릿/i;
/** "Report template" heads one, and "Template rendering" is about them. */
const TITLE_OF_TEMPLATE = new RegExp(`(?:${TEMPLATE.source})\\W*$|^plantilla\\b`, "i");
const FORM =
  /\b(?:format|structure|form|fill(?:ing)? in|reply|respond|output|like this|example|sample)\b|格式|形式/i;
const MAX_SECTIONS_IN_A_TEMPLATE = 30;
const MAX_LABEL_LENGTH = 120;

function callsForm(words: string): boolean {
  return TEMPLATE.test(words) || FORM.test(words);
}

/** Whether this is text that the page hands to the agent to fill in or to imitate. */
export function isInForm(document: Document, offset: number, { before }: { before: string }): boolean {
  const lead = leadIn(document, offset);
  // The page's own title names the skill, not a form.
  const isUnderTitle =
    lastStartingBy(document.nodes.headings, offset)?.start === document.nodes.headings[0]?.start &&
    document.nodes.headings[0]?.node.depth === 1;
  const title = isUnderTitle && document.bodyOffset > 0 ? "" : sectionTitleAt(document, offset);
  return /^\s*>/.test(before) || TEMPLATE.test(`${title} ${lead}`) || FORM.test(lead);
}

/** The titles of the sections around an offset, less the page's own. */
function titlesAround({ nodes }: Document, offset: number): string[] {
  const titles: string[] = [];
  let depth = Number.POSITIVE_INFINITY;
  let heading = lastStartingBy(nodes.headings, offset);
  for (let count = 0; heading && count < MAX_SECTIONS_IN_A_TEMPLATE; count++) {
    if (heading.node.depth < depth && heading.node.depth > 1) titles.push(titleOf(heading));
    depth = Math.min(depth, heading.node.depth);
    heading = lastStartingBy(nodes.headings, heading.start - 1);
  }
  return titles;
}

/** The last line above a block or a row of sections, if it is short enough to be a label. */
function labelAbove(document: Document, start: number): string {
  const line = wordsRightAbove(document, start).split("\n").at(-1) ?? "";
  return line.length < MAX_LABEL_LENGTH ? line : "";
}

/** The same, if it ends in a colon. */
function introductionTo(document: Document, start: number): string {
  const label = labelAbove(document, start);
  return /[:：]\**$/.test(label) ? label : "";
}

/** Whether the words above a list or paragraph introduce it as something to fill in. */
export function isIntroducedAsForm(document: Document, start: number): boolean {
  return callsForm(introductionTo(document, start));
}

/** Whether the words above the offset's paragraph, or above the sections of its level, hand those over as a form. */
function isHandedOver(document: Document, offset: number): boolean {
  const { blocks, headings } = document.nodes;
  const start = spanAt(blocks, offset)?.start ?? offset;
  // A blank that is all that follows "Use this template:" stands where the template should.
  if (start < offset - 1 && TEMPLATE.test(introductionTo(document, start))) return true;
  const own = lastStartingBy(headings, offset);
  // Those of a higher level are the page's own sections.
  if (!own || own.node.depth < 3) return false;
  let heading: typeof own | undefined = own;
  for (let count = 0; heading && heading.node.depth === own.node.depth; count++) {
    const lead = introductionTo(document, heading.start);
    if (lead || count === MAX_SECTIONS_IN_A_TEMPLATE)
      return callsForm(lead) || /\bthese sections\b/.test(lead);
    heading = lastStartingBy(headings, heading.start - 1);
  }
  return false;
}

/** Whether a section around the offset, or the words right above its list, say that it is a template. */
export function isInTemplate(document: Document, offset: number): boolean {
  const list = spanAt(document.nodes.lists, offset);
  return (
    (list !== undefined && TEMPLATE.test(labelAbove(document, list.start))) ||
    isHandedOver(document, offset) ||
    titlesAround(document, offset).some((title) => TITLE_OF_TEMPLATE.test(title))
  );
}
