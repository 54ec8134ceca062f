import type { Place } from "../markdown/locate.js";
import { spanAt } from "../markdown/prose.js";
import type { Page } from "./page.js";

const MARK = "goat-flow-disable-";
const DIRECTIVE = /goat-flow-disable-(file|line|next-line)\b((?:[ \t,]+(?!--)[a-z][a-z-]*[a-z])*)/g;

export type Suppressed = (rule: string, line: number) => boolean;

/** Blank lines are passed over, since formatters put one after a comment. */
function nextText(text: string, from: number): number {
  const gap = /\n\s*/g;
  gap.lastIndex = from;
  return gap.test(text) ? gap.lastIndex : from;
}

/** A directive is an HTML comment, or a # comment in frontmatter and in files that are not Markdown. */
export function readSuppressions(
  text: string,
  page: Page | undefined,
  locate: (offset: number) => Place,
): Suppressed {
  if (!text.includes(MARK)) return () => false;
  const suppressed = new Set<string>();
  for (const { 1: reach, 2: names = "", index } of text.matchAll(DIRECTIVE)) {
    const isComment =
      !page || index < page.document.bodyOffset || spanAt(page.document.nodes.comments, index);
    if (!isComment) continue;
    const where = reach === "file" ? reach : locate(reach === "line" ? index : nextText(text, index)).line;
    for (const rule of names.match(/[a-z-]+/g) ?? ["*"]) suppressed.add(`${where} ${rule}`);
  }
  return (rule, line) =>
    [`file ${rule}`, "file *", `${line} ${rule}`, `${line} *`].some((key) => suppressed.has(key));
}
