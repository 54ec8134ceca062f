import { matchesIn } from "../../text/matches.js";
import { pathWithin } from "./plugins.js";

/** In JSON, a quote after the variable is escaped. */
const SHELL_SCRIPT = /\$\{?CLAUDE_PLUGIN_ROOT\}?(?:\\?")?\/([\w./-]{1,300}\.(?:ba|z|k)?sh)(?![\w/-]|\.\w)/g;

/** The shell scripts that a text takes from its own plugin, each by its path from the plugin's folder. */
export function pluginShellScripts(text: string): { target: string; offset: number; end: number }[] {
  if (!text.includes("CLAUDE_PLUGIN_ROOT")) return [];
  return matchesIn(text, SHELL_SCRIPT).flatMap(({ 0: whole, 1: written = "", index }) => {
    const target = pathWithin(written);
    return target ? { target, offset: index, end: index + whole.length } : [];
  });
}
