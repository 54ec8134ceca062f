import type { AgentFile } from "../../documents/companion/agent-file.js";
import { readEntry } from "../../documents/skill/entry.js";
import type { Audience } from "../../documents/skill/layout/audience.js";
import { type AnyRule, ofKind } from "../../engine/rule.js";
import { type Origin, type RaisedProblem, runRules } from "../../engine/run.js";
import { once } from "../../once.js";

/** The rules of a skill that are as true of a subagent or a command. */
export const SHARED_RULES: readonly string[] = [
  "accidental-command",
  "argument-substitution",
  "conflict-marker",
  "fragile-command",
  "hook-variable",
  "invocation",
];

/** `rules` are those of `SHARED_RULES` that are on. */
export function checkAsSkill(
  rules: readonly AnyRule[],
  { page, host, format, text, fields = {} }: AgentFile,
  origin: Origin,
): RaisedProblem[] {
  if (!page) return [];
  const { bundle } = page;
  const problems = runRules(ofKind(rules, "page"), page, origin);
  // The frontmatter is read again, with its places, only if a rule has a key to look at.
  const entry = once(() => readEntry(Buffer.from(text)));
  if (fields.hooks && !format.ignoredKeys?.hooks) {
    problems.push(...runRules(ofKind(rules, "bundle"), { entry: entry(), bundle, pages: [page] }, origin));
  }
  if (format.loadsAsSkill && "user-invocable" in fields) {
    const audience: Audience = { meets: [host], targets: [host], named: [host] };
    problems.push(...runRules(ofKind(rules, "placed"), { entry: entry(), bundle, audience }, origin));
  }
  return problems.filter(({ onlyFor }) => onlyFor?.includes(host) ?? true);
}
