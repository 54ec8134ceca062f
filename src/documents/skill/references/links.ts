import path from "node:path";
import querystring from "node:querystring";
import type { Document } from "../../../markdown/document.js";
import type { Span } from "../../../markdown/nodes.js";
import { spanAt } from "../../../markdown/prose.js";
import type { Page } from "../page.js";
import { STARTS_WITH_FOLDER_VARIABLE } from "./skill-folder.js";

export interface LocalLink extends Span {
  /** The path as the author meant it, without its query and anchor. Empty for a link within the page. */
  written: string;
  /** From the skill's folder. It starts with ".." when the link leaves the skill. */
  target: string;
  anchor: string;
  /** Written from the skill's own folder, as in `${CLAUDE_SKILL_DIR}/forms.md`. */
  rooted: boolean;
}

declare module "../page.js" {
  interface Page {
    /** Set by `localLinks`. A WeakMap would keep each page's text until a full collection. */
    links?: LocalLink[];
  }
}

const MAY_LINK_LOCALLY = /\](?:\((?!https?:)|:[\s>]{0,200}(?:<|(?!https?:)[^\s./#]{0,500}[./#&]))/;
// An agent knows a web address without its scheme.
const NOT_RELATIVE =
  /^(?:[a-z][a-z\d+.-]*:|[/\\~]|www\.|(?:[a-z\d-]+\.)+(?:com|org|net|io|dev|ai|edu|gov)(?:\/|$))/i;
const NOTATION = /[{}<>$*|…]|(?<!\.md)`$|\.\.\.|%s|^\[|(?:^|\/)path\/to\//;
// "[text](url)" shows the syntax, and "handlers[name](event)" is a call.
// So a target has to look like a file: `webUrl` and `issue.html_url` are values that the agent puts in.
const FILE_LIKE =
  /[/#]|\.(?!(?:url|uri|link|href|path|id|key)$)(?:[a-z\d]{1,8}|[A-Z\d]{1,4})(?:$|\?)|^(?:LICEN[CS]E|NOTICE|README|CHANGELOG|[A-Z][a-z]+file|references?|scripts|assets|\.\.?)$/;
const LABEL_IS_SLOT = /^!?\[(?:<[\w -]+>|\$?\{[^\]]*\})\]|^\[`?file\.\w+(?::[\d-]+)?`?\]\(file\./;

const UNUSUAL_STEP = /(?:^|\/)\.{0,2}(?:\/|$)/;

export function resolveFrom(folder: string, written: string): string {
  if (!UNUSUAL_STEP.test(written)) return folder === "." ? written : `${folder}/${written}`;
  return path.posix.join(folder, written).replace(/\/$/, "");
}

export function leavesSkill(target: string): boolean {
  return target === ".." || target.startsWith("../");
}

function findLinks({ document, path: pagePath }: Page): LocalLink[] {
  if (!MAY_LINK_LOCALLY.test(document.text)) return [];
  return document.nodes.links.flatMap(({ url: whole, start, end }) => {
    const url = whole.replace(STARTS_WITH_FOLDER_VARIABLE, "");
    const rooted = url !== whole;
    if (!url || NOT_RELATIVE.test(url) || NOTATION.test(url)) return [];
    if (!rooted && (!FILE_LIKE.test(url) || LABEL_IS_SLOT.test(document.text.slice(start, end)))) return [];

    const [location = "", anchor = ""] = url.split("#", 2);
    // unescape, unlike decodeURIComponent, lets a stray % through.
    const written = querystring.unescape(location.split("?", 1)[0] ?? "");
    const target = written ? resolveFrom(rooted ? "." : path.posix.dirname(pagePath), written) : pagePath;
    return [{ start, end, written, target, rooted, anchor: querystring.unescape(anchor) }];
  });
}

/** Links, images and link definitions that name a file by a relative path, or a heading. */
export function localLinks(page: Page): LocalLink[] {
  page.links ??= findLinks(page);
  return page.links;
}

/** The path that starts there, or the destination of the link that does. */
export function fileAt({ text, nodes }: Document, start: number, { end }: Span): string {
  return spanAt(nodes.links, start)?.url ?? /[\w./-]*\w/.exec(text.slice(start, end))?.[0] ?? "";
}
