import vm from "node:vm";
import type { Root } from "mdast";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { PastLimit } from "./limits.js";

const TIME_LIMIT_SECONDS = 10;

const processor = unified().use(remarkParse).use(remarkFrontmatter).use(remarkGfm).freeze();

// A script's time-out is the only way to interrupt synchronous code without a worker.
const script = new vm.Script("parse()");
const context = vm.createContext({});

export function parseWithRemark(text: string): Root {
  context.parse = (): Root => processor.parse(text);
  try {
    const tree: Root = script.runInContext(context, { timeout: TIME_LIMIT_SECONDS * 1000 });
    return { ...tree, children: tree.children.filter((node) => node.type !== "yaml") };
  } catch (error) {
    if (error instanceof RangeError) throw new PastLimit("This file nests past the limit of the parser.", 0);
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new PastLimit(`Reading this file took longer than the limit of ${TIME_LIMIT_SECONDS} seconds.`, 0);
  }
}
