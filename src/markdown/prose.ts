import { matchesIn } from "../text/matches.js";
import type { Sought } from "../text/scan.js";
import type { Document } from "./document.js";
import { type Span, titleOf } from "./nodes.js";

export interface ProseMatch {
  text: string;
  offset: number;
}

/** Far enough to hold a sentence, and short enough to keep a search of one huge line linear. */
const CONTEXT_LENGTH = 240;

/** The last of the ordered `spans` that starts at or before `offset`. */
export function lastStartingBy<Each extends Span>(spans: readonly Each[], offset: number): Each | undefined {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((spans[middle] as Each).start <= offset) low = middle + 1;
    else high = middle;
  }
  return low > 0 ? spans[low - 1] : undefined;
}

export function spanAt<Each extends Span>(spans: readonly Each[], offset: number): Each | undefined {
  const span = lastStartingBy(spans, offset);
  return span && offset < span.end ? span : undefined;
}

/** Matches of a global `pattern` outside code. It runs on the source, so offsets need no mapping. */
export function matchProse(document: Document, pattern: RegExp | Sought): ProseMatch[] {
  return (pattern instanceof RegExp ? matchesIn(document.text, pattern) : document.scan.matches(pattern))
    .filter(({ index }) => !spanAt(document.nodes.code, index))
    .map(({ 0: text, index }) => ({ text, offset: index }));
}

/** The text on either side of a span. */
export interface Sides {
  before: string;
  after: string;
}

/** What stands on the same line on either side of a span. */
export function lineAround(text: string, { start, end }: Span): Sides {
  const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  const [after = ""] = text.slice(end, end + CONTEXT_LENGTH).split("\n", 1);
  return { before: before.slice(before.lastIndexOf("\n") + 1), after };
}

export function sectionTitleAt(document: Document, offset: number): string {
  const heading = lastStartingBy(document.nodes.headings, offset);
  return heading ? titleOf(heading) : "";
}
