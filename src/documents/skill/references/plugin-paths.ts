import { matchesIn } from "../../../text/matches.js";
import type { Page } from "../page.js";
import { SCRIPT } from "./folders.js";
import { asMention, type WrittenPath } from "./mentions.js";
import { isProvedAbsent } from "./outside.js";
import { treatmentOf } from "./wording.js";

const FROM_PLUGIN_ROOT = /\$\{CLAUDE_PLUGIN_ROOT\}"?\/((?:[\w-]+\/)*[\w.-]*\w\.[a-z]\w*)(?![\w*{<$/-]|\.\w)/g;
/** A page on how plugins are made shows the paths of any plugin. */
const TEACHES_PLUGINS = /\b(?:plugin|hooks)\.json\b|CLAUDE_PLUGIN_ROOT\}?`/;

function isUsed(page: Page, found: WrittenPath): boolean {
  if (page.document.text.endsWith("](", found.wholeStart)) return true;
  const mention = asMention(page, found);
  const treatment = mention && treatmentOf(page.document, mention.outer, found.wholeStart);
  return (
    treatment === "used" ||
    (treatment === "named" && mention?.setting === "shell" && SCRIPT.test(found.written))
  );
}

/** The files that SKILL.md takes from the plugin around it, and that are not there. Each is written from the plugin's folder. */
export function missingFromPlugin(page: Page): WrittenPath[] {
  const { role, document, bundle } = page;
  const matches =
    role === "entry" && document.text.includes("PLUGIN_ROOT")
      ? matchesIn(document.text, FROM_PLUGIN_ROOT)
      : [];
  const plugin = matches.length > 0 && !TEACHES_PLUGINS.test(document.text) && bundle.surroundings.plugin();
  if (!plugin) return [];
  return matches
    .map(({ 0: whole, 1: written = "", index }) => {
      const end = index + whole.length;
      return { start: end - written.length, end, written, rooted: true, wholeStart: index };
    })
    .filter((found) => {
      const target = `${plugin}/${found.written}`;
      // Those of the skill itself are judged as its other paths are. A marketplace may make any folder a plugin.
      if (found.written.startsWith(`skills/${bundle.name}/`) || bundle.surroundings.projectHas(found.written))
        return false;
      return isUsed(page, found) && isProvedAbsent(page, { target, written: target });
    });
}
