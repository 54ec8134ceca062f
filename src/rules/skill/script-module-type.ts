import path from "node:path";
import type { Bundle } from "../../documents/skill/bundle.js";
import { codeOnly } from "../../documents/skill/javascript.js";
import { isTemplate, type Page } from "../../documents/skill/page.js";
import { defineRule } from "../../engine/rule.js";
import { matchesIn } from "../../text/matches.js";

const MAY_USE_ONE = /require[ (.]|exports|__dirname|__filename/;
const NAME = /(?<![\w$#]|[^.]\.)(?:require|module|exports|__dirname|__filename)(?![\w$])/g;
const DECLARED_BEFORE = /\b(?:function|const|let|var|import|as)\s+$|\bfunction\b[\w\s*]*\([^()]*$/;
/** It is assigned, taken out of an object or a module, or is a method's name or a parameter. */
const DECLARED_AFTER =
  /^\s*(?:=(?!=)|(?:,[\w\s,]*)?(?:[}\]]\s*(?:=(?!=)|(?:from|of)\b)|\)\s*=>)|\([\w\s,]*\w\)\s*\{)/;
const REACH = 120;

function isUse(name: string, after: string): boolean {
  if (name.startsWith("__")) return !after.startsWith(":");
  return (name === "module" ? /^\.exports\b/ : /^ ?[.([]/).test(after);
}

/** The first use of a name that only CommonJS provides, unless the script defines that name or tests for it. */
function firstUse(text: string): { name: string; offset: number } | undefined {
  const code = codeOnly(text);
  const places = matchesIn(code, NAME).map(({ 0: name, index: offset }) => ({
    name,
    offset,
    before: code.slice(Math.max(0, offset - REACH), offset),
    after: code.slice(offset + name.length, offset + REACH),
  }));
  // A test for one of the names guards the others too.
  if (places.some(({ before }) => /(?:\btypeof|\?\?)[\s(]+$/.test(before))) return undefined;
  const declared = places.filter(
    ({ before, after }) => DECLARED_BEFORE.test(before) || DECLARED_AFTER.test(after),
  );
  const own = new Set([
    ...declared.map(({ name }) => name),
    ...matchesIn(code, /\bglobal(?:This)?\.(\w+) *=/g).map(([, name]) => name),
  ]);
  return places.find(({ name, after }) => !own.has(name) && isUse(name, after));
}

/** Node takes the module type from the nearest package.json. */
function isInModulePackage({ surroundings }: Bundle, file: string): boolean {
  const names = file.split("/").slice(0, -1);
  const inside = names.map((_, last) => names.slice(0, last + 1).join("/")).reverse();
  const nearest = [...inside, ".", ...surroundings.above]
    .map((folder) => `${folder}/package.json`)
    .find(surroundings.has);
  return nearest !== undefined && /"type"\s*:\s*"module"/.test(surroundings.textOf(nearest) ?? "");
}

function isRunByNode(file: string, text: string, pages: readonly Page[]): boolean {
  const name = path.posix.basename(file);
  const lines = pages.flatMap(({ document }) =>
    document.text.includes(name) ? document.text.split("\n") : [],
  );
  if (/^#!.*\b(?:bun|deno|tsx|zx)\b/.test(text)) return false;
  return (
    /^#!.*\bnode\b/.test(text) ||
    lines.some(
      (line) => line.includes(name) && /\b(?:node|run)\b/i.test(line) && !/\b(?:bun|deno|tsx)\b/.test(line),
    )
  );
}

export const scriptModuleType = defineRule({
  id: "script-module-type",
  kind: "bundle",
  severity: "warning",
  summary: 'A CommonJS script lies in a package of `"type": "module"`, where Node cannot run it.',
  *check({ bundle, pages }) {
    for (const file of bundle.files.filter((each) => each.endsWith(".js") && !isTemplate(each))) {
      const text = bundle.textOf(file) ?? "";
      if (!MAY_USE_ONE.test(text) || !isInModulePackage(bundle, file)) continue;
      const use = isRunByNode(file, text, pages) && firstUse(text);
      if (!use) continue;
      yield {
        file,
        offset: use.offset,
        message: `${file} uses ${use.name}, which only CommonJS defines, but the nearest package.json has "type": "module".`,
        hint: /^(?:import|export)\s/m.test(text)
          ? "Use import, export or import.meta in its place."
          : 'Rename it to .cjs, or put a package.json with {"type": "commonjs"} in the skill.',
      };
    }
  },
});
