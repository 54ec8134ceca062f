import { languageByName, type ScriptLanguage } from "../../documents/capabilities/script-text.js";
import type { Bundle } from "../../documents/skill/bundle.js";
import { codeOnly } from "../../documents/skill/javascript.js";
import { isHousekeeping, isTemplate } from "../../documents/skill/page.js";
import { isInReferences } from "../../documents/skill/repository-skill.js";
import { defineRule, type Problem } from "../../engine/rule.js";
import { spanAt } from "../../markdown/prose.js";
import { matchesIn } from "../../text/matches.js";

const MARKER = /^(?:<{7}|>{7})(?: .*)?$/gm;
const HINT = "Keep the right text, and delete the markers.";
/** Strings, comments and here-documents. One that is never closed runs to the end. */
const NOT_CODE: Partial<Record<ScriptLanguage, RegExp>> = {
  python:
    /#.*|("""|''')[\s\S]*?(?:(?<!(?<!\\)\\)\1|$)|"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'/g,
  shell:
    /(?<!\S)#.*|\\.|(?<!<)<<-? *["'\\]?(\w+)[\s\S]*?(?:\n\t*\1(?=\n)|$)|"\$\(|"[\s\S]*?(?:(?<!(?<!\\)\\)"|$)|'[^']*'?/g,
};

/** The marker that opens each conflict. */
function conflictsIn(text: string): { offset: number; end: number }[] {
  if (!text.includes("<<<<<<<")) return [];
  const markers = matchesIn(text, MARKER);
  return markers
    .filter(([marker], position) => marker.startsWith("<") && markers[position + 1]?.[0].startsWith(">"))
    .map(({ index, 0: marker }) => ({ offset: index, end: index + marker.length }));
}

/** Outside code, markers may be a sample. So nothing counts as code in a language whose strings are not known. */
function isCodeIn(text: string, language: ScriptLanguage): (offset: number) => boolean {
  const notCode = NOT_CODE[language];
  if (!notCode) {
    const code = language === "javascript" ? codeOnly(text) : "";
    return (offset) => code[offset] === "<";
  }
  const spans = matchesIn(text, notCode).map(({ index, 0: all }) => ({
    start: index,
    end: index + all.length,
  }));
  return (offset) => !spanAt(spans, offset);
}

function* scriptProblems(bundle: Bundle): Iterable<Problem> {
  for (const file of bundle.files) {
    const language = languageByName(file);
    if (!language || isTemplate(file) || isHousekeeping(file) || isInReferences(file)) continue;
    const text = bundle.textOf(file) ?? "";
    const conflicts = conflictsIn(text);
    if (conflicts.length === 0) continue;
    const isCode = isCodeIn(text, language);
    const message = "This merge conflict was never resolved, so the script fails here.";
    for (const place of conflicts) if (isCode(place.offset)) yield { file, ...place, message, hint: HINT };
  }
}

export const conflictMarker = defineRule({
  id: "conflict-marker",
  kind: "page",
  severity: "error",
  summary: "A page or a script of the skill holds an unresolved merge conflict.",
  *check({ role, document, bundle }) {
    const message = "This merge conflict was never resolved, so the agent reads both sides.";
    for (const place of conflictsIn(document.text))
      if (!spanAt(document.nodes.code, place.offset)) yield { ...place, message, hint: HINT };
    if (role === "entry") yield* scriptProblems(bundle);
  },
});
