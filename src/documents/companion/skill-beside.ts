import { ENTRY_FILE } from "../../fs/well-known-paths.js";
import type { AgentFile } from "./agent-file.js";

/** The SKILL.md in the folder `name` of the .claude that holds a subagent or a command. A plugin's file has none. */
export function skillBeside({ host, page, route }: AgentFile, name: string): string | undefined {
  const surroundings = page?.bundle.surroundings;
  if (host !== "claude" || !surroundings?.isInHostFolder || !/^[\w-]+$/.test(name)) return undefined;
  return surroundings.textOf(`${"../".repeat(route.split("/").length)}skills/${name}/${ENTRY_FILE}`);
}
