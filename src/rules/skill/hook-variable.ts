import type { Bundle } from "../../documents/skill/bundle.js";
import { goneScript } from "../../documents/skill/project-scripts.js";
import { ENDS_IN_FOLDER_VARIABLE } from "../../documents/skill/references/skill-folder.js";
import { defineRule } from "../../engine/rule.js";
import { matchesIn } from "../../text/matches.js";

const SKILL_DIR = /\$(?:\{CLAUDE_SKILL_DIR\}|CLAUDE_SKILL_DIR\b)/g;
const PATH_FROM_VARIABLE = /(\$\w+|\$?\{+\w+\}+)"?\/([\w./-]+)/g;
const FROM_PROJECT = "Write the path from $CLAUDE_PROJECT_DIR, or in a plugin from $CLAUDE_PLUGIN_ROOT.";

function commandsIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  if ("command" in value && typeof value.command === "string") return [value.command];
  return Object.values(value).flatMap(commandsIn);
}

/** Another name for the skill's folder may be the user's own variable, unless a file of the skill follows it. */
function unsetVariables(command: string, { files }: Bundle): string[] {
  return matchesIn(command, PATH_FROM_VARIABLE).flatMap(({ 1: variable = "", 2: file = "" }) => {
    const name = variable.replace(/\W/g, "");
    const isFolder = name !== "CLAUDE_SKILL_DIR" && ENDS_IN_FOLDER_VARIABLE.test(variable);
    const hasOtherWay = command.includes(`${name}=`) || command.includes("||");
    return isFolder && !hasOtherWay && files.includes(file) ? variable : [];
  });
}

export const hookVariable = defineRule({
  id: "hook-variable",
  kind: "bundle",
  severity: "warning",
  summary: "A hook in the frontmatter never reaches its script.",
  *check({ entry, bundle, pages: [page] }) {
    const hooks = entry?.frontmatter.fields.get("hooks");
    if (!entry || !hooks) return;
    const source = entry.text.slice(hooks.offset, hooks.valueEnd);
    const about = (cause: string, written = cause, index = source.indexOf(written)) => ({
      offset: hooks.offset + Math.max(0, index),
      end: index < 0 ? undefined : hooks.offset + index + written.length,
      onlyFor: ["claude"] as const,
      cause,
    });
    if (JSON.stringify(hooks.value ?? "").includes("CLAUDE_SKILL_DIR"))
      for (const { index, 0: variable } of matchesIn(source, SKILL_DIR))
        yield {
          ...about("CLAUDE_SKILL_DIR", variable, index),
          message: "CLAUDE_SKILL_DIR is empty in a hook's command, so the hook never finds its script.",
          hint: FROM_PROJECT,
        };
    for (const command of new Set(commandsIn(hooks.value))) {
      for (const variable of unsetVariables(command, bundle))
        yield {
          ...about(variable),
          message: `Claude Code does not fill in ${variable} in a hook's command, so the hook never finds its script.`,
          hint: FROM_PROJECT,
        };
      const script = page && goneScript(page, command);
      if (script)
        yield {
          ...about(script),
          message: `This hook runs ${script}, which the project does not have.`,
          hint: bundle.files.includes(script)
            ? `A hook does not start in the skill's folder. ${FROM_PROJECT}`
            : "Add the script, or correct the path.",
        };
    }
  },
});
