import type { Facts } from "./facts.js";

export const RUNTIMES = [
  "cursor-cli",
  "codex-tooling",
  "grok-tooling",
  "grok-slash",
  "codex-slash",
  "claude-code-slash",
  "unknown",
] as const;
export type Runtime = (typeof RUNTIMES)[number];

const SLASH_RUNTIMES: Partial<Record<string, Runtime>> = {
  grok: "grok-slash",
  codex: "codex-slash",
  claude: "claude-code-slash",
};

export function runtimeOf({ host, tools, promptOnly }: Facts): Runtime {
  // Codex lists its tools under a namespace, as in goals.get_goal.
  const has = (name: string): boolean => tools.some((tool) => tool.split(/\.|__|\//).at(-1) === name);
  const slash = SLASH_RUNTIMES[host ?? ""];
  if (host === "cursor") return "cursor-cli";
  if (promptOnly && slash) return slash;
  if (has("get_goal") || has("create_goal")) return "codex-tooling";
  return has("update_goal") ? "grok-tooling" : (slash ?? "unknown");
}

export function hasTools(runtime: Runtime): boolean {
  return runtime === "codex-tooling" || runtime === "grok-tooling";
}

export function hasSlashCommand(runtime: Runtime): boolean {
  return runtime !== "cursor-cli" && runtime !== "unknown";
}
