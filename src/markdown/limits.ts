import { grouped } from "../english.js";

const MAX_CONTAINERS = 50;
const MAX_INLINE_MARKS = 5000;

/** A document that is refused because parsing it would take too long or overflow the stack. */
export class PastLimit extends Error {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

const DEEP_LINE = new RegExp(
  String.raw`^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t]|\[\^[^\]\s]{1,99}\]:)){${MAX_CONTAINERS + 1}}`,
  "m",
);
const BLOCK_END = /\n[ \t]*\n/g;
const INLINE_MARK = /[*_~[\]`<]/g;

function checkInlineMarks(text: string, start: number, end: number): void {
  if (end - start <= MAX_INLINE_MARKS) return;
  if ((text.slice(start, end).match(INLINE_MARK)?.length ?? 0) <= MAX_INLINE_MARKS) return;
  throw new PastLimit(
    `This block is past the limit of ${grouped(MAX_INLINE_MARKS)} emphasis, link and code marks.`,
    start,
  );
}

/** Runs before either parser: one takes minutes on these shapes, and the other can crash the process. */
export function checkLimits(text: string): void {
  const deepLine = DEEP_LINE.exec(text);
  if (deepLine) {
    throw new PastLimit(
      `This line is past the limit of ${MAX_CONTAINERS} nested lists and quotes.`,
      deepLine.index,
    );
  }
  let start = 0;
  for (const gap of text.matchAll(BLOCK_END)) {
    checkInlineMarks(text, start, gap.index);
    start = gap.index + gap[0].length;
  }
  checkInlineMarks(text, start, text.length);
}
