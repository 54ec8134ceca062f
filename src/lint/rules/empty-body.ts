import { spanAt } from "../../markdown/prose.js";
import type { PageRule } from "../rule.js";

export const emptyBody: PageRule = {
  id: "empty-body",
  severity: "warning",
  *check({ role, document: { blocks, code, comments, bodyOffset, text } }) {
    if (role !== "entry" || code.length > 0) return;
    if (blocks.some(({ start, end }) => !spanAt(comments, start) || !spanAt(comments, end - 1))) return;
    yield {
      offset: Math.min(bodyOffset + 1, Math.max(0, text.length - 1)),
      message: "The skill has no instructions, so loading it tells the agent nothing.",
      hint: "Write what to do below the frontmatter.",
    };
  },
};
