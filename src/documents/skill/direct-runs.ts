import path from "node:path";
import { lineAround } from "../../markdown/prose.js";
import { matchesIn } from "../../text/matches.js";
import type { Page } from "./page.js";
import { asMention, candidatesFor, type PathMention, writtenPaths } from "./references/mentions.js";

const COMMAND_START = /(?:^|[`;|&(]|^\s*\$ )\s*"?[^\s`=]*$/;
const INTERPRETED = /\b(?:python3?|uv run|node|ruby|bash) \S{1,200}\.\w+\b/g;

function runsDirectly({ document }: Page, mention: PathMention): boolean {
  const { before, after } = lineAround(document.text, mention);
  if (mention.setting === "shell") {
    const continuesLine = document.text[mention.start - before.length - 2] === "\\";
    return !continuesLine && COMMAND_START.test(before) && !/^\s*#/.test(before);
  }
  const lead = document.text.slice(mention.outer.start, mention.start);
  if (/\s/.test(lead)) return false;
  // "Run `scripts/x.py`" leaves the agent free to use an interpreter; "./" or arguments make it a command.
  return (
    (mention.setting === "span" && (mention.written.startsWith("./") || /^ +[^\s`]/.test(after))) ||
    ((/\.sh$/.test(mention.written) || mention.written.startsWith("./")) &&
      /\b(?:run|execute) `?$/i.test(before))
  );
}

/** Where the skill runs scripts of this type through an interpreter, `scripts/x.py --all` in a sentence is short for that. */
function isShorthand(pages: readonly Page[], { setting, written }: PathMention): boolean {
  if (setting !== "span") return false;
  // With "./" it is a command, unless this very script is given to an interpreter.
  const ending = written.startsWith("./") ? written.slice(1) : path.posix.extname(written);
  return pages.some(({ document }) =>
    matchesIn(document.text, INTERPRETED).some((run) => run[0].endsWith(ending)),
  );
}

/** The first place where each of `files` is run as a command, with no interpreter before it. */
export function* directRuns(
  pages: readonly Page[],
  files: readonly string[],
): Iterable<{ script: string; page: Page; mention: PathMention }> {
  const scripts = new Set(files);
  if (scripts.size === 0) return;
  for (const page of pages.filter(({ role }) => role !== "template")) {
    for (const found of writtenPaths(page)) {
      const script = candidatesFor(page, found.written).find((file) => scripts.has(file));
      const mention = script && asMention(page, found);
      if (!mention || !runsDirectly(page, mention) || isShorthand(pages, mention)) continue;
      scripts.delete(script);
      yield { script, page, mention };
    }
  }
}
