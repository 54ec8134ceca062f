import {
  EXAMPLE,
  leadIn,
  leadOfQuotation,
  sentenceAround,
  wordsAbove,
} from "../../documents/skill/context.js";
import { type LoadCommand, loadCommands } from "../../documents/skill/load-commands.js";
import { defineRule } from "../../engine/rule.js";
import type { Document } from "../../markdown/document.js";
import { sectionTitleAt, spanAt } from "../../markdown/prose.js";
import { quoted } from "../../text/english.js";

/** It stands for any command, so nobody means it to run. */
const STAND_IN = /^(?:<[\w -]+>|(?:(?:your|some|shell|bash)[ _-])?(?:command|cmd)(?:[ _-]here)?|\.{3}|…)$/i;
/** It forbids the block itself, while "Do not touch these:" forbids what the command lists. */
const COUNTER_EXAMPLE =
  /\b(?:never|do not|don['’]t) (?:do|write) (?:this|it|the following)\b|^\W*(?:bad|wrong|incorrect)\W*$/i;
const TEACHES = /\b(?:writ|creat|draft|author)\w* (?:[\w-]+ ){0,3}(?:skill|command)s?\b|\bsyntax\b/i;
const SHOWS_NEXT = /\b(?:e\.g\.|for example|for instance|such as)[,:]?\s*$/i;
const MIGHT_BE_WRITTEN = /\b(?:could|might) (?:write|type)\W*$/i;

function isAllowed({ text, bodyOffset }: Document, command: string): boolean {
  return text.slice(0, bodyOffset).includes(`Bash(${command.split(/\s/, 1)[0]}`);
}

/** In running text the output may be the example, so the words must be about how such a line is written. */
function isShownInText(document: Document, found: LoadCommand): boolean {
  // One that reads other skills fetches the examples.
  if (isAllowed(document, found.command) || /skills|commands/.test(found.command)) return false;
  const { before } = sentenceAround(document, found);
  if (TEACHES.test(before) && SHOWS_NEXT.test(before)) return true;
  const leads = [before, leadOfQuotation(document, found.start)];
  return leads.some((lead) => EXAMPLE.test(lead) && MIGHT_BE_WRITTEN.test(lead));
}

/** A plain fence around a command is a common way to frame its output, so a fence alone proves nothing. */
function isShownInCode(document: Document, { start, command }: LoadCommand): boolean {
  const block = spanAt(document.nodes.code, start);
  if (!block || block.inline) return true;
  const introduction = leadIn(document, start);
  const lead = introduction || wordsAbove(document, block.start);
  const frame = `${sectionTitleAt(document, start)} ${lead}`;
  if (
    EXAMPLE.test(frame) ||
    COUNTER_EXAMPLE.test(introduction) ||
    /\b(?:syntax|like this|do not run)\b/i.test(frame) ||
    block.value.startsWith("---\n")
  )
    return true;
  return /^(?:markdown|mdx?|ya?ml)$/i.test(block.language) && !isAllowed(document, command);
}

export const accidentalCommand = defineRule({
  id: "accidental-command",
  kind: "page",
  severity: "warning",
  summary: "An example in SKILL.md holds a command that Claude Code runs when it loads the skill.",
  *check(page) {
    for (const found of loadCommands(page)) {
      const isShown = found.isEnclosed ? isShownInCode : isShownInText;
      if (!STAND_IN.test(found.command) && !isShown(page.document, found)) continue;
      yield {
        offset: found.start,
        end: found.end,
        onlyFor: ["claude"],
        cause: found.command,
        message: `Claude Code runs ${quoted(found.command)} when it loads the skill, even in an example or a comment.`,
        hint: 'Move the example to a reference file, or put a space between the "!" and the backtick.',
      };
    }
  },
});
