import { lineAround } from "../../markdown/prose.js";
import type { Page } from "../page.js";
import { candidatesFor, type PathMention, pathMentions } from "../references/mentions.js";
import type { BundleRule } from "../rule.js";

const COMMAND_START = /(?:^|[`;|&(]|^\s*\$ )\s*"?[^\s`=]*$/;

function runsDirectly({ document }: Page, mention: PathMention): boolean {
  const { before, after } = lineAround(document.text, mention);
  if (mention.setting === "shell") {
    const continuesLine = document.text[mention.start - before.length - 2] === "\\";
    return !continuesLine && COMMAND_START.test(before) && !/^\s*#/.test(before);
  }
  const lead = document.text.slice(mention.outer.start, mention.start);
  if (/\s/.test(lead)) return false;
  // "Run `scripts/x.py`" leaves the agent free to use an interpreter; "./" or arguments make it a command.
  return (
    (mention.setting === "span" && (mention.written.startsWith("./") || /^ +[^\s`]/.test(after))) ||
    ((/\.sh$/.test(mention.written) || mention.written.startsWith("./")) &&
      /\b(?:run|execute) `?$/i.test(before))
  );
}

export const scriptNotExecutable: BundleRule = {
  id: "script-not-executable",
  severity: "warning",
  *check({ bundle, pages }) {
    const seen = new Set<string>();
    for (const page of pages.filter(({ role }) => role !== "template")) {
      for (const mention of pathMentions(page)) {
        if (mention.written.endsWith(".md") || !runsDirectly(page, mention)) continue;
        const script = candidatesFor(page, mention.written).find((file) => bundle.files.includes(file));
        if (!script || seen.has(script)) continue;
        seen.add(script);
        if (bundle.isExecutable(script) !== false || !bundle.textOf(script)?.startsWith("#!")) continue;
        yield {
          file: page.path,
          offset: mention.start,
          message: `${script} is run directly but is not executable, so it fails with "permission denied".`,
          hint: "Set its executable bit (chmod +x, or git add --chmod=+x), or run it through its interpreter.",
        };
      }
    }
  },
};
