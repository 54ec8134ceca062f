import type { Span } from "../../markdown/nodes.js";
import { matchesIn } from "../../text/matches.js";
import { SHELL_SCRIPT } from "../companion/kinds.js";
import { pathWithin } from "./plugins.js";

/** In JSON, a quote after the variable is escaped. */
const FROM_PLUGIN_ROOT = /\$\{?CLAUDE_PLUGIN_ROOT\}?(?:\\?")?\/([\w./-]{1,300}\.\w+)(?![\w*{<$/-]|\.\w)/g;

export interface PluginPath extends Span {
  /** From the plugin's folder. */
  target: string;
}

/** The files that a text names by a path from its own plugin. */
export function pluginPathsIn(text: string): PluginPath[] {
  if (!text.includes("CLAUDE_PLUGIN_ROOT")) return [];
  return matchesIn(text, FROM_PLUGIN_ROOT).flatMap(({ 0: whole, 1: written = "", index }) => {
    const target = pathWithin(written);
    return target ? { target, start: index, end: index + whole.length } : [];
  });
}

export function pluginShellScripts(text: string): string[] {
  return [...new Set(pluginPathsIn(text).map(({ target }) => target))].filter((each) =>
    SHELL_SCRIPT.test(each),
  );
}

export function lackedByPlugin(target: string): { message: string; hint: string } {
  return {
    message: `The plugin has no ${target}.`,
    hint: "Add the file, or correct the path, which starts from the plugin's folder.",
  };
}
