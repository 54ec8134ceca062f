const OPENING = /^---[ \t]*\n/;
const CLOSING = /\n---[ \t]*(?=\n|$)/;

/** Where a well-formed frontmatter block ends, just after its closing dashes; 0 without one. */
export function frontmatterEnd(text: string): number {
  const closing = OPENING.test(text) ? CLOSING.exec(text) : null;
  return closing ? closing.index + closing[0].length : 0;
}

/** Hides the start of a text from the parser and keeps every later offset. */
export function blankUpTo(text: string, end: number): string {
  return end === 0 ? text : `${" ".repeat(end - 1)}\n${text.slice(end)}`;
}
