import type { PageRule } from "../rule.js";

const FENCE = /^(?:`{3,}|~{3,})/;

function isClosed(source: string, fence: string): boolean {
  const lastLine = source.trimEnd().split("\n").slice(1).at(-1) ?? "";
  const closing = lastLine.replace(/^[\s>]+/, "");
  return closing.startsWith(fence) && /^(?:`+|~+)$/.test(closing);
}

export const unclosedFence: PageRule = {
  id: "unclosed-fence",
  severity: "warning",
  *check({ document: { code, text } }) {
    const last = code.at(-1);
    if (!last || last.inline || text.slice(last.end).trim()) return;
    const source = text.slice(last.start, last.end);
    const fence = FENCE.exec(source)?.[0];
    if (!fence || isClosed(source, fence)) return;
    yield {
      offset: last.start,
      message: last.value.trim()
        ? "This code fence is never closed, so the rest of the file reads as code."
        : "This last code fence closes nothing: it opens a new, empty block.",
      hint: "Close it or remove it. A block that shows another block needs a longer fence than the inner one.",
    };
  },
};
