import { quoted } from "../../../english.js";
import { isForbidden } from "../grammar.js";
import { type Statement, written } from "../outline.js";
import { LITERAL, type Span } from "../phrases.js";
import type { Problem, Subject } from "../rule.js";
import { GRAMMAR, LIMITS } from "../words.js";

const KINDS = [
  [LIMITS.destructive, "cannot be undone"],
  [LIMITS.production, "changes production"],
  [LIMITS.billing, "moves money"],
  [LIMITS.credentials, "changes credentials or access"],
] as const;

/** Code spans, in which a command such as `rm -rf` would otherwise go unseen. */
function literalsOf(statement: Statement): Span[] {
  const spans = Array.from(statement.words.matchAll(new RegExp(LITERAL, "g")), ({ index }) => ({
    start: index,
    end: index + 1,
  }));
  return spans.filter((span) => written(statement, span).trimStart().startsWith("`"));
}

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
    const literals = literalsOf(statement);
    for (const [phrases, harm] of KINDS) {
      const commands = literals.filter((each) => phrases.in(written(statement, each).toLowerCase()));
      const span = [...phrases.all(statement.words), ...commands].find(
        (each) => !isForbidden(statement, each),
      );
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
