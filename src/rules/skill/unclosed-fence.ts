import { wrapperOf } from "../../documents/frontmatter/intent/wrapper.js";
import { defineRule } from "../../engine/rule.js";
import { readNested } from "../../markdown/nested-fences.js";
import { endsOutsideCode } from "../../markdown/plain-fences.js";
import { lineAround } from "../../markdown/prose.js";

const FENCE = /^(?:`{3,}|~{3,})/;

function isClosed(source: string, fence: string, isQuoted: boolean): boolean {
  const lastLine = source.trimEnd().split("\n").slice(1).at(-1) ?? "";
  const closing = isQuoted ? lastLine.replace(/^[\s>]+/, "") : lastLine.trimStart();
  return closing.startsWith(fence) && /^(?:`+|~+)$/.test(closing);
}

export const unclosedFence = defineRule({
  id: "unclosed-fence",
  kind: "page",
  severity: "warning",
  summary: "A code fence is still open at the end of the file.",
  *check({ document }) {
    const { text } = document;
    const last = endsOutsideCode(text, document.bodyOffset) ? undefined : document.nodes.code.at(-1);
    if (!last || last.inline || text.slice(last.end).trim()) return;
    const source = text.slice(last.start, last.end);
    const fence = FENCE.exec(source)?.[0];
    if (!fence || isClosed(source, fence, lineAround(text, last).before.includes(">"))) return;
    // It closes a fence around the frontmatter, which frontmatter-block reports.
    if (!last.value.trim() && wrapperOf(text) === fence) return;
    // A longer fence that names a language opens a block, which a shorter one then failed to close.
    const mayCloseOuter =
      fence === "```" || (fence.startsWith("`") && !last.language && text.indexOf(fence) < last.start);
    const isMisleading = last.value.trim() !== "" && !(mayCloseOuter && readNested(text).isBalanced);
    yield {
      severity: isMisleading ? undefined : "info",
      offset: last.start,
      end: last.start + fence.length,
      message: last.value.trim()
        ? "This code fence is never closed, so the rest of the file reads as code."
        : "This last code fence closes nothing: it opens a new, empty block.",
      hint: "Close it or remove it. A block that shows another block needs a longer fence than the inner one.",
    };
  },
});
