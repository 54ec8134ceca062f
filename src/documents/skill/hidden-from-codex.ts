import { OPENAI_YAML } from "../../fs/well-known-paths.js";
import type { Bundle } from "./bundle.js";

/** Whether Codex is told to offer the skill only to a person. If it cannot read that file, its own rule says so. */
export function isHiddenFromCodex({ files, textOf }: Bundle): boolean {
  const policy = files.includes(OPENAI_YAML) ? textOf(OPENAI_YAML) : undefined;
  return /^[^#\n]*\ballow_implicit_invocation["']?\s*:\s*false\b/im.test(policy ?? "");
}
