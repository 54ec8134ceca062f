import { fenced } from "../../markdown/write.js";
import type { Ruling } from "./decide.js";
import { hasSlashCommand } from "./runtime.js";

export const TEXT_FIELDS = [
  "Objective",
  "Done condition",
  "Verification",
  "Constraints",
  "Execution strategy",
  "Checkpoints",
  "Stop or ask when",
] as const;
export const FIELDS = ["Decision", "Runtime", "Goal fit", ...TEXT_FIELDS, "Prompt", "Next"] as const;
export type FieldName = (typeof FIELDS)[number];

export const PROMPT_BELOW = "see Recommended /goal below";
const MAX_INLINE_PROMPT = 160;

function oneLine(text = ""): string {
  return text.replace(/\s+/g, " ").trim();
}

/** The Prompt field, and the lines that follow the block. */
function placePrompt({ runtime }: Ruling, given = ""): [field: string, below: string[]] {
  const body = given
    .replaceAll("\r\n", "\n")
    .trim()
    .replace(/^[/／](?:goal|目标)(?:\s+|$)/, "");
  if (!body || body === "none") return ["none", []];
  const command = hasSlashCommand(runtime) ? "/goal" : "prompt";
  const prompt = hasSlashCommand(runtime) ? `/goal ${body}` : body;
  if (!prompt.includes("\n") && prompt.length <= MAX_INLINE_PROMPT) return [prompt, []];
  return [PROMPT_BELOW.replace("/goal", command), ["", `Recommended ${command}`, "", ...fenced(prompt)]];
}

export function formatBlock(ruling: Ruling, texts: Partial<Record<FieldName, string>>): string[] {
  const [prompt, below] = placePrompt(ruling, texts.Prompt);
  const values = {
    ...texts,
    Decision: ruling.decision,
    Runtime: ruling.runtime,
    "Goal fit": ruling.fit,
    Prompt: prompt,
    Next: ruling.next,
  };
  return ["Goal Gate", ...FIELDS.map((name) => `- ${name}: ${oneLine(values[name]) || "n/a"}`), ...below];
}
