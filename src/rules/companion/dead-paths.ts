import type { AgentFile } from "../../documents/companion/agent-file.js";
import { loadCommands } from "../../documents/skill/load-commands.js";
import type { Page } from "../../documents/skill/page.js";
import { goneScript, projectLacks } from "../../documents/skill/project-scripts.js";
import { leavesSkill, localLinks } from "../../documents/skill/references/links.js";
import { madeFiles } from "../../documents/skill/references/made-files.js";
import { asMention } from "../../documents/skill/references/mentions.js";
import { isProvedAbsent, staysWithSkill } from "../../documents/skill/references/outside.js";
import { pathsFromPlugin } from "../../documents/skill/references/plugin-paths.js";
import { treatmentOf } from "../../documents/skill/references/wording.js";
import type { Problem } from "../../engine/rule.js";
import type { Span } from "../../markdown/nodes.js";
import { matchesIn } from "../../text/matches.js";

// Such a file mostly names what the agent will meet in its work, so only paths whose start is certain are followed.

/** A page or a script of one of the project's skills, perhaps through a folder in someone's home. */
const SKILL_FILE =
  /(?<![\w/.~}-])(?:(\/(?:Users|home)\/[\w.-]+)\/(?:[\w.-]+\/)*?|\.\/)?((\.claude\/skills\/[\w-]+)\/[\w./-]+\.(?:md|sh|py|[cm]?js|ts))(?![\w/*<{$-]|\.\w)/g;

function warning({ start, end }: Span, cause: string, message: string, hint: string): Problem {
  return { offset: start, end, severity: "warning", cause, message, hint };
}

function missing(span: Span, written: string, fromRoot: string): Problem {
  const hint = "Correct the path, or add the file.";
  return { ...warning(span, fromRoot, `${written} does not exist.`, hint), sharedCause: fromRoot };
}

function isUsed(page: Page, { start, end }: Span): boolean {
  const mention = asMention(page, { start, end, wholeStart: start, written: "", rooted: false });
  return mention !== undefined && treatmentOf(page.document, mention.outer, start) === "used";
}

function* deadLinks(page: Page, isMade: (file: string) => boolean): Iterable<Problem> {
  if (!page.document.text.includes("](../")) return;
  const { surroundings } = page.bundle;
  for (const link of localLinks(page)) {
    const { written, target } = link;
    if (!leavesSkill(target) || !staysWithSkill(surroundings, target)) continue;
    // The agent is not told where this file lies, so it finds as well a file at another depth.
    const tail = target.replace(/^(?:\.\.\/)+/, "");
    if (surroundings.has(tail) || surroundings.projectHas(tail)) continue;
    if (treatmentOf(page.document, link) !== "used" || isMade(written)) continue;
    if (isProvedAbsent(page, link)) yield missing(link, written, surroundings.fromRoot(target));
  }
}

function* deadSkillFiles(page: Page, isMade: (file: string) => boolean): Iterable<Problem> {
  const { text } = page.document;
  const { projectHas } = page.bundle.surroundings;
  if (!text.includes(".claude/skills/")) return;
  for (const { index, 0: whole, 1: home, 2: file = "", 3: skill = "" } of matchesIn(text, SKILL_FILE)) {
    const span = { start: index, end: index + whole.length };
    // A skill that is not there at all may be a sample, or be installed later.
    if (projectHas(file) !== Boolean(home) || !projectHas(skill) || !isUsed(page, span)) continue;
    if (home)
      yield warning(span, home, `This path starts from ${home}, which others lack.`, `Write ${file}.`);
    else if (!isMade(file) && projectLacks(page, file)) yield missing(span, file, file);
  }
}

function* deadScripts(page: Page): Iterable<Problem> {
  for (const found of loadCommands(page)) {
    const script = goneScript(page, found.command);
    if (!script) continue;
    const message = `Claude Code stops without loading this command, since the project has no ${script}.`;
    yield warning(found, script, message, "Add the script, or correct the path.");
  }
}

function* pathsOfNoPlugin(page: Page): Iterable<Problem> {
  for (const { wholeStart: start, end } of pathsFromPlugin(page)) {
    if (page.bundle.surroundings.plugin()) return;
    const message = "CLAUDE_PLUGIN_ROOT is filled in only for a command in a plugin.";
    yield warning({ start, end }, "CLAUDE_PLUGIN_ROOT", message, "Write the path from the project's root.");
  }
}

/** The paths in the text of a subagent or a command that lead nowhere. */
export function* deadPaths({ page }: AgentFile): Iterable<Problem> {
  if (!page) return;
  const isMade = madeFiles([page]);
  yield* deadLinks(page, isMade);
  if (!page.bundle.surroundings.isInHostFolder) return;
  yield* deadScripts(page);
  yield* deadSkillFiles(page, isMade);
  yield* pathsOfNoPlugin(page);
}
