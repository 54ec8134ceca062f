import type { Document } from "../../markdown/document.js";
import { readNested } from "../../markdown/nested-fences.js";
import type { CodeSpan } from "../../markdown/nodes.js";
import { lastStartingBy } from "../../markdown/prose.js";

// Authors put one fenced block inside another. For a parser the inner block ends the sample, so the rest of it reads as
// prose, and the fence that was to close it is left over.

const INNER_FENCE = /^\s*```[\w<{]/m;
const MAX_BLOCKS_AWAY = 20;
const fencedAmong = new WeakMap<readonly CodeSpan[], CodeSpan[]>();

/** A longer fence holds an inner one rightly, unless a formatter lengthened it around half of a Markdown sample. */
function isCutShort(text: string, { start, language, value }: CodeSpan): boolean {
  return INNER_FENCE.test(value) && (text[start + 3] !== "`" || /^(?:markdown|md)$/.test(language));
}

/** A fence that was meant to close opens a block of prose: it starts with a gap, takes in the next block, or never ends. */
function isLeftOver(text: string, { start, end, language, value }: CodeSpan): boolean {
  const source = text.slice(start, end).trimEnd();
  if (language || !source.startsWith("```")) return false;
  return /^`+\n\n/.test(source) || INNER_FENCE.test(value) || !/\n[\s>]*`{3,}$/.test(source);
}

/** Whether a place lies between a sample that was cut short and a fence that is left over from it. */
export function isSpilledSample({ text, nodes: { code } }: Document, offset: number): boolean {
  const blocks = fencedAmong.get(code) ?? code.filter(({ inline }) => !inline);
  fencedAmong.set(code, blocks);
  const last = lastStartingBy(blocks, offset);
  const at = last ? blocks.indexOf(last) + 1 : 0;
  const earlier = blocks.slice(Math.max(0, at - MAX_BLOCKS_AWAY), at);
  const sample = earlier.findLast((block) => isCutShort(text, block));
  if (!sample) return false;
  // A bare block may be prose that took in a real one, after which the parser reads as the author does.
  if (!sample.language && readNested(text.slice(0, offset)).isBalanced) return false;
  const next = blocks
    .slice(at, at + MAX_BLOCKS_AWAY)
    .find((block) => isLeftOver(text, block) || isCutShort(text, block));
  return next !== undefined && isLeftOver(text, next);
}
