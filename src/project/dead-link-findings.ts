import type { DeadLink } from "../discovery/dead-links.js";
import type { Collector } from "../engine/collector.js";
import { type RaisedProblem, runRules } from "../engine/run.js";
import type { Finding } from "../finding.js";
import { unreadableFile } from "../rules/skill/unreadable-file.js";
import { fromRoot } from "./neighbours.js";

export function asAdvice(problem: RaisedProblem): RaisedProblem {
  return problem.rule === unreadableFile.id ? { ...problem, severity: "info" } : problem;
}

/** A warning for each link that is dead for everyone, and advice for one that may not be. */
export function deadLinkFindings(root: string, links: readonly DeadLink[], collector: Collector): Finding[] {
  const problems = links.flatMap(({ file: link, target, missing, isProved }) => {
    const file = fromRoot(root, link);
    const cause = missing ? `, since ${missing} is not there` : "";
    const gap = {
      file,
      message: `This link to ${target} leads nowhere${cause}. No host loads anything from it.`,
      hint: isProved
        ? "Restore what it leads to, or remove the link."
        : "It may work on another machine. If it does not, correct or remove it.",
      sharedCause: missing,
      isMinor: true,
    };
    const raised = runRules([unreadableFile], [gap], { file });
    return isProved ? raised : raised.map(asAdvice);
  });
  return collector.collect(problems);
}
