import { counted, quoted } from "../../english.js";
import type { Finding, Tally } from "../../finding.js";
import type { LintedPrompt } from "../../goal/prompt/lint.js";
import { type Colours, printable } from "../terminal.js";
import { describeFinding, describeTally } from "./findings.js";

export interface GoalFile {
  path: string;
  prompts: LintedPrompt[];
  findings: Finding[];
}

const QUESTION_WIDTH = 22;

function describeAnswer(
  question: string,
  answer: string | undefined,
  colours: Colours,
  gap?: string,
): string {
  const mark = gap ? colours.yellow("partly") : colours.green("yes   ");
  const words = answer ? printable(quoted(answer, gap ? 36 : 52)) + (gap ? `, but ${gap}` : "") : "";
  return `  ${question.padEnd(QUESTION_WIDTH)}  ${answer ? `${mark}  ${colours.dim(words)}` : colours.red("no")}`;
}

function describePrompt(title: string, { answers, findings }: LintedPrompt, colours: Colours): string[] {
  const { outcome, evidence, pass, scope, stopRule } = answers;
  const gap = !scope ? "no scope" : !stopRule ? "no stop rule" : undefined;
  return [
    colours.bold(printable(title)),
    describeAnswer("What will be true?", outcome, colours),
    describeAnswer("What shows it?", evidence, colours),
    describeAnswer("What exactly passes?", pass, colours),
    describeAnswer("What limits hold?", stopRule ?? scope, colours, gap),
    "",
    ...findings.flatMap((finding) => describeFinding(finding, colours)),
    ...(findings.length > 0 ? [""] : []),
  ];
}

export function describeGoalFiles(files: readonly GoalFile[], summary: Tally, colours: Colours): string[] {
  const lines = files.flatMap(({ path, prompts }) =>
    prompts.flatMap((prompt) => {
      const name = path === "-" ? "Standard input" : path;
      return describePrompt(prompts.length > 1 ? `${name}:${prompt.line}` : name, prompt, colours);
    }),
  );
  const count = files.reduce((sum, { prompts }) => sum + prompts.length, 0);
  return [...lines, `${counted(count, "prompt")}: ${describeTally(summary, colours)}.`];
}
