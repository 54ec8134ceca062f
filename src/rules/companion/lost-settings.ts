import { distance } from "fastest-levenshtein";
import type { AgentFile } from "../../documents/companion/agent-file.js";
import { placeOfKey } from "../../documents/companion/place-of-key.js";
import type { Problem } from "../../engine/rule.js";
import { HOSTS } from "../../hosts/hosts.js";
import { listed, quoted } from "../../text/english.js";
import { respelled } from "./spelling.js";

/** The keys and values with which a file still loads, but without what they ask for. */
export function* lostSettings({ host, format, text, fields = {} }: AgentFile): Iterable<Problem> {
  const { title } = HOSTS[host];
  const { role, exactKeys = [], choices, modelAliases = [] } = format;
  const problem = (key: string, message: string, hint: string): Problem => ({
    ...placeOfKey(text, key),
    severity: "warning",
    message,
    hint,
  });
  for (const [key, value] of Object.entries(fields)) {
    const meant = respelled(key, exactKeys);
    if (meant && !(meant in fields))
      yield {
        ...problem(key, `${title} ignores ${quoted(key)} in this ${role}.`, `Write "${meant}".`),
        sharedCause: key,
      };
    const allowed = choices && Object.hasOwn(choices, key) ? choices[key] : undefined;
    if (allowed && value && typeof value === "string" && !allowed.includes(value))
      yield problem(key, `${title} ignores ${quoted(value)} as a ${key}.`, `Write ${listed(allowed, "or")}.`);
  }
  // A gateway may have models of any name, so only a slip of one letter tells.
  const model = typeof fields.model === "string" ? fields.model : "";
  const alias = modelAliases.find((each) => distance(model.toLowerCase(), each) === 1);
  if (alias) yield problem("model", `${title} knows no model ${quoted(model)}.`, `Did you mean "${alias}"?`);
}
