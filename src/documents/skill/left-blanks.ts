import type { Document } from "../../markdown/document.js";
import { type ProseMatch, type Sides, spanAt } from "../../markdown/prose.js";
import { isInForm, isIntroducedAsForm } from "./forms.js";
import { CLOSES, OPENS, REPLACED, SPOKEN_OF } from "./marker-words.js";

const SLOT = /(?<![\w\]])(?:\[[^\]\n]{3,80}\](?![([:])|\{[^}\n]{2,60}\})/g;

/** Whether a blank in brackets was the author's to fill in. */
export function isBlankLeft(document: Document, { text, offset }: ProseMatch, line: Sides): boolean {
  const { before, after } = line;
  if (/\w$/.test(before)) return false;
  // Inside a line, it is what a lesson tells the agent to write in another skill.
  if (
    text.includes("this skill") &&
    !/^.{1,3}todo/i.test(text) &&
    offset >= document.bodyOffset &&
    `${before}${after}`.trim()
  )
    return false;
  // A tag that is closed again is markup, and what it holds tells the agent what goes there.
  if (/^<\w+>$/.test(text) && after.includes(`</${text.slice(1)}`)) return false;
  if (/^.{1,3}todo[:：]/i.test(text)) return !SPOKEN_OF.test(before);
  if (/^\W+(?:todo|placeholder)\W+$/i.test(text))
    return /(?:[:：]\s*)$/.test(before) || (OPENS.test(before) && CLOSES.test(after));
  if (isInForm(document, offset, line) || REPLACED.test(before)) return false;
  // One blank may be forgotten. Several together are a form.
  const { lists, blocks, tableRows } = document.nodes;
  if (spanAt(tableRows, offset)) return false;
  const { start, end } = spanAt(lists, offset) ?? spanAt(blocks, offset) ?? { start: offset, end: offset };
  const rest =
    document.text.slice(Math.max(start, offset - 300), offset) +
    document.text.slice(offset + text.length, Math.min(end, offset + 400));
  if (rest.replace(/`[^`]*`/g, "").match(SLOT) || /^#+ .*\w/.test(before)) return false;
  return !isIntroducedAsForm(document, start);
}
