import { defineRule } from "../../engine/rule.js";

export const unreadableFile = defineRule({
  id: "unreadable-file",
  kind: "gaps",
  severity: "error",
  summary: "A file could not be checked: it is unreadable, is not text, or is past one of the limits.",
  *check(gaps) {
    // A baseline knows such a gap by its file, whatever its cause.
    for (const { isMinor, ...gap } of gaps)
      yield { ...gap, identity: gap.cause && "", severity: isMinor ? "warning" : undefined };
  },
});
