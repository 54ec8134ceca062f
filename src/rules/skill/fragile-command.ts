import { loadCommands } from "../../documents/skill/load-commands.js";
import type { Surroundings } from "../../documents/skill/surroundings.js";
import { defineRule } from "../../engine/rule.js";
import { quoted } from "../../text/english.js";

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
/** Each operand of these must exist. */
const TAKES_PATHS = /^(?:ls|cat|head|tail|wc|cd)$/;
/** These take a pattern or a program first. find is not here: it exits with 1, which Claude Code accepts of a search. */
const TAKES_PROGRAM = /^(?:grep|sed|jq)$/;
const SEARCHES = /^(?:[ef]?grep|rg|find|diff|test|\[|git)$/;

/** The paths that a simple command fails without. Undefined for a program that is not known. */
function pathsNeededBy([program = "", ...args]: readonly string[]): readonly string[] | undefined {
  if (TAKES_PATHS.test(program)) return args;
  if (!TAKES_PROGRAM.test(program)) return undefined;
  // Options may take values, so only a last word that follows an operand is sure to be a file.
  const [previous = "-", last = ""] = args.slice(-2);
  const mayReadNothing =
    program === "jq" && args.some((each) => /^(?:-[a-z]*n|--null-input|--arg)/.test(each));
  return /^(?:-|\d+$)/.test(previous) || mayReadNothing ? [] : [last];
}

/** A pipe, `;` or `||` hands the exit code to another command, while `&&` passes a failure on. */
function pathsOf(command: string): string[] {
  const line = command.replace(/\s\d?>\s*\S+/g, "");
  if (/[|;&$(\n\\]/.test(line.replace(/'[^']*'|"[^"$]*"| && /g, ""))) return [];
  const steps: string[][] = [[]];
  for (const word of line.match(WORD) ?? []) {
    if (word === "&&") steps.push([]);
    else steps.at(-1)?.push(word.replace(/["']/g, ""));
  }
  // Claude Code may take the 1 of an earlier step for a search that found nothing.
  if (steps.length > 1 && SEARCHES.test(steps.at(-1)?.[0] ?? "")) return [];
  const paths: string[] = [];
  for (const step of steps) {
    const needed = pathsNeededBy(step);
    paths.push(...(needed ?? []));
    // After these, a path may have been made, or starts from elsewhere.
    if (!needed || step[0] === "cd") break;
  }
  return paths.filter((word) => !/^(?:[-/~<]|\+?\d*$|\.{1,2}\/?$)|\$/.test(word));
}

function isThere({ above, list, projectHas }: Surroundings, file: string): boolean {
  const [, folder = "", start = "", ending = ""] =
    /^([^*?]*\/)?([^*?/]*)[*?](?:.*[*?])?([^*?]*)$/.exec(file) ?? [];
  if (!/[*?]/.test(file)) return projectHas(file);
  const fits = (name: string): boolean =>
    name.startsWith(start) && (file.includes("/", folder.length) || name.endsWith(ending));
  return above.some((up) => list(`${up}/${folder}`).some(({ name }) => fits(name)));
}

export const fragileCommand = defineRule({
  id: "fragile-command",
  kind: "page",
  severity: "warning",
  summary: "A command that runs as the skill loads reads a file that may be absent, and has no fallback.",
  *check(page) {
    const { surroundings } = page.bundle;
    for (const { start, end, command } of loadCommands(page)) {
      const absent = pathsOf(command).find((file) => !isThere(surroundings, file));
      if (!absent) continue;
      yield {
        offset: start,
        end,
        onlyFor: ["claude"],
        cause: absent,
        message: `${quoted(command)} fails where there is no ${absent}, and Claude Code then stops without loading the skill.`,
        hint: 'Give it a fallback, such as "2>/dev/null || echo none".',
      };
    }
  },
});
