import { quoted } from "../../../english.js";
import { applyEdits, type Edit, type Slip } from "../slip.js";
import { repeatedKeys } from "../yaml-nodes.js";
import { inQuotes, meaningsOf, quotingCause, withoutComment } from "./quoting.js";
import type { Written } from "./value.js";

const NESTED_VALUE = /^([ \t]*(?:- +)?[\w.-]+:[ \t]+|[ \t]*- +)(\S.*)$/;
const SIMPLE_LIST = /^\[[^[\]"'\n]*\]$/;

type Finding = Pick<Slip, "offset" | "cause" | "cure" | "edits">;

function tabs(raw: string, name: string): Finding[] {
  const spaceIndent = /^ +(?=\S)/m.exec(raw)?.[0] ?? "  ";
  const edits = Array.from(raw.matchAll(/(?<=\n) *(?:\t[ \t]*|-\t)/g), ({ index, 0: indent }): Edit => {
    const text = indent.endsWith("-\t") ? indent.replace("\t", " ") : indent.replaceAll("\t", spaceIndent);
    return { start: index, end: index + indent.length, text };
  });
  if (!edits[0]) return [];
  return [
    { offset: edits[0].start, cause: `${name} is indented with a tab`, cure: "Indent with spaces.", edits },
  ];
}

/** The items and nested values that are words, but that YAML cannot read without quotes. */
function unquoted({ raw, entry, parse }: Written, name: string): Finding[] {
  const findings: Finding[] = [];
  const check = (value: string, start: number, probe: string): void => {
    if (!("error" in parse(probe))) return;
    const edits = [{ start, end: start + value.length, text: inQuotes(meaningsOf(value)[0] ?? "", "") }];
    findings.push({
      offset: start,
      cause: `a value in ${name} ${quotingCause(value)}`,
      cure: "Put it in quotes.",
      edits,
    });
  };
  if (SIMPLE_LIST.test(raw)) {
    for (const item of raw.matchAll(/[^\s,[\]][^,\]]*/g))
      check(item[0].trimEnd(), item.index, `[${item[0]}]`);
    return findings;
  }
  let textIndent = Infinity;
  for (const { index, 0: line } of raw.matchAll(/(?<=\n).+/g)) {
    const indent = line.search(/\S/);
    if (indent > textIndent || indent < 0) continue;
    const [, prefix = "", typed = ""] = NESTED_VALUE.exec(line) ?? [];
    const value = withoutComment(typed.trimEnd());
    textIndent = /^[|>][-+\d]*$/.test(value) ? indent : Infinity;
    const isTool = entry.key.endsWith("-tools") && !prefix.includes(":");
    if (value && !/^[[{]$/.test(value))
      check(value, index + prefix.length, `${prefix.includes(":") || isTool ? "k:" : "-"} ${value}`);
  }
  return findings;
}

function* parsedFindings(written: Written, name: string, raw: string): Iterable<Finding> {
  const yaml = written.parse(`k: ${raw}`);
  if ("error" in yaml) return;
  const starts = yaml.underIndented.map((offset) => offset - 3).filter((at) => !/[\]}]/.test(raw.charAt(at)));
  const indent = `${written.entry.indent}${raw.startsWith("\n") ? "    " : "  "}`;
  if (starts[0] !== undefined && !raw.includes("\n\t")) {
    const edits = starts.map((start) => ({ start, end: start, text: indent }));
    yield {
      offset: starts[0],
      cause: `${name} goes on in a line that is not indented`,
      cure: "Indent that line.",
      edits,
    };
  }
}

function* duplicates({ raw, parse }: Written, name: string): Iterable<Finding> {
  const yaml = parse(`k: ${raw}`);
  for (const key of "error" in yaml ? [] : yaml.nodes.flatMap(repeatedKeys)) {
    const start = key.start - 3;
    const edits = [{ start, end: start, text: `again-${start}-` }];
    yield {
      offset: start,
      cause: `${name} has the key ${quoted(key.text)} twice`,
      cure: "Keep one of them.",
      edits,
    };
  }
}

/** The slips in a list or a map, or in the way that a sound value is spread over lines. */
export function structureSlips(written: Written): Slip[] {
  const { entry, raw, node, parse } = written;
  const isPlainlySound = node && !raw.includes("\t") && !/^\s*["'[{].*\n|: +["'[{].*\n/m.test(raw);
  if (isPlainlySound && repeatsNothing(node)) return [];

  const name = entry.key === "description" ? "the description" : quoted(entry.key);
  const toSlip = (finding: Finding, repairs: boolean): Slip => ({
    ...finding,
    kind: "syntax",
    key: entry.key,
    offset: entry.valueStart + finding.offset,
    edits: finding.edits.map(({ start, end, text }) => ({
      start: start + entry.valueStart,
      end: end + entry.valueStart,
      text,
    })),
    repairs,
  });
  const mended = [
    ...tabs(raw, name),
    ...(node ? parsedFindings(written, name, raw) : unquoted(written, name)),
  ];
  const yaml = node
    ? undefined
    : parse(
        `k: ${applyEdits(
          raw,
          mended.flatMap(({ edits }) => edits),
        )}`,
      );
  if (!yaml || !("error" in yaml)) {
    return [
      ...mended.map((found) => toSlip(found, true)),
      ...Array.from(duplicates(written, name), (found) => toSlip(found, false)),
    ];
  }
  const first = parse(`k: ${raw}`);
  const { error, offset } = "error" in first ? first : yaml;
  const broken: Finding = {
    offset: Math.min(Math.max(0, offset - 3), raw.length),
    cause: `${name} is not valid YAML (${error})`,
    cure: "Indent the lines of one level alike, close each bracket, and quote values that hold punctuation.",
    edits: [{ start: -(entry.valueStart - entry.start), end: raw.length, text: "" }],
  };
  return [toSlip(broken, false)];
}

function repeatsNothing(node: NonNullable<Written["node"]>): boolean {
  // An alias makes a child of a node that starts earlier, and following those could take for ever.
  return (
    repeatedKeys(node).length === 0 &&
    node.children.every((child) => child.start <= node.start || repeatsNothing(child))
  );
}
