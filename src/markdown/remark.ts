import type { Root } from "mdast";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { withinSeconds } from "../time-limit.js";
import { PastLimit } from "./limits.js";

const TIME_LIMIT_SECONDS = 10;

const processor = unified().use(remarkParse).use(remarkFrontmatter).use(remarkGfm).freeze();

function tooSlow(): PastLimit {
  return new PastLimit(`Reading this file took longer than the limit of ${TIME_LIMIT_SECONDS} seconds.`, 0);
}

export function parseWithRemark(text: string): Root {
  try {
    const tree = withinSeconds(TIME_LIMIT_SECONDS, () => processor.parse(text), tooSlow);
    return { ...tree, children: tree.children.filter((node) => node.type !== "yaml") };
  } catch (error) {
    throw error instanceof RangeError
      ? new PastLimit("This file nests past the limit of the parser.", 0)
      : error;
  }
}
