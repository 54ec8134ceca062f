import { type Finding, tally } from "../../finding.js";
import { plain, printable } from "../terminal.js";
import { describeTally } from "./findings.js";

/** Also disarms what GitHub makes of plain text: bare links, @mentions, #numbers and $math$. */
export function escapeMarkdown(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]|~$!]/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replace(/[@#]|:(?=\/\/)|\bwww(?=\.)/gi, "$&&#8203;");
}

export function markdownTable(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  return [line(header), line(header.map(() => "---")), ...rows.map((row) => line(row.map(escapeMarkdown)))];
}

export function markdownFindings(findings: readonly Finding[]): string[] {
  const summary = `**goat-flow:** ${describeTally(tally(findings), plain)}.`;
  if (findings.length === 0) return [summary];
  const rows = findings.map(({ rule, severity, path, line, column, message, hint }) => [
    severity,
    `${path}:${line}:${column}`,
    rule,
    message,
    hint,
  ]);
  return [summary, "", ...markdownTable(["Severity", "Place", "Rule", "Cause", "Remedy"], rows)];
}
