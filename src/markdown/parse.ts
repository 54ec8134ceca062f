import type { Root } from "mdast";
import { checkLimits } from "./limits.js";

type Parser = (text: string) => Root;

async function loadRemark(): Promise<Parser> {
  return (await import("./remark.js")).parseWithRemark;
}

// satteri is native and far faster, but has no binary for some platforms. Both give the same tree.
const parser: Parser = await import("./satteri.js").then((native) => native.parseWithSatteri, loadRemark);

/** The body of `text` as mdast, without its frontmatter. Throws PastLimit. */
export function parse(text: string): Root {
  checkLimits(text);
  return parser(text);
}
