import { isInDotfiles } from "./dotfiles.js";
import type { Page } from "./page.js";
import { isProvedAbsent } from "./references/outside.js";

/** One command that does nothing but run a script. With `;`, `|` or `&` it may have a fallback, or change folder. */
const RUNS_SCRIPT =
  /^(?:(?:(?:ba|z)?sh|python3?|node|bun|ruby|uv run) +)?(?:\$\{?CLAUDE_PROJECT_DIR\}?\/)?(?:\.\/)?(\.?\w[\w.-]*(?:\/[\w-][\w.-]*|\/\.\w[\w.-]*)+\.(?:sh|py|rb|[cm]?js|ts))(?: [^;|&\n]*)?$/;

/** Whether the page is for the project around it, and that project is sure to lack a path from its root. */
export function projectLacks(page: Page, file: string): boolean {
  const { surroundings } = page.bundle;
  const { isInHostFolder, above, projectHas, fromRoot } = surroundings;
  if (!isInHostFolder || above.length === 0 || projectHas(file)) return false;
  // These are put to work in other projects.
  if (/(?:^|\/)templates?\//.test(fromRoot(".")) || isInDotfiles(surroundings)) return false;
  // A session starts in the folder that holds the host's, or in one above that.
  const starts = above.filter((up) => !/(?:^|\/)\.claude(?:\/|$)/.test(fromRoot(up)));
  return starts.every((up) => isProvedAbsent(page, { target: `${up}/${file}`, written: `${up}/${file}` }));
}

/** The script that a command line runs from the project's root, if it is not there. */
export function goneScript(page: Page, command: string): string | undefined {
  const script = RUNS_SCRIPT.exec(command.trim().replace(/["']/g, ""))?.[1];
  return script && projectLacks(page, script) ? script : undefined;
}
