import { applyLevels, byPlace, type Finding } from "../finding.js";
import { createLocator } from "../markdown/locate.js";
import { checkBlock } from "./gate/check-block.js";
import { type Block, findBlocks } from "./gate/read-block.js";
import { findCommandedPrompts, findPrompts } from "./prompt/extract.js";
import { type LintedPrompt, lintPrompts } from "./prompt/lint.js";
import type { PromptOptions } from "./prompt/rule.js";

export interface LintedDocument {
  path: string;
  prompts: LintedPrompt[];
  /** How many Goal Gate blocks it has. */
  blocks: number;
  /** Every finding, those of its prompts included. */
  findings: Finding[];
}

export interface DocumentOptions extends PromptOptions {
  /** For a file that nobody named: with no /goal in it, it is a note and not a prompt. */
  onlyMarked?: boolean;
}

/** Keeps every offset and line. */
function withoutBlocks(text: string, blocks: readonly Block[]): string {
  let rest = "";
  for (const { start, end } of blocks)
    rest += text.slice(rest.length, start) + text.slice(start, end).replace(/[^\n]/g, " ");
  return rest + text.slice(rest.length);
}

/** Lints whatever a file holds: prompts, or Goal Gate blocks and the prompts that follow them. */
export function lintDocument(source: string, path: string, options: DocumentOptions = {}): LintedDocument {
  const text = source.replaceAll("\r", "\n");
  const blocks = findBlocks(text);
  const found =
    blocks.length > 0 || options.onlyMarked
      ? findCommandedPrompts(withoutBlocks(text, blocks))
      : findPrompts(text);
  const prompts = lintPrompts(text, path, options, found);

  const locate = createLocator(text);
  const problems = blocks.flatMap((block) =>
    checkBlock(
      block,
      found.some(({ start }) => start > block.start),
    ),
  );
  const own = problems.map(
    ({ rule, offset, message, hint }): Finding => ({
      rule,
      severity: "error",
      path,
      ...locate(offset),
      message,
      hint,
    }),
  );
  const findings = [
    ...applyLevels(own, options.levels ?? new Map()),
    ...prompts.flatMap((prompt) => prompt.findings),
  ];
  return { path, prompts, blocks: blocks.length, findings: findings.sort(byPlace) };
}
