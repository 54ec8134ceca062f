import type { Root } from "mdast";
import { markdownToMdast } from "satteri";
import { blankUpTo, frontmatterEnd } from "./frontmatter-block.js";

const OPTIONS = { features: { gfm: true, frontmatter: false } };

export function parseWithSatteri(text: string): Root {
  // Its own idea of frontmatter is not remark's, so it never sees the block.
  return markdownToMdast(blankUpTo(text, frontmatterEnd(text)), OPTIONS) as Root;
}
