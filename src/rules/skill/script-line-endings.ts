import { languageByName } from "../../documents/capabilities/script-text.js";
import { SHELL_SCRIPT } from "../../documents/companion/kinds.js";
import { pluginShellScripts } from "../../documents/manifest/plugin-root.js";
import type { Bundle } from "../../documents/skill/bundle.js";
import { directRuns } from "../../documents/skill/direct-runs.js";
import type { Page } from "../../documents/skill/page.js";
import { defineRule, type Problem } from "../../engine/rule.js";

const NO_EXTENSION = /(?:^|\/)[^./]+$/;
const SHELL_SHEBANG = /^#!.*\b(?:ba|z|k|da)?sh\b/;
/** The line ends in the interpreter's name. After an option, a CR may do no harm. */
const BARE_SHEBANG = /^#! *\S+(?:(?<=\/env) +[\w.]+)?(?=\n)/;

export function brokenForShell(file: string): Pick<Problem, "message" | "hint"> {
  return {
    message: `${file} has CRLF line ends, and a shell on Linux or macOS reads each CR as part of a command.`,
    hint: 'Save it with LF line ends, and keep it so with "*.sh text eol=lf" in .gitattributes.',
  };
}

function isShell(bundle: Bundle, file: string): boolean {
  return (
    SHELL_SCRIPT.test(file) || (NO_EXTENSION.test(file) && SHELL_SHEBANG.test(bundle.textOf(file) ?? ""))
  );
}

function hasCrInShebang(bundle: Bundle, file: string): boolean {
  const mayBeScript = languageByName(file) !== undefined || NO_EXTENSION.test(file);
  const shebang = mayBeScript ? BARE_SHEBANG.exec(bundle.textOf(file) ?? "")?.[0] : undefined;
  return shebang !== undefined && bundle.firstCrlfIn(file) === shebang.length;
}

/** These lie outside the skill, and several skills may run one. */
function* pluginScriptProblems({ role, document, bundle }: Page): Iterable<Problem> {
  const { surroundings } = bundle;
  for (const target of role === "template" ? [] : pluginShellScripts(document.text)) {
    const plugin = surroundings.plugin();
    if (plugin === undefined) return;
    const file = `${plugin}/${target}`;
    const fromRoot = surroundings.fromRoot(file);
    const isOwn = plugin === "." || fromRoot.startsWith(`${surroundings.fromRoot(".")}/`);
    if (isOwn || !surroundings.has(file) || bundle.firstCrlfIn(file) === undefined) continue;
    yield { file, identity: "", cause: target, ...brokenForShell(target) };
  }
}

export const scriptLineEndings = defineRule({
  id: "script-line-endings",
  kind: "bundle",
  severity: "warning",
  summary: "A script has CRLF line ends that stop it from running.",
  *check({ bundle, pages }) {
    const others: string[] = [];
    for (const file of bundle.files) {
      if (isShell(bundle, file)) {
        const offset = bundle.firstCrlfIn(file);
        if (offset !== undefined) yield { file, offset, identity: "", ...brokenForShell(file) };
      } else if (hasCrInShebang(bundle, file)) others.push(file);
    }
    for (const { script: file } of directRuns(pages, others))
      yield {
        file,
        offset: bundle.firstCrlfIn(file),
        identity: "",
        message: `${file} is run directly, and Linux or macOS reads the CR that ends its #! line as part of the interpreter's name.`,
        hint: "Save it with LF line ends, or run it through its interpreter.",
      };
    for (const page of pages) yield* pluginScriptProblems(page);
  },
});
