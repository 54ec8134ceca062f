import type { Heading, List, Nodes, Root } from "mdast";
import { toString as textOf } from "mdast-util-to-string";

export interface Span {
  start: number;
  end: number;
}

export interface Section extends Span {
  node: Heading;
}

export interface ListSpan extends Span {
  node: List;
}

export interface TableSpan extends Span {
  /** Its first row. */
  titles: Span;
}

export interface LinkSpan extends Span {
  type: "link" | "image" | "definition";
  url: string;
  hasText: boolean;
}

export interface CodeSpan extends Span {
  inline: boolean;
  language: string;
  value: string;
}

/** A tree's nodes sorted by type, each list in source order. */
export interface SortedNodes {
  headings: Section[];
  /** Paragraphs, table rows and blocks of HTML: everything that holds sentences. */
  blocks: Span[];
  lists: ListSpan[];
  tables: TableSpan[];
  tableRows: Span[];
  links: LinkSpan[];
  code: CodeSpan[];
  comments: Span[];
}

export function spanOf(node: Nodes): Span {
  return { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
}

/** A longer one is no title, and could nest deeply enough to overflow the stack. */
const MAX_TITLE_LENGTH = 2000;

export function titleOf({ node, start, end }: Section): string {
  return end - start > MAX_TITLE_LENGTH ? "" : textOf(node, { includeHtml: false });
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

// This runs for every node, and on Node 20 spreading the span into each entry costs as much as the parse.
function collect(sorted: SortedNodes, text: string, node: Nodes): void {
  const span = spanOf(node);
  const { start, end } = span;
  switch (node.type) {
    case "heading":
      sorted.headings.push({ start, end, node });
      break;
    case "paragraph":
      sorted.blocks.push(span);
      break;
    case "table":
      sorted.tables.push({ start, end, titles: spanOf(node.children[0] ?? node) });
      break;
    case "tableRow":
      sorted.blocks.push(span);
      sorted.tableRows.push(span);
      break;
    case "list":
      sorted.lists.push({ start, end, node });
      break;
    case "link":
    case "image":
    case "definition": {
      const hasText = node.type === "link" && node.children.length > 0;
      sorted.links.push({ start, end, type: node.type, url: node.url, hasText });
      break;
    }
    case "code":
      sorted.code.push({ start, end, inline: false, language: node.lang ?? "", value: node.value });
      break;
    case "inlineCode":
      sorted.code.push({ start, end, inline: true, language: "", value: node.value });
      break;
    case "html": {
      const enclosingEnd = Math.max(sorted.blocks.at(-1)?.end ?? 0, sorted.headings.at(-1)?.end ?? 0);
      if (start >= enclosingEnd) sorted.blocks.push(span);
      for (const comment of commentsIn(text, span)) sorted.comments.push(comment);
      break;
    }
  }
}

export function sortNodes(root: Root, text: string): SortedNodes {
  const sorted: SortedNodes = {
    headings: [],
    blocks: [],
    lists: [],
    tables: [],
    tableRows: [],
    links: [],
    code: [],
    comments: [],
  };
  // A stack of our own, since a tree can be deeper than the call stack.
  const pending: Nodes[] = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    collect(sorted, text, node);
    const { children } = node as { children?: Nodes[] };
    for (let index = (children?.length ?? 0) - 1; index >= 0; index--) {
      const child = children?.[index] as Nodes;
      if (child.type !== "text") pending.push(child);
    }
  }
  return sorted;
}
