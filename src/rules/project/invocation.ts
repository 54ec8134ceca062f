import { placeOfKey } from "../../documents/skill/fields.js";
import { isHiddenFromCodex } from "../../documents/skill/hidden-from-codex.js";
import { defineRule } from "../../engine/rule.js";
import { OPENAI_YAML } from "../../fs/well-known-paths.js";

const MANUAL_ONLY = "disable-model-invocation";

function isSetTo(value: unknown, wanted: boolean): boolean {
  return String(value).toLowerCase() === String(wanted);
}

export const invocation = defineRule({
  id: "invocation",
  kind: "placed",
  severity: "warning",
  summary: "The keys that say who may start the skill do not have the effect that they ask for.",
  *check({ entry: { text, frontmatter }, bundle, audience }) {
    const manualOnly = frontmatter.fields.get(MANUAL_ONLY);
    if (!manualOnly || !isSetTo(manualOnly.value, true)) return;
    const place = placeOfKey(text, MANUAL_ONLY, manualOnly);
    if (isSetTo(frontmatter.fields.get("user-invocable")?.value, false))
      yield {
        ...place,
        identity: "nobody",
        onlyFor: ["claude", "copilot"],
        message: `Nobody can invoke this skill: "${MANUAL_ONLY}: true" keeps it from the model, and "user-invocable: false" from the user.`,
        hint: "Remove one of the two keys.",
      };
    if (!isHiddenFromCodex(bundle))
      yield {
        ...place,
        identity: "codex",
        onlyFor: ["codex"],
        severity: audience.named.includes("codex") ? undefined : "info",
        message: `Codex ignores "${MANUAL_ONLY}", so its model may start this skill unasked.`,
        hint: `Set policy.allow_implicit_invocation: false in the skill's ${OPENAI_YAML}.`,
      };
  },
});
