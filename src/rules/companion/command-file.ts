import type { AgentFile } from "../../documents/companion/agent-file.js";
import { skillBeside } from "../../documents/companion/skill-beside.js";
import { defineRule, type Problem } from "../../engine/rule.js";
import { HOSTS } from "../../hosts/hosts.js";
import { frontmatterEnd } from "../../markdown/frontmatter-block.js";
import { agentFileProblems } from "./agent-file-problems.js";

const bodyOf = (text: string): string => text.slice(frontmatterEnd(text)).trim();

/** A command in a subfolder or in a plugin has a prefix, which keeps it apart. */
function* takenName(command: AgentFile): Iterable<Problem> {
  const { host, route, text, page } = command;
  const { title, reservedNames } = HOSTS[host];
  if (!page?.bundle.surroundings.isInHostFolder) return;
  const name = route.replace(/\.md$/, "");
  const skill = skillBeside(command, name);
  if (skill !== undefined) {
    // Nothing is lost of a command that only repeats the skill, or where one hands over to the other.
    const isStandIn =
      bodyOf(skill).includes(bodyOf(text)) ||
      skill.includes(`commands/${route}`) ||
      text.includes(`skills/${name}`) ||
      new RegExp(`skill\\W{1,6}${name}\\b|\\b${name}\\W{1,6}(?:skill|スキル|技能|스킬)`, "i").test(text);
    yield {
      severity: isStandIn ? "info" : "warning",
      message: `${title} never runs this command, since /${name} starts the skill of that name.`,
      hint: "Rename or remove one of the two.",
      identity: "skill",
    };
  } else if (reservedNames?.commands.includes(name) || reservedNames?.builtIn.includes(name))
    yield {
      severity: reservedNames.commands.includes(name) ? "warning" : "info",
      message: `A command named "${name}" replaces ${title}'s own /${name}.`,
      hint: "If you want both, rename the file.",
      identity: "built-in",
    };
}

export const commandFile = defineRule({
  id: "command-file",
  kind: "command",
  severity: "error",
  summary: "A host cannot load a command file, or does not run it as it was meant.",
  check: (command) => [...agentFileProblems(command), ...takenName(command)],
});
