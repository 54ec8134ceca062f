import type { Document } from "../../markdown/document.js";
import type { Span } from "../../markdown/nodes.js";
import { lastStartingBy, lineAround, type Sides, spanAt } from "../../markdown/prose.js";

// What stands around a place in a page, by which rules tell what the page says from what it only shows.

const REACH = 300;
const MAX_PAIRED = 1200;
const SENTENCE_END = /(?<!\be\.g|\bi\.e|\bz\. ?B|\b[pz]|\be[jx])[.!?](?:\s|$)|[。！？]/;
const QUOTE_PAIRS = /"[^"]*"|“[^”]*”|„[^“]*“|«[^»]*»|「[^」]*」|『[^』]*』|‘[^’]*’|(?<!\w)'[^']*'(?!\w)/g;

const SAMPLE_LABEL =
  /^[*_]*(?:before|after|right|(?:good|bad|wrong)(?:(?: [a-z-]+){1,2}(?=[*_]*:))?)[*_:]*$/i;

export const SENDS_NEXT = /\b(?:see|read|consult|follow)\b[^,;]*$/i;

export const EXAMPLE =
  /\be\.g\.|\b(?:examples?|for instance|such as|typical|samples?|ejemplos?|exemples?|exemplos?|beispiele?)\b|ví dụ|\bz\. ?B\.|\bp\. ?e[jx]\.|например|例如|比如|示例|範例|例えば|例[:：]|예[:시]/i;

/** The rest of the sentence on either side of a span. Outside a paragraph or table row, a line is a sentence. */
export function sentenceAround(document: Document, span: Span): Sides {
  const block = spanAt(document.nodes.blocks, span.start);
  const { before, after } = block
    ? {
        before: document.text.slice(Math.max(block.start, span.start - REACH), span.start),
        after: document.text.slice(span.end, Math.min(block.end, span.end + REACH)),
      }
    : lineAround(document.text, span);
  return { before: before.split(SENTENCE_END).at(-1) ?? "", after: after.split(SENTENCE_END, 1)[0] ?? "" };
}

/** The last paragraph before `start`, if it is in the same section. */
function blockAbove({ nodes: { blocks, headings } }: Document, start: number): Span | undefined {
  const block = lastStartingBy(blocks, start - 1);
  return block && block.start > (lastStartingBy(headings, start - 1)?.start ?? -1) ? block : undefined;
}

function endOf({ text }: Document, { start, end }: Span): string {
  return text.slice(Math.max(start, end - REACH), end);
}

/** How the last paragraph before `start` ends. */
export function wordsAbove(document: Document, start: number): string {
  const block = blockAbove(document, start);
  return block ? endOf(document, block) : "";
}

/** The same, if nothing stands between. Words above a code block are about that block. */
export function wordsRightAbove(document: Document, start: number): string {
  const block = blockAbove(document, start);
  if (!block || start - block.end >= REACH) return "";
  return /^[\s>]*$/.test(document.text.slice(block.end, start)) ? endOf(document, block) : "";
}

/** A paragraph of one word, such as a path, is set off as a code block is. */
function displayedAt({ text, nodes }: Document, offset: number): Span | undefined {
  const block = spanAt(nodes.blocks, offset);
  return block && block.end - block.start < REACH && !/\s/.test(text.slice(block.start, block.end))
    ? block
    : undefined;
}

/** The sentence that introduces the list, table or code block around an offset, as "Create these files:" does. */
export function leadIn(document: Document, offset: number): string {
  const { lists, tables, code } = document.nodes;
  const fenced = spanAt(code, offset);
  // Lists nest, so the last one to start may have ended already.
  const list = lists.findLast(({ start, end }) => start <= offset && offset < end);
  const start =
    fenced && !fenced.inline
      ? fenced.start
      : (spanAt(tables, offset) ?? list ?? displayedAt(document, offset))?.start;
  const lead = start === undefined ? undefined : blockAbove(document, start);
  if (!lead) return "";
  const ending = /[:：]\**\s*$/.exec(document.text.slice(Math.max(lead.start, lead.end - 10), lead.end))?.[0];
  if (!ending) return "";
  const end = lead.end - ending.length + ending.trimEnd().length;
  return sentenceAround(document, { start: end - 1, end }).before;
}

/** The paragraph right above the block quote that opens with the text at an offset. */
export function leadOfQuotation(document: Document, offset: number): string {
  const block = spanAt(document.nodes.blocks, offset);
  return block && document.text.endsWith("> ", block.start) ? wordsRightAbove(document, block.start) : "";
}

/** A block quote under a label such as "Before" or "Format:" shows how something is written. */
export function isQuotedAsSample(document: Document, offset: number): boolean {
  const lead = leadOfQuotation(document, offset);
  const lastWords = /\S*(?: \S+)?(?=[:：][*_]*$)/.exec(lead)?.[0] ?? "";
  if (!EXAMPLE.test(lastWords) && !/\bformat\b/i.test(lastWords)) return SAMPLE_LABEL.test(lead);
  // The quotation may only say where the example is.
  return !SENDS_NEXT.test(sentenceAround(document, { start: offset, end: offset }).before);
}

/** In a table's body, the title of the column, those of all columns, and what the cell holds before the offset. */
export function columnAt(
  document: Document,
  offset: number,
): { title: string; titles: string; before: string } | undefined {
  const row = spanAt(document.nodes.tableRows, offset);
  const titles = spanAt(document.nodes.tables, offset)?.titles;
  if (!row || !titles || offset < titles.end) return undefined;
  const cellsOf = (start: number, end: number): string[] =>
    document.text.slice(start, end).split(/(?<!\\)\|/);
  const cells = cellsOf(row.start, offset);
  const title = cellsOf(titles.start, titles.end)[cells.length - 1] ?? "";
  return {
    titles: document.text.slice(titles.start, titles.end),
    title: title.replaceAll("*", "").trim(),
    before: cells.at(-1) ?? "",
  };
}

export function isQuoted(before: string, rest: string): boolean {
  return [...(before + rest).matchAll(QUOTE_PAIRS)].some(
    ({ index, 0: quote }) => index < before.length && before.length < index + quote.length,
  );
}

/** Whether a link or path stands between quotation marks. They pair from the start of the paragraph, unless that is too long. */
export function isInQuotes(document: Document, span: Span): boolean {
  const { text, nodes } = document;
  const block = spanAt(nodes.blocks, span.start);
  const { before, after } =
    block && block.end - block.start < MAX_PAIRED
      ? { before: text.slice(block.start, span.start), after: text.slice(span.end, block.end) }
      : sentenceAround(document, span);
  return isQuoted(before, ` ${after}`);
}
