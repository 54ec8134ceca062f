import type { ParseYaml } from "../../../yaml/nodes.js";
import type { Edit, Fault } from "../fault.js";
import { unwrapBody, wrapperOf } from "./wrapper.js";

/** Where the author put the frontmatter, however it is fenced. */
export interface Block {
  start: number;
  /** Before the line break that ends its last line. */
  end: number;
  bodyOffset: number;
  fault?: Fault;
}

const FENCE = String.raw`(?:[-—–]{2,}|[—–]|\+{3}|\*{3}|_{3}|={3}|\.{3}|\`{3}|~{3})`;
const BLANKS = String.raw`[^\S\n]{0,40}\u200b?`;
const REQUIRED_KEY = String.raw`[ \t]*(?:name|description)[ \t]*[:：]`;
const OTHER_LINES = String.raw`(?:(?:[\w-]+:.*|[ \t].*|#.*)?\n){0,40}?`;

const OPENING = /^---[ \t]*\n/;
const DOUBLED_OPENING = new RegExp(String.raw`^---[ \t]*\n---[ \t]*\n${REQUIRED_KEY}`, "i");
const LOOSE_OPENING = new RegExp(
  String.raw`^${BLANKS}${FENCE}(?:[ \t]*(?=${REQUIRED_KEY})|.*\n(?=${OTHER_LINES}${REQUIRED_KEY}))|^(?=${REQUIRED_KEY})`,
  "im",
);
const CLOSING = /\n---[ \t]*(?=\n|$)/;
const LOOSE_CLOSING = new RegExp(String.raw`\n${FENCE}(?:[^\S\n]*(?=\n|$)|(?<=---))`);
const INDENTED_OR_GLUED_CLOSING = /(?:\n[ \t]+|(?<=[^\s|-]) ?)---[ \t]*(?=\n|$)/;
const PROSE_AFTER_GAP = /\n[ \t]*\n(?![\w-]+:(?:\s|$)|\s|$)/;
const PROSE_LINE = /\n(?![\w-]+[:：]|\s|- |$)/;
const MAX_PREAMBLE_LINES = 6;
const SEARCHED_LENGTH = 4096;

interface Fence {
  /** What stands where a line of three dashes should. */
  start: number;
  end: number;
  message?: string;
}

function findOpening(text: string): Fence | undefined {
  const exact = OPENING.exec(text);
  if (exact && !DOUBLED_OPENING.test(text)) return { start: 0, end: exact[0].length };
  const loose = LOOSE_OPENING.exec(text.slice(0, SEARCHED_LENGTH));
  if (!loose) return undefined;
  const end = loose.index + loose[0].length;
  const preamble = text.slice(0, loose.index).trim();
  const lines = preamble.split("\n").filter((line) => line.trim());
  const isWrapper = /^(?:(?:`{3,}|~{3,}) ?\w*|---)$/.test(preamble) && OPENING.test(loose[0]);
  if (isWrapper) {
    const message =
      preamble === "---" ? "the opening --- is written twice" : "the frontmatter is in a code fence";
    return { start: 0, end, message };
  }
  if (preamble === "") {
    if (loose[0] === "") return { start: 0, end, message: "the frontmatter has no opening ---" };
    if (OPENING.test(loose[0]))
      return { start: 0, end, message: "a blank line comes before the opening ---" };
    return { start: 0, end, message: "the first line is not exactly ---" };
  }
  // Further down, or in a code fence, it is an example of frontmatter.
  if (lines.length > MAX_PREAMBLE_LINES || /```|~~~/.test(preamble) || !OPENING.test(loose[0]))
    return undefined;
  return { start: loose.index, end, message: "other text comes before the opening ---" };
}

/** Whether the lines between a gap and the next --- are a page's text, which makes those dashes a rule. */
function readsAsBody(lines: string): boolean {
  const lastLine = lines.slice(lines.lastIndexOf("\n") + 1);
  if (/^(?:name|description):/m.test(lines) || /^(?:[\w-]+:|[ \t])/.test(lastLine)) return false;
  return lastLine === "" || lines.startsWith("#");
}

/** `rest` starts at the line break before the first key, and offsets are into it. */
function findClosing(rest: string, parse: ParseYaml): Fence {
  const exact = CLOSING.exec(rest);
  const closed = exact && { start: exact.index, end: exact.index + exact[0].length };
  const inside = rest.slice(0, exact?.index);
  if (closed && !("error" in parse(inside.slice(1)))) return closed;

  const gap = inside.search(PROSE_AFTER_GAP);
  const hasBody = gap >= 0 && (!closed || readsAsBody(inside.slice(gap).trimStart()));
  if (closed && !hasBody) return closed;

  const keys = hasBody ? inside.slice(0, gap) : inside;
  const loose = LOOSE_CLOSING.exec(keys) ?? INDENTED_OR_GLUED_CLOSING.exec(keys);
  if (loose) {
    return {
      start: loose.index,
      end: loose.index + loose[0].length,
      message: "the closing line is not exactly ---",
    };
  }
  const prose = keys.search(PROSE_LINE);
  const end = prose < 0 ? keys.trimEnd().length : prose;
  return { start: end, end, message: "the frontmatter is never closed" };
}

function closingEdit(text: string, opening: Fence, { start, end }: Fence): Edit {
  const preamble = text.slice(0, opening.start).trim();
  const moved = preamble && `\n\n${preamble}`;
  return {
    start,
    end,
    text: `\n---${moved}${/^[^\n]/.test(text.slice(end, end + 1)) ? "\n" : ""}`,
  };
}

/** Any other words on the opening line would be lost with it. */
function isBareFence(opening: string): boolean {
  return !/[#\p{L}\d]/u.test(opening.replace(/\b(?:ya?ml|toml|markdown|md|skill|text|plaintext)\b/gi, ""));
}

/** With no closing line and no gap, the next line may be the rest of the last value as well as the body. */
function mayGoOn(text: string, { start, end }: Fence): boolean {
  const seam = text.slice(Math.max(0, end - 1), end + 2);
  return start === end && /^[^.!?。"']\n[^\s#]|\n\p{Ll}/u.test(seam);
}

export function findBlock(text: string, parse: ParseYaml): Block | undefined {
  const opening = findOpening(text);
  if (!opening) return undefined;
  const start = opening.end;
  const found = findClosing(
    text[start - 1] === "\n" ? text.slice(start - 1) : `\n${text.slice(start)}`,
    parse,
  );
  const closing = { ...found, start: found.start + start - 1, end: found.end + start - 1 };
  const end = Math.max(start, closing.start);
  const message = opening.message ?? closing.message;
  if (!message) return { start, end, bodyOffset: closing.end };

  const close = closingEdit(text, opening, closing);
  const wrapper = wrapperOf(text);
  const isStillOpen = wrapper && !text.slice(closing.start, closing.end).includes(wrapper);
  const unwrap = isStillOpen ? unwrapBody(text, closing.end, wrapper) : [];
  const fault: Fault = {
    kind: "block",
    offset: opening.message || closing.start === closing.end ? 0 : closing.start + 1,
    message,
    hint: opening.message
      ? "Start the file with a line of just ---, and put another after the last key."
      : "Put a line of just --- after the last key.",
    edits: opening.message ? [{ start: 0, end: start, text: "---\n" }, close, ...(unwrap ?? [])] : [close],
    fixable:
      end > start && isBareFence(text.slice(opening.start, start)) && !mayGoOn(text, closing) && !!unwrap,
  };
  // A fence that closes right under the frontmatter is no part of the body.
  const fenceEnd = close.end + 1 + (wrapper?.length ?? 0);
  const isClosedNext = isStillOpen && `${text}\n`.startsWith(`\n${wrapper}\n`, close.end);
  return { start, end, bodyOffset: isClosedNext ? fenceEnd : close.end, fault };
}
