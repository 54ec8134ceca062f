import path from "node:path";
import type { Finding, Levels } from "../finding.js";
import { findCommandedPrompts } from "./prompt/extract.js";
import { lintPrompts } from "./prompt/lint.js";

/** Goal lint as `check` runs it, on files that nobody named: notes that hold no goal are left alone. */
export function lintCommitted(text: string, file: string, levels: Levels): Finding[] {
  const prompts = path.posix.basename(file) === "GOAL.md" ? undefined : findCommandedPrompts(text);
  return lintPrompts(text, file, { levels }, prompts).flatMap(({ findings }) => findings);
}
