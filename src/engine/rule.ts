import type { Skill } from "../documents/skill/skill.js";
import type { Range, Severity } from "../finding.js";
import type { Harm, HostId } from "../hosts/host.js";

/**
 * What a rule of each kind is given to check. This is the public kind. Each of the others adds itself beside its
 * list of rules, with `declare module`, so that its types stay out of the package's.
 */
export interface DocumentKinds {
  skill: Skill;
}

export type Kind = keyof DocumentKinds;

/** Where something is. With neither `offset` nor `range`, it is about the document as a whole. */
export interface Location {
  /** Another file than the one that was checked, as a POSIX path from the document's folder. */
  file?: string;
  /** Into the text. */
  offset?: number;
  /** The offset just past the last character. */
  end?: number;
  /** In place of the offsets, for a rule that sees a summary and no text. */
  range?: Range;
}

/** Puts `text` in place of what lies from `offset` up to `end`. */
export interface Edit {
  offset: number;
  end: number;
  text: string;
}

/** What a rule yields. */
export interface Problem extends Location {
  /** The cause, as a sentence. With `hosts` it is a clause, which follows "Copilot drops this skill: ". */
  message: string;
  /** The remedy. */
  hint: string;
  /** In place of the rule's own. The config's level comes before both. */
  severity?: Severity;
  /** The hosts that it harms. It is an error if one of them is an observed target, and otherwise a warning. */
  hosts?: Harm;
  /** It matters only to these hosts, and is not reported for a skill that none of them can meet. */
  onlyFor?: readonly HostId[];
  /** Other places that explain it. */
  related?: readonly (Location & { message: string })[];
  /** A rule's problems in one document with the same cause, such as one missing file, become one finding. */
  cause?: string;
  /** The same across skills, for a built-in rule. */
  sharedCause?: string;
  /** The two folders whose copies differ, for a built-in rule. */
  between?: readonly [string, string];
  /** For `--fix`, and only where there is no other way to read what the author meant. */
  repair?: { description: string; edits?: readonly Edit[]; renameTo?: string };
  /** What tells it from the rule's other problems in the file, for its key. By default its cause, or else its line. */
  identity?: string;
}

/** What the lists of rules know of one. Rules of several kinds may share these. */
export interface RuleFacts {
  /** That of a user's rule has a slash, as in "team/no-sudo". */
  readonly id: string;
  /** The level where the config gives none. */
  readonly severity: Severity;
  /** One sentence. */
  readonly summary: string;
}

export interface Rule<OfKind extends Kind = "skill"> extends RuleFacts {
  readonly kind: OfKind;
  check(document: DocumentKinds[OfKind]): Iterable<Problem>;
}

/** A rule of whichever kind. */
export type AnyRule = { [Each in Kind]: Rule<Each> }[Kind];

export function defineRule<OfKind extends Kind>(rule: Rule<OfKind>): Rule<OfKind> {
  return rule;
}

export function ofKind<OfKind extends Kind>(rules: readonly AnyRule[], kind: OfKind): Rule<OfKind>[] {
  return (rules as readonly Rule<Kind>[]).filter((rule): rule is Rule<OfKind> => rule.kind === kind);
}

/** Whether an id has the form of a user's rule, which no built-in rule has. */
export function isCustomId(id: string): boolean {
  return /^[a-z\d]+(?:[-/][a-z\d]+)+$/.test(id) && id.includes("/");
}
