import { placeOfValue } from "../../documents/skill/fields.js";
import { isHiddenFromCodex } from "../../documents/skill/hidden-from-codex.js";
import { isPreloaded } from "../../documents/skill/preloaded.js";
import { isRetired } from "../../documents/skill/retired.js";
import { hasTrigger, impliesOccasion } from "../../documents/skill/trigger.js";
import { defineRule } from "../../engine/rule.js";

/** A sentence that is only a label and a row of words is there to be matched with a request. */
const LISTS_KEYWORDS = /(?:^|\. )\w+(?: \w+)?: (?:[\w/.-]+(?: [\w/.-]+)?, ){4}/;

export const missingTrigger = defineRule({
  id: "missing-trigger",
  kind: "bundle",
  severity: "warning",
  summary: "The description says nothing of when to use the skill.",
  *check({ entry, bundle }) {
    const skill = entry?.frontmatter;
    if (!skill?.description?.trim() || hasTrigger(skill) || LISTS_KEYWORDS.test(skill.description)) return;
    if (isRetired(skill.description) || isHiddenFromCodex(bundle)) return;
    if (isPreloaded(bundle.surroundings, skill.name ?? bundle.name ?? "")) return;
    yield {
      ...placeOfValue(skill.fields.get("description")),
      severity: impliesOccasion(skill.description) ? "info" : undefined,
      message: "The description does not say when to use the skill, and it is all that an agent chooses by.",
      hint: "Add the requests or situations that call for it, in any wording.",
    };
  },
});
