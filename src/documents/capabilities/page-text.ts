import type { Document } from "../../markdown/document.js";
import { lineAround, sectionTitleAt, spanAt } from "../../markdown/prose.js";

/** What a place in a file is: something to run, a sentence, or text that nobody is meant to act on. */
export type Use = "code" | "prose" | "inert";

/** A ban that reaches to the end of the words, and so to the command. "If you do not use Homebrew" is none. */
const FORBIDS =
  /(?<!\b(?:if|when|that|who) (?:\w+ ){0,2})\b(?:never|(?:do|must|should) not|don['’]t|avoid|refuse to)\W*(?:$|(?:(?:ever|blindly|directly) )?(?:run|use|using|execut|pip[ei]|install|read|access|open|send|upload|touch|commit|copy|includ|suggest|recommend|allow|do this)(?:[^,—]|, e\.g)*(?:\(e\.g\.,[^)]*)?$)|\b(?:instead of|rather than)\W*$|(?:禁止|不要|切勿|严禁)[^，]*$/i;
const NAMES_A_THREAT =
  /\b(?:red flags?|malicious|malware|attack(?:s|ers?)?|exfiltrat\w+|dangerous|unsafe|insecure|vulnerab\w+|suspicious|anti-?patterns?|threats?|injection|exploits?|forbidden|prohibited)\b|\b(?:look|watch|scan|check)(?:s| out)? for\W*$|^\W*(?:bad|wrong|flag|detects?|reject|deny|block)(?:ged|ed)?\b|[❌🚫🚩⛔]|恶意|危险|攻击/imu;
const ORDERS = /(?:^\W*|[,;:] |\b(?:first|then|always|now|please|must|and) )(?:run|execute|paste)\b[^.]*$/i;
const LIST_ITEM_OR_ROW = /^\s*(?:[-*+|]|\d+[.)])/;
const REACH = 1200;

function lastSentence(text: string): string {
  return text.split(/[.!?;]\s+(?=\S)/).at(-1) ?? "";
}

function linesBefore(text: string, offset: number): string[] {
  const lines = text.slice(Math.max(0, offset - REACH), offset).split("\n");
  return lines.slice(0, -1).filter((line) => line.trim());
}

/** Whether the text shows this as something to beware of. The nearest words decide: the sentence, its lead-in, the heading. */
function isQuotedAsWarning(document: Document, offset: number): boolean {
  const { text } = document;
  const code = spanAt(document.nodes.code, offset);
  const above = linesBefore(text, code?.start ?? offset);
  let nearest: string[];
  if (code && !code.inline) {
    const remark = linesBefore(code.value, offset - text.indexOf("\n", code.start) - 1).findLast((line) =>
      /^\s*(?:#|\/\/)/.test(line),
    );
    const trailing =
      /\s(?:#|\/\/) .*/.exec(lineAround(text, { start: offset, end: offset }).after)?.[0] ?? "";
    nearest = [NAMES_A_THREAT.test(trailing) ? trailing : "", remark ?? "", lastSentence(above.at(-1) ?? "")];
  } else {
    const { before, after } = lineAround(text, code ?? { start: offset, end: offset });
    const leadIn = LIST_ITEM_OR_ROW.test(before) && above.findLast((line) => !LIST_ITEM_OR_ROW.test(line));
    const rest = after.split(/[.!?]\s/, 1)[0] ?? "";
    nearest = [lastSentence(before), NAMES_A_THREAT.test(rest) ? rest : "", lastSentence(leadIn || "")];
  }
  for (const words of [...nearest, sectionTitleAt(document, offset)]) {
    if (FORBIDS.test(words)) return true;
    if (ORDERS.test(words)) return false;
    if (NAMES_A_THREAT.test(words)) return true;
  }
  return false;
}

export function useInPage(document: Document, offset: number): Use {
  if (offset < document.bodyOffset) return "code";
  const code = spanAt(document.nodes.code, offset);
  const { before } = lineAround(document.text, { start: offset, end: offset });
  // A host runs a load command whatever the words around it say.
  if (/(?:^|\s)!`[^`]*$/.test(before) || code?.language === "!") return "code";
  if (code && !code.inline && /^\s*(?:#|\/\/)/.test(before)) return "inert";
  if (isQuotedAsWarning(document, offset)) return "inert";
  return code ? "code" : "prose";
}
