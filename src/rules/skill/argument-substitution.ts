import { meaningsIn, REPLACED } from "../../documents/skill/dollar-digits.js";
import { defineRule } from "../../engine/rule.js";
import { matchesIn } from "../../text/matches.js";

export const argumentSubstitution = defineRule({
  id: "argument-substitution",
  kind: "page",
  severity: "warning",
  summary: "A price or a piece of code in SKILL.md holds `$1`, which Claude Code replaces with an argument.",
  *check({ role, document, bundle }) {
    if (role !== "entry") return;
    const found = matchesIn(document.text, REPLACED).filter(({ index }) => index >= document.bodyOffset);
    if (found.length === 0 || !bundle.surroundings.mayReachClaude()) return;
    const meaningAt = meaningsIn(document);
    for (const { index, 0: written } of found) {
      const meaning = meaningAt(index);
      if (!meaning) continue;
      const isProse = meaning === "price" || meaning === "literal text";
      yield {
        offset: index,
        end: index + written.length,
        onlyFor: ["claude"],
        cause: isProse ? written : meaning,
        message: `Claude Code replaces this ${meaning}, ${written}, with word ${Number(written[1]) + 1} of the skill's arguments when there is one.`,
        hint: isProse
          ? `Write \\${written}${meaning === "price" ? ` or ${written}.00` : ""}.`
          : `Move the code to a script or a reference file, or write \\${written}.`,
      };
    }
  },
});
