import { applyLevels, byPlace, type Finding } from "../../finding.js";
import { createLocator } from "../../markdown/locate.js";
import { answer } from "./answers.js";
import { findPrompts, type Prompt } from "./extract.js";
import { outline } from "./outline.js";
import type { PromptOptions, PromptRule } from "./rule.js";
import { command } from "./rules/command.js";
import { form } from "./rules/form.js";
import { hiddenEvidence } from "./rules/hidden-evidence.js";
import { length } from "./rules/length.js";
import { placeholder } from "./rules/placeholder.js";
import { endState, evidence, scope, stopRule } from "./rules/questions.js";
import { riskyAction } from "./rules/risky-action.js";
import { PROMPT_SEVERITIES, type PromptRuleId } from "./severities.js";
import { findJudgements, findLicences } from "./vagueness.js";

const RULES: Record<PromptRuleId, PromptRule> = {
  placeholder,
  "goal-end-state": endState,
  "goal-evidence": evidence,
  "goal-vague": ({ statements }) => findJudgements(statements),
  "goal-unbounded": ({ statements }) => findLicences(statements),
  "goal-command": command,
  "goal-length": length,
  "goal-form": form,
  "goal-scope": scope,
  "goal-stop-rule": stopRule,
  "goal-risky-action": riskyAction,
  "goal-hidden-evidence": hiddenEvidence,
};

export type Question = "outcome" | "evidence" | "pass" | "scope" | "stopRule";

export interface LintedPrompt {
  line: number;
  /** The prompt's own words, for each question that it answers. */
  answers: Record<Question, string | undefined>;
  findings: Finding[];
}

/** Lints the given prompts of a document, by default all that it holds. `text` has LF line ends and no BOM. */
export function lintPrompts(
  text: string,
  path: string,
  options: PromptOptions = {},
  prompts: readonly Prompt[] = findPrompts(text),
): LintedPrompt[] {
  const locate = createLocator(text);
  return prompts.map((prompt) => {
    const outlined = outline(prompt.body);
    const answers = answer(outlined.statements);
    const subject = { ...options, ...prompt, ...outlined, answers };
    const findings = (Object.keys(RULES) as PromptRuleId[]).flatMap((rule) =>
      Array.from(RULES[rule](subject), ({ offset, message, hint, severity = PROMPT_SEVERITIES[rule] }) => {
        const place = locate(offset === undefined ? prompt.start : prompt.bodyStart + offset);
        return { rule, severity, path, ...place, message, hint };
      }),
    );
    return {
      line: locate(prompt.start).line,
      answers: {
        outcome: answers.outcome?.text,
        evidence: (
          answers.evidence.find(({ role }) => role === "evidence" || role === "done") ?? answers.evidence[0]
        )?.text,
        pass: (answers.pass.find(({ role }) => role === "done" || role === "stop") ?? answers.pass[0])?.text,
        scope: answers.scope?.text,
        stopRule: answers.stopRule?.text,
      },
      findings: applyLevels(findings, options.levels ?? new Map()).sort(byPlace),
    };
  });
}
