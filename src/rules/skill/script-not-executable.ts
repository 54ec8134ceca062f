import { isMarkdown } from "../../discovery/walk.js";
import { directRuns } from "../../documents/skill/direct-runs.js";
import { defineRule } from "../../engine/rule.js";

export const scriptNotExecutable = defineRule({
  id: "script-not-executable",
  kind: "bundle",
  severity: "warning",
  summary: "The skill runs a script directly, and the script has a `#!` line but no executable bit.",
  *check({ bundle, pages }) {
    const scripts = bundle.files.filter((file) => !isMarkdown(file));
    for (const { script, page, mention } of directRuns(pages, scripts)) {
      if (bundle.isExecutable(script) !== false || !bundle.textOf(script)?.startsWith("#!")) continue;
      yield {
        file: page.path,
        offset: mention.start,
        end: mention.end,
        message: `${script} is run directly but is not executable, so it fails with "permission denied".`,
        hint: "Set its executable bit (chmod +x, or git add --chmod=+x), or run it through its interpreter.",
      };
    }
  },
});
