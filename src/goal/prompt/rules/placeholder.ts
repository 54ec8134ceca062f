import { quoted } from "../../../english.js";
import { findBlanks } from "../blanks.js";
import type { Problem, Subject } from "../rule.js";

export function* placeholder(subject: Subject): Iterable<Problem> {
  yield* findBlanks(subject.body, subject);
  for (const { empty, exact, start, length } of subject.fields) {
    if (!empty || !exact) continue;
    const label = subject.body.slice(start, start + length).replace(/[#*<>:：]/g, "");
    yield {
      offset: start,
      message: `The field ${quoted(label.trim())} is empty.`,
      hint: "Fill it in, or take the label out.",
    };
  }
}
