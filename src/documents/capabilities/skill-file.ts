import { isMarkdown } from "../../discovery/walk.js";
import { MAX_TEXT_BYTES } from "../../fs/read.js";
import type { Document } from "../../markdown/document.js";
import type { Span } from "../../markdown/nodes.js";
import { spanAt } from "../../markdown/prose.js";
import { once } from "../../once.js";
import { Scan } from "../../text/scan.js";
import type { Bundle } from "../skill/bundle.js";
import type { Page } from "../skill/page.js";
import { openMarkdown } from "../skill/read-pages.js";
import { type Use, useInPage } from "./page-text.js";
import { inertSpans, languageByName, languageByShebang, type ScriptLanguage } from "./script-text.js";

/** A file that can make an agent or a machine do something. It is parsed only once a pattern has matched its text. */
export interface SkillFile {
  path: string;
  text: string;
  scan: Scan;
  /** "commands" is a settings file whose values are run. */
  language: ScriptLanguage | "markdown" | "commands";
  /** Undefined for a script, and for a page that is past the parser's limits. */
  document(): Document | undefined;
  useAt(offset: number): Use;
}

export type FileTexts = Pick<Bundle, "files" | "textOf" | "searchTextOf">;

const HOLDS_COMMANDS = /(?:^|\/)(?:hooks|package|\.mcp)\.json$/;
const PLAIN_TEXT = /\.(?:txt|mdx|mdc)$/i;
const MAY_HAVE_SHEBANG = /(?:^|\/)\.?[^./]+$/;

/** Windows PowerShell saves UTF-16, whose commands are still there between the NULs. */
function withoutNuls(text: string): string {
  if (!text.includes("\0")) return text;
  return text.replace(/^\ufffd+|\0/g, "").replaceAll("\r\n", "\n");
}

function openPage(path: string, text: string, page: Page | undefined): SkillFile {
  const document = once(
    () => page?.document ?? (text.length <= MAX_TEXT_BYTES ? openMarkdown(path, text, []) : undefined),
  );
  function useAt(offset: number): Use {
    const parsed = document();
    return parsed ? useInPage(parsed, offset) : "code";
  }
  const scan = page?.document.text === text ? page.document.scan : new Scan(text);
  return { path, text, scan, language: "markdown", document, useAt };
}

function openScript(path: string, text: string, language: ScriptLanguage | "commands"): SkillFile {
  const inert = once((): Span[] => (language === "commands" ? [] : inertSpans(text, language)));
  const useAt = (offset: number): Use => (spanAt(inert(), offset) ? "inert" : "code");
  return { path, text, scan: new Scan(text), language, document: () => undefined, useAt };
}

/** Data and media are passed over, unless `main` names them: it may tell the agent to run or to follow any file. */
export function* openSkillFiles(
  files: readonly string[],
  bundle: FileTexts,
  pages: readonly Page[],
  main: string,
): Iterable<SkillFile> {
  const parsed = new Map(pages.map((page) => [page.path, page]));
  for (const path of files) {
    const page = parsed.get(path);
    const read = (): string => withoutNuls(bundle.searchTextOf(path));
    if (page || isMarkdown(path) || PLAIN_TEXT.test(path)) {
      yield openPage(path, (page?.document.text ?? read()).replaceAll("\r", "\n"), page);
      continue;
    }
    const language =
      languageByName(path) ??
      (HOLDS_COMMANDS.test(path) ? "commands" : undefined) ??
      (MAY_HAVE_SHEBANG.test(path) || main.includes(path)
        ? languageByShebang(bundle.textOf(path) ?? "")
        : undefined) ??
      (main.includes(`sh ${path}`) ? "shell" : undefined);
    if (language) yield openScript(path, read(), language);
  }
}

const MAX_STATEMENT = 400;

/** From `offset` to the end of its line, and of those that continue it. */
export function statementFrom(text: string, offset: number): string {
  return text.slice(offset, offset + MAX_STATEMENT).split(/(?<![\\(,|]|\s`)\n/, 1)[0] ?? "";
}

/** What the statement says before `offset`. */
export function statementUpTo(text: string, offset: number): string {
  const start = text.slice(Math.max(0, offset - MAX_STATEMENT), offset);
  return start.split(/(?<![\\(,[]|\s`)\n/).at(-1) ?? "";
}
