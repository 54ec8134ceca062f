import type { Definition, Heading, Image, Link, List, Nodes, Table } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import { blankUpTo, frontmatterEnd } from "./frontmatter-block.js";
import { parse } from "./parse.js";

export interface Span {
  start: number;
  end: number;
}

export interface Section extends Span {
  depth: number;
  title: string;
}

export interface CodeSpan extends Span {
  inline: boolean;
  language: string;
  value: string;
}

/** A Markdown file with its nodes sorted by type, each list in source order. */
export interface Document {
  text: string;
  bodyOffset: number;
  headings: Section[];
  /** Paragraphs, table rows and blocks of HTML: everything that holds sentences. */
  blocks: Span[];
  lists: List[];
  tables: Table[];
  links: (Link | Image | Definition)[];
  code: CodeSpan[];
  comments: Span[];
}

export function spanOf(node: Nodes): Span {
  return { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
}

function toSection(heading: Heading): Section {
  return { ...spanOf(heading), depth: heading.depth, title: textOf(heading, { includeHtml: false }) };
}

function* commentsIn(text: string, { start, end }: Span): Iterable<Span> {
  const html = text.slice(start, end);
  for (let open = html.indexOf("<!--"); open >= 0; ) {
    const close = html.indexOf("-->", open + 2);
    const after = close < 0 ? html.length : close + 3;
    yield { start: start + open, end: start + after };
    open = html.indexOf("<!--", after);
  }
}

function collect(document: Document, node: Nodes): void {
  switch (node.type) {
    case "heading":
      document.headings.push(toSection(node));
      break;
    case "paragraph":
    case "tableRow":
      document.blocks.push(spanOf(node));
      break;
    case "list":
      document.lists.push(node);
      break;
    case "table":
      document.tables.push(node);
      break;
    case "link":
    case "image":
    case "definition":
      document.links.push(node);
      break;
    case "code":
      document.code.push({ ...spanOf(node), inline: false, language: node.lang ?? "", value: node.value });
      break;
    case "inlineCode":
      document.code.push({ ...spanOf(node), inline: true, language: "", value: node.value });
      break;
    case "html": {
      const span = spanOf(node);
      const enclosingEnd = Math.max(document.blocks.at(-1)?.end ?? 0, document.headings.at(-1)?.end ?? 0);
      if (span.start >= enclosingEnd) document.blocks.push(span);
      for (const comment of commentsIn(document.text, span)) document.comments.push(comment);
      break;
    }
  }
}

/** `bodyOffset` is for frontmatter too broken for a Markdown parser to see. Throws PastLimit. */
export function readDocument(text: string, bodyOffset = frontmatterEnd(text)): Document {
  const document: Document = {
    text,
    bodyOffset,
    headings: [],
    blocks: [],
    lists: [],
    tables: [],
    links: [],
    code: [],
    comments: [],
  };
  // A stack of our own, since a tree can be deeper than the call stack.
  const pending: Nodes[] = [parse(bodyOffset === frontmatterEnd(text) ? text : blankUpTo(text, bodyOffset))];
  for (let node = pending.pop(); node; node = pending.pop()) {
    collect(document, node);
    if (!("children" in node)) continue;
    for (let index = node.children.length - 1; index >= 0; index--) {
      const child = node.children[index] as Nodes;
      if (child.type !== "text") pending.push(child);
    }
  }
  return document;
}
