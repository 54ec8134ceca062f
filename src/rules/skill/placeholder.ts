import { findPlaceholders } from "../../documents/skill/placeholders.js";
import { isAgentsSlot } from "../../documents/skill/slots.js";
import { isReminder, isSourceNote } from "../../documents/skill/source-notes.js";
import { defineRule } from "../../engine/rule.js";
import { quoted } from "../../text/english.js";
import { PLACEHOLDER } from "../placeholder.js";

export const placeholder = defineRule({
  ...PLACEHOLDER,
  kind: "page",
  *check(page) {
    const { role, document } = page;
    if (role === "template") return;
    for (const { text, offset } of findPlaceholders(document)) {
      if (isAgentsSlot(page, { text, offset }) || isReminder(document, { text, offset })) continue;
      if (role === "reference" && isSourceNote(document, { text, offset })) continue;
      yield {
        offset,
        end: offset + text.length,
        message: `${quoted(text)} was left to fill in, so the agent has to guess.`,
        hint: "Write the missing text. If you mean the word itself, put it in backticks.",
      };
    }
  },
});
