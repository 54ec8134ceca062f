import { type CodeSpan, type Span, spanOf } from "../../markdown/document.js";
import { spanAt } from "../../markdown/prose.js";
import type { Page } from "../page.js";
import { countLines, estimateTokens } from "../tokens.js";
import { hiddenSpans, visibleText } from "./visible.js";
import { STEP_TITLE } from "./vocabulary.js";

/** The structure of a page that a reader can see and check. */
export interface Outline {
  /** Each paragraph, list item and table row, once however often it is repeated. */
  sentences: string[];
  /** The sentences, a line each. */
  prose: string;
  /** The share of the visible text that repeats an earlier block. */
  repeated: number;
  titles: string[];
  steps: number;
  bullets: number;
  tableRows: number;
  codeBlocks: CodeSpan[];
  codeSpans: CodeSpan[];
  /** Links to other files. */
  links: number;
  tokens: number;
  lines: number;
}

const MIN_SENTENCE_BYTES = 8;
const NUMBERED_LINE = /^\s*\d+[.)、] ?\S/gm;

function gist(sentence: string): string {
  return sentence.length > 200 ? sentence : sentence.replace(/\d+/g, "");
}

/** `faults` are the offsets of the page's errors: a block that holds one earns nothing. */
export function outlineOf({ document }: Page, faults: readonly number[]): Outline {
  const { text } = document;
  const hidden = hiddenSpans(document);
  const faulty = new Set(faults.map((at) => spanAt(document.blocks, at) ?? spanAt(document.headings, at)));
  const counts = ({ start }: Span): boolean =>
    !spanAt(hidden, start) &&
    !(faults.length > 0 && faulty.has(spanAt(document.blocks, start) ?? { start, end: start }));

  const byGist = new Map<string, string>();
  let allLength = 0;
  let inlineSteps = 0;
  for (const block of document.blocks) {
    const sentence = faulty.has(block) ? "" : visibleText(text, block, hidden);
    if (Buffer.byteLength(sentence) < MIN_SENTENCE_BYTES) continue;
    allLength += sentence.length;
    byGist.set(gist(sentence), sentence);
    // Lists inside XML sections, and Chinese numbering, are plain text to a Markdown parser.
    inlineSteps +=
      sentence.match(NUMBERED_LINE)?.length ?? Number(sentence.startsWith("**") && STEP_TITLE.test(sentence));
  }
  const sentences = [...byGist.values()];
  const prose = sentences.join("\n");

  const titles = document.headings
    .filter((heading) => !faulty.has(heading) && counts(heading))
    .map((heading) => visibleText(text, heading, hidden).replace(/^#+\s*/, ""));
  const items = (ordered: boolean): number =>
    document.lists
      .filter((list) => Boolean(list.ordered) === ordered)
      .flatMap((list) => list.children.flatMap((item) => item.children.slice(0, 1).map(spanOf)))
      .filter(counts).length;
  const code = document.code.filter((span) => span.value.trim() && counts(span));
  return {
    sentences,
    prose,
    repeated: allLength === 0 ? 0 : Math.max(0, 1 - prose.length / allLength),
    titles,
    steps: items(true) + inlineSteps + titles.filter((title) => STEP_TITLE.test(title)).length,
    bullets: items(false),
    tableRows: document.tables.flatMap((table) => table.children.map(spanOf)).filter(counts).length,
    codeBlocks: code.filter((span) => !span.inline),
    codeSpans: code.filter((span) => span.inline),
    links: document.links.filter(
      (link) =>
        link.type === "link" && !link.url.startsWith("#") && link.children.length > 0 && counts(spanOf(link)),
    ).length,
    tokens: estimateTokens(text),
    lines: countLines(text),
  };
}
