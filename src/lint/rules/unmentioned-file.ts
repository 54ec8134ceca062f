import path from "node:path";
import { isHousekeeping } from "../page.js";
import type { BundleRule } from "../rule.js";
import { isMarkdown } from "../walk.js";

const FOUND_BY_TOOLS =
  /(?:^|\/)(?:__init__\.py|package(?:-lock)?\.json|requirements[^/]*\.txt|pyproject\.toml|tsconfig\.json|metadata\.json|[^/]*\.lock|test_[^/]*|[^/]*[._](?:test|spec)\.\w+)$/;

/** Whether the text names a folder as a whole, as in "the files in rules/" or "rules/*.md". */
function namesFolder(text: string, folder: string): boolean {
  const pieces = text.split(`${folder}/`).slice(1);
  return (
    pieces.some((rest) => /^(?![\w.-])|^[\w.-]{0,60}[*<{[$]/.test(rest)) || text.includes(`\`${folder}\``)
  );
}

function isMentioned(file: string, texts: readonly string[]): boolean {
  const { dir, base, name } = path.posix.parse(file.toLowerCase());
  // Code imports a module by its stem, and prose may name a page so.
  const spellings = [
    base,
    encodeURI(base),
    ...(/[-_]/.test(name) || !isMarkdown(base) ? [name] : [`\`${name}\``]),
  ];
  const folders = dir ? dir.split("/") : [];
  return texts.some(
    (text) =>
      spellings.some((each) => text.includes(each)) || folders.some((folder) => namesFolder(text, folder)),
  );
}

export const unmentionedFile: BundleRule = {
  id: "unmentioned-file",
  severity: "warning",
  *check({ bundle, pages: [entry] }) {
    if (entry?.role !== "entry") return;
    const unnamed = bundle.files.filter(
      (file) =>
        file !== entry.path &&
        !entry.document.text.includes(path.posix.basename(file)) &&
        !isHousekeeping(file) &&
        !FOUND_BY_TOOLS.test(file),
    );
    if (unnamed.length === 0) return;
    const texts = bundle.files.map((file) => ({ file, text: bundle.textOf(file)?.toLowerCase() ?? "" }));
    for (const file of unnamed) {
      const others = texts.filter((other) => other.file !== file).map(({ text }) => text);
      if (isMentioned(file, others)) continue;
      yield {
        file,
        // A program may find a data file by a name that it works out.
        severity: isMarkdown(file) ? "warning" : "info",
        message: `Nothing in the skill mentions ${file}, so the agent has no reason to open it.`,
        hint: "Say in SKILL.md when to use it, or remove it.",
      };
    }
  },
};
