// A code fence around the frontmatter or the whole file, as a chat puts around its answer.
import type { Edit } from "../fault.js";

const FENCE_LINE = /^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?!.*`)|~{3,})(.*)$/gm;

interface FenceLine {
  start: number;
  end: number;
  marks: string;
  isBare: boolean;
}

/** The marks of the fence that the file opens with, if it does. */
export function wrapperOf(text: string): string | undefined {
  return /^\s*(`{3,}|~{3,})/.exec(text)?.[1];
}

/** Those that could end the wrapper, or a block that shields such a line. */
function fencesFrom(text: string, from: number, wrapper: string): FenceLine[] {
  return Array.from(text.slice(from).matchAll(FENCE_LINE), ({ index, 0: line, 1: marks = "", 2: info }) => ({
    start: from + index,
    end: from + index + line.length,
    marks,
    isBare: !info?.trim(),
  })).filter(({ marks }) => marks.startsWith(wrapper));
}

/** A fence with a language opens a block even inside another, as its author means it. */
function pairOff(fences: readonly FenceLine[]): boolean {
  const open: string[] = [];
  for (const { marks, isBare } of fences) {
    const inner = open.at(-1);
    if (inner === undefined || (!isBare && marks.startsWith(inner))) open.push(marks);
    else if (marks.startsWith(inner)) open.pop();
  }
  return open.length === 0;
}

/**
 * The edits that remove the wrapper's closing line, which are none if it has no such line. That line stands first or
 * last in the body, and the other fences pair off without it. Undefined if neither fits, or both do.
 */
export function unwrapBody(text: string, bodyOffset: number, wrapper: string): Edit[] | undefined {
  if (!text.includes(wrapper, bodyOffset)) return [];
  const fences = fencesFrom(text, bodyOffset, wrapper);
  const [first, last] = [text.length - text.slice(bodyOffset).trimStart().length, text.trimEnd().length];
  const [closing, rival] = fences.filter(
    (fence) =>
      (fence.start <= first || fence.end >= last) &&
      text.slice(fence.start, fence.end).trim() === wrapper &&
      pairOff(fences.filter((other) => other !== fence)),
  );
  if (!closing || rival) return undefined;
  return [{ start: closing.start, end: Math.min(closing.end + 1, text.length), text: "" }];
}
