import { printable } from "../printable.js";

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

/** The lines of a code block, with a fence that nothing in the text can close. */
export function fenced(text: string, language = "text"): string[] {
  const fence = "`".repeat(
    (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2) + 1,
  );
  return [fence + language, ...text.split("\n"), fence];
}
