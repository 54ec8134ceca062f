import path from "node:path";
import { type CodeSpan, type Span, spanOf } from "../../markdown/document.js";
import { spanAt } from "../../markdown/prose.js";
import type { Page } from "../page.js";
import { resolveFrom } from "./links.js";

/** A file's path, written in prose or code rather than as a link. */
export interface PathMention extends Span {
  written: string;
  /** Written from the skill's own folder, as in `{baseDir}/scripts/run.sh`. */
  rooted: boolean;
  setting: "prose" | "span" | "shell";
  /** The code span that holds it, or else the path itself. */
  outer: Span;
}

const MAX_PATH_LENGTH = 200;
// Searching for the end of a path is several times faster than trying every word as its start.
const PATH_END =
  /\/[\w.\u00c0-\u024f\u4e00-\u9fff-]{1,99}\.[A-Za-z]\w{0,9}(?![\w/*<{$-]|\.\w)|\.md\b(?![/-]|\.\w)/g;
const PATH_CHARACTER = /[\w./\u00c0-\u024f-]/;
const SKILL_FOLDER_NOTATION =
  /(?:\$\{?|[<{]{1,2})(?:\w*skill[-_ ]?(?:dir|root|path|folder)\w*|basedir)[>}]{0,2}"?$/i;
const SHELLS = /^(?:(?:ba|z)?sh|shell|console|powershell|pwsh)$/i;

const mentionCache = new WeakMap<Page, PathMention[]>();

function startOfPath(text: string, from: number): number {
  let start = from;
  while (start > 0 && from - start < MAX_PATH_LENGTH && PATH_CHARACTER.test(text.charAt(start - 1))) start--;
  return start;
}

function settingAt(code: CodeSpan | undefined): PathMention["setting"] | undefined {
  if (!code) return "prose";
  if (code.inline) return "span";
  return SHELLS.test(code.language) ? "shell" : undefined;
}

function findMentions({ document, bundle }: Page): PathMention[] {
  const { text } = document;
  const links = document.links.map(spanOf);
  const installedAt = `skills/${bundle.name}/`;
  const mentions: PathMention[] = [];
  for (const match of text.matchAll(PATH_END)) {
    const code = spanAt(document.code, match.index);
    const setting = settingAt(code);
    if (!setting || spanAt(links, match.index) || spanAt(document.comments, match.index)) continue;
    const start = startOfPath(text, match.index);
    const end = match.index + match[0].length;
    const whole = text.slice(start, end);
    const before = text.slice(Math.max(0, start - 40), start);

    const installed = whole.indexOf(installedAt);
    const byNotation = SKILL_FOLDER_NOTATION.test(before + (/^\w*/.exec(whole)?.[0] ?? ""));
    let skipped = 0;
    if (installed >= 0 && !/:$/.test(before)) skipped = installed + installedAt.length;
    else if (byNotation) skipped = whole.indexOf("/") + 1;
    else if (/^(?:\/|\.md)/.test(whole) || /[$~}\\]$/.test(before)) continue;
    const outer = code && setting === "span" ? code : { start, end };
    mentions.push({
      start: start + skipped,
      end,
      written: whole.slice(skipped),
      rooted: skipped > 0,
      setting,
      outer,
    });
  }
  return mentions;
}

export function pathMentions(page: Page): PathMention[] {
  const mentions = mentionCache.get(page) ?? findMentions(page);
  mentionCache.set(page, mentions);
  return mentions;
}

/** Authors write a path from the skill's folder or from the page's, and an agent finds either. */
export function candidatesFor(page: Page, written: string): string[] {
  return [resolveFrom(".", written), resolveFrom(path.posix.dirname(page.path), written)];
}
