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
    for (const target of pluginShellScripts(`${text}\n${bytesOf(HOOKS_FILE) ?? ""}`)) {
      // One in a skill is reported with that skill.
      if (target.startsWith("skills/") || !bytesOf(target)?.includes("\r\n")) continue;
      yield { file: `../${target}`, identity: "", ...brokenForShell(target) };
    }
  },
});
