import { pluginShellScripts } from "../../documents/manifest/plugin-root.js";
import { defineRule } from "../../engine/rule.js";
import { brokenForShell, scriptLineEndings } from "../skill/script-line-endings.js";

const HOOKS_FILE = "hooks/hooks.json";

/** The same rule, for the scripts that a plugin's hooks and servers run. */
export const pluginScriptLineEndings = defineRule<"manifest">({
  ...scriptLineEndings,
  kind: "manifest",
  *check({ isMarketplace, plugins, text, bytesOf }) {
    if (isMarketplace || plugins.length === 0) return;
    // The hooks file is no document, so its scripts are reported on the manifest as a whole.
    const ofHooks = pluginShellScripts(bytesOf(HOOKS_FILE)?.toString() ?? "").map(({ target }) => ({
      target,
    }));
    const seen = new Set<string>();
    for (const { target, ...place } of [...pluginShellScripts(text), ...ofHooks]) {
      // One in a skill is reported with that skill.
      if (seen.has(target) || target.startsWith("skills/")) continue;
      seen.add(target);
      if (bytesOf(target)?.includes("\r\n")) yield { ...place, identity: target, ...brokenForShell(target) };
    }
  },
});
