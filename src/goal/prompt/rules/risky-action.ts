import { quoted } from "../../../english.js";
import { isForbidden } from "../grammar.js";
import { type Statement, written } from "../outline.js";
import type { Problem, Subject } from "../rule.js";
import { GRAMMAR, LIMITS } from "../words.js";

const KINDS = [
  [LIMITS.destructive, "cannot be undone"],
  [LIMITS.production, "changes production"],
  [LIMITS.billing, "moves money"],
  [LIMITS.credentials, "changes credentials or access"],
] as const;

function pauses({ role, words }: Statement): boolean {
  return role === "pause" || LIMITS.pause.in(GRAMMAR.insistence.erase(words));
}

export function* riskyAction({ statements }: Subject): Iterable<Problem> {
  // "Stop if the build is broken" is a pause, but not for this.
  if (statements.some((each) => pauses(each) && LIMITS.safeguard.in(`${each.field?.name} ${each.words}`)))
    return;
  const actions = statements.filter((each) => each.role !== "context" && !pauses(each));
  for (const statement of actions) {
    if (LIMITS.rehearsal.in(statement.words)) continue;
    for (const [phrases, harm] of KINDS) {
      const span = phrases.all(statement.words).find((each) => !isForbidden(statement, each));
      if (!span) continue;
      yield {
        offset: statement.origin(span.start),
        message: `${quoted(written(statement, span))} ${harm}, and nothing tells the agent to pause first.`,
        hint: 'Add a pause, such as "Ask for my approval before you do this".',
      };
      break;
    }
  }
}
