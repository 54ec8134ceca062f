import { byPlace, type Finding, type Range, type Severity } from "../finding.js";
import { createLocator, rangeIn } from "../markdown/locate.js";
import { oncePer } from "../once.js";
import { maskCredentials } from "../text/credentials.js";
import { type CausedFinding, onePerCause } from "./causes.js";
import { describeHarm, harmsTarget } from "./harm.js";
import { createKeyMaker } from "./keys.js";
import type { Location, RuleFacts } from "./rule.js";
import type { RaisedProblem } from "./run.js";
import { isOnAnywhere, levelAt, type Settings } from "./settings.js";

/** What the collector may ask of the files that problems are in, by their paths from the project's root. */
export interface Sources {
  /** Asked only of a file with a problem that has an offset. */
  textOf?(file: string): string;
  /** Whether a comment in the file turns the rule off for that line. */
  isSuppressed?(file: string, rule: string, line: number): boolean;
  /** For a finding about a group of skills, which may stand on any of them: the others. */
  groupOf?(file: string): string[];
}

/** The one place where problems become findings: levels, ignores, suppressions, the baseline, keys and order. */
export class Collector {
  /** How many problems a comment, `ignore` or a rule that is off has hidden so far. */
  suppressed = 0;
  /** The two folders of each drift so far. They are kept beside the findings, whose fields are all printed. */
  readonly drifts = new Map<Finding, readonly [string, string]>();
  readonly #settings: Settings;
  readonly #keyOf = createKeyMaker();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** The rules that are worth running: those that are on, and those whose problems something else needs. */
  needed<Each extends RuleFacts>(rules: readonly Each[], alsoNeeded: readonly string[] = []): Each[] {
    return rules.filter(({ id }) => isOnAnywhere(this.#settings, id) || alsoNeeded.includes(id));
  }

  /** The findings to report, by place. */
  collect(problems: readonly RaisedProblem[], sources: Sources = {}): Finding[] {
    if (problems.length === 0) return [];
    const textOf = oncePer((file: string) => sources.textOf?.(file) ?? "");
    const locatorOf = oncePer((file: string) => createLocator(textOf(file)));
    const isIgnored = oncePer(this.#settings.isIgnored);
    const show = oncePer(this.#settings.show);
    const rangeOf = (file: string, { range, offset = 0, end = offset }: Location): Range =>
      range ?? rangeIn((at) => (at === 0 ? { line: 1, column: 1 } : locatorOf(file)(at)), offset, end);

    const placed = problems.map((problem) => {
      const { rule, file } = problem;
      return { problem, rule, path: show(file), ...rangeOf(file, problem) };
    });
    const found = placed.sort(byPlace).flatMap(({ problem, rule, path, ...range }): CausedFinding | [] => {
      const { file, hosts, message, hint, related, repair } = problem;
      // Before anything is hidden, so that hiding one finding does not give its key to the next.
      const keyIn = this.#keyOf(problem, textOf);
      const severity = this.#levelOf(problem);
      if (severity === "off" || isIgnored(file) || sources.isSuppressed?.(file, rule, range.line)) {
        this.suppressed++;
        return [];
      }
      const key = keyIn(file);
      const finding: Finding = {
        rule,
        severity,
        path,
        ...range,
        message: maskCredentials(hosts ? `${describeHarm(hosts)}: ${message}.` : message),
        hint: maskCredentials(hint),
        key,
      };
      if (
        severity !== "info" &&
        this.#settings.baseline?.covers({ file, rule, key }, keyIn, sources.groupOf?.(file))
      )
        finding.baselined = true;
      if (problem.sharedCause) finding.sharedCause = maskCredentials(problem.sharedCause);
      if (problem.between) this.drifts.set(finding, problem.between);
      if (related?.length)
        finding.related = related.map(({ file: other = file, ...place }) => ({
          path: show(other),
          ...rangeOf(other, place),
          message: maskCredentials(place.message),
        }));
      if (repair) {
        const { description, edits, renameTo } = repair;
        finding.repair = {
          description,
          ...(edits && { edits: edits.map((edit) => ({ ...rangeOf(file, edit), text: edit.text })) }),
          ...(renameTo && { renameTo }),
        };
      }
      return { finding, cause: problem.cause };
    });
    return onePerCause(found);
  }

  #levelOf({ rule, file, severity, hosts }: RaisedProblem): Severity | "off" {
    const { targets } = this.#settings;
    const isHarmless = hosts && severity === "error" && !harmsTarget(hosts, targets);
    return levelAt(this.#settings, rule, file) ?? (isHarmless ? "warning" : severity);
  }
}
