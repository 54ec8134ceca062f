import { quoted } from "../../english.js";
import type { PageRule } from "../rule.js";

export const accidentalCommand: PageRule = {
  id: "accidental-command",
  severity: "warning",
  *check({ role, document: { code, text } }) {
    // Claude Code expands commands in SKILL.md only.
    if (role !== "entry") return;
    for (const { inline, value, start, end } of code) {
      const isDeliberate = text[start - 1] === "!";
      if (!inline || isDeliberate || text.slice(end - 2, end) !== "!`" || !text.includes("`", end)) continue;
      yield {
        offset: start,
        message: `The code span ${quoted(value)} ends in "!", so Claude Code can run the text after it as a shell command.`,
        hint: 'Move the "!" out of the span, or put a space before the closing backtick.',
      };
    }
  },
};
