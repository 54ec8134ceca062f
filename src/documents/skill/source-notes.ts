import type { Document } from "../../markdown/document.js";
import { lastStartingBy, lineAround, type ProseMatch, spanAt } from "../../markdown/prose.js";
import { PART_OF_THE_SKILL } from "./marker-words.js";

// A reference page is often a copy of other documents, or a record of facts. What those leave open is no gap in the skill.

const HEADING = /^#{1,6} /m;

/** A comment is a gap only where it stands in for a section's text. */
function isRemark({ text, nodes }: Document, offset: number): boolean {
  const comment = spanAt(nodes.comments, offset);
  if (!comment) return false;
  const before = text.slice(lastStartingBy(nodes.headings, offset)?.end ?? 0, comment.start);
  const [after = ""] = text.slice(comment.end).split(HEADING, 1);
  return `${before}${after}`.trim() !== "";
}

/** An item such as "- Score: TODO" records that a fact is unknown. */
function isUnknownFact(before: string, after: string): boolean {
  return (
    /^\s*[-*+] .*[:：][\s*_]*$/.test(before) && /^[\s*_]*$/.test(after) && !PART_OF_THE_SKILL.test(before)
  );
}

/** A sentence such as "Export is TBD." records what its subject has yet to settle. */
function isUnsettledFact(before: string, text: string): boolean {
  const subject = /^(.*) (?:is|are)(?: still)? $/.exec(before)?.[1];
  return text === "TBD" && subject !== undefined && !PART_OF_THE_SKILL.test(subject);
}

/** A note that names its owner or its ticket, as TODO(#12) does, is written as in source code, and came with that. */
function isFromCode(after: string): boolean {
  return /^\([^\s)]+\):/.test(after) && !PART_OF_THE_SKILL.test(after);
}

/** What a dated entry leaves to do is work on its subject, as it stood that day. */
function isInLog({ text, nodes }: Document, offset: number): boolean {
  const entry = nodes.headings.findLast(({ start, node }) => start < offset && node.depth <= 2);
  return entry?.node.depth === 2 && /^\W*\d{4}-\d\d-\d\d/.test(text.slice(entry.start, entry.end));
}

/** A comment with a ticket, beside text that is written, reminds the maintainers of later work. */
export function isReminder(document: Document, { text, offset }: ProseMatch): boolean {
  const { after } = lineAround(document.text, { start: offset, end: offset + text.length });
  return /^\(\S*\d\):/.test(after) && isFromCode(after) && isRemark(document, offset);
}

/** Whether a marker on a reference page belongs to what the page quotes or records. */
export function isSourceNote(document: Document, { text, offset }: ProseMatch): boolean {
  const { before, after } = lineAround(document.text, { start: offset, end: offset + text.length });
  return (
    /^> *$/.test(before) ||
    isUnknownFact(before, after) ||
    isUnsettledFact(before, text) ||
    isFromCode(after) ||
    isRemark(document, offset) ||
    isInLog(document, offset)
  );
}
