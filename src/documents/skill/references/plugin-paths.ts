import { pluginPathsIn } from "../../manifest/plugin-root.js";
import type { Page } from "../page.js";
import { SCRIPT } from "./folders.js";
import { asMention, type WrittenPath } from "./mentions.js";
import { isProvedAbsent } from "./outside.js";
import { treatmentOf } from "./wording.js";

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

/** The scripts and pages that SKILL.md or a command takes from its plugin. Each is written from the plugin's folder. */
export function pathsFromPlugin(page: Page): WrittenPath[] {
  const { text, bodyOffset } = page.document;
  if (page.role !== "entry" || !text.includes("PLUGIN_ROOT") || TEACHES_PLUGINS.test(text)) return [];
  return pluginPathsIn(text)
    .filter(({ target }) => SCRIPT.test(target) || target.endsWith(".md"))
    .map(({ target, start, end }) => ({
      start: end - target.length,
      end,
      written: target,
      rooted: true,
      wholeStart: start,
    }))
    .filter((found) => found.start > bodyOffset && isUsed(page, found));
}

/** Those that the plugin around a skill does not have. */
export function missingFromPlugin(page: Page): WrittenPath[] {
  const { name, surroundings } = page.bundle;
  return pathsFromPlugin(page).filter(({ written }) => {
    const plugin = surroundings.plugin();
    // Those of the skill itself are judged as its other paths are. A marketplace may make any folder a plugin.
    if (!plugin || written.startsWith(`skills/${name}/`) || surroundings.projectHas(written)) return false;
    const target = `${plugin}/${written}`;
    return isProvedAbsent(page, { target, written: target });
  });
}
