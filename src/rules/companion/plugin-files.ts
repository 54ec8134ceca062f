import type { Target } from "../../documents/manifest/look-up.js";
import { lackedByPlugin, pluginPathsIn } from "../../documents/manifest/plugin-root.js";
import { SCRIPT } from "../../documents/skill/references/folders.js";
import type { Problem } from "../../engine/rule.js";
import { mergeAlike } from "./one-cause.js";

/** The files that a text takes from its own plugin, and that the plugin lacks. */
export function missingPluginFiles(
  text: string,
  lookUp: (target: string) => Target,
  isSample?: (offset: number) => boolean,
): Problem[] {
  const uses = pluginPathsIn(text).flatMap(({ target, start, end }) => {
    // A script, or a file that @ puts into the prompt. Any other may be one that the plugin writes.
    const isIncluded = text[start - 1] === "@";
    return isIncluded || SCRIPT.test(target) ? { target, offset: start - Number(isIncluded), end } : [];
  });
  const missing = new Set(
    [...new Set(uses.map(({ target }) => target))].filter((each) => lookUp(each).kind === "missing"),
  );
  return mergeAlike(
    uses
      .filter(({ target, offset }) => missing.has(target) && !isSample?.(offset))
      .map(({ target, ...place }) => ({
        ...place,
        severity: "warning",
        ...lackedByPlugin(target),
        identity: target,
      })),
  );
}
