import type { ProseMatch } from "../../markdown/prose.js";
import { PART_OF_THE_SKILL } from "./marker-words.js";
import type { Page } from "./page.js";

// A blank is a fault only if it was the author's to fill in. These are left for someone else.

const ORDER =
  /^[[<{]{1,2} ?(?:insert|fill|replace|your|add|describe|enter|write|put|list) (.*?)(?: here)?[\]>}]+$/i;

/** An order in brackets that names where its text comes from is for the agent, which has that source as it works. */
const NAMES_SOURCE = /\w from \w/;

/** Text for another model, which the agent completes. */
const PROMPT = /(?:^|[/_-])prompts?(?:\/|\.md$)/i;

/** A reference page is as often a prompt or a form. There an order is the author's only if it asks for a part of the skill. */
export function isAgentsSlot({ role, path }: Page, { text }: ProseMatch): boolean {
  const asked = ORDER.exec(text)?.[1];
  if (asked === undefined || /^(?:in|me|this|out)\b/i.test(asked)) return false;
  if (NAMES_SOURCE.test(asked)) return true;
  return role === "reference" && (PROMPT.test(path) || !PART_OF_THE_SKILL.test(asked));
}
