import fs from "node:fs";
import path from "node:path";
import { CannotRun } from "../cannot-run.js";
import { writeAtomic } from "../disk/atomic-write.js";
import { statIfPresent } from "../disk/folders.js";
import { GitFailure, runGit } from "../disk/git.js";
import { PROJECT_COMMAND, requireLastingCommand } from "../disk/programs.js";
import { decodeText, readBytes } from "../disk/read.js";
import { shellWord } from "../shell-word.js";

export interface HookResult {
  status: "installed" | "present" | "occupied" | "removed" | "absent";
  file: string;
  /** What to add to a hook that is someone else's. */
  line?: string;
}

interface HookPlace {
  file: string;
  /** From the top of the repository, where git runs hooks, to the project. Empty when they are the same. */
  prefix: string;
}

async function findHook(root: string): Promise<HookPlace> {
  try {
    // --git-path knows about core.hooksPath and worktrees.
    const answer = await runGit(["rev-parse", "--show-prefix", "--git-path", "hooks/pre-commit"], {
      cwd: root,
    });
    const [prefix = "", file = ""] = answer.toString().split("\n");
    return { prefix, file: path.resolve(root, file) };
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    throw new CannotRun(`Git has no place for a hook here: ${error.reason}.`, 'Run "git init" first.');
  }
}

// In a worktree git sets GIT_DIR, which would make it take the project's folder for the top.
function enter(prefix: string): string[] {
  return prefix ? ["unset GIT_DIR", `cd ${shellWord(`./${prefix}`)}`] : [];
}

/** Git runs hooks with its own sh, on Windows too. */
function script(prefix: string): string {
  return [
    "#!/bin/sh",
    '# Written by "goat-flow hook install". "goat-flow hook uninstall" removes it.',
    "set -e",
    ...enter(prefix),
    `if [ -x ${PROJECT_COMMAND} ]; then exec ${PROJECT_COMMAND} check --staged; fi`,
    "if command -v goat-flow >/dev/null; then exec goat-flow check --staged; fi",
    'echo "goat-flow is not installed here. Install it, or commit with --no-verify." >&2',
    "exit 1",
    "",
  ].join("\n");
}

function readHook(file: string): string | undefined {
  if (!statIfPresent(file)) return undefined;
  return fs.existsSync(file) ? decodeText(readBytes(file, Infinity)) : "";
}

const RUNS_CHECK = /^[^#\n]*goat-flow check\b/m;

export async function installHook(root: string): Promise<HookResult> {
  const { file, prefix } = await findHook(root);
  const command = requireLastingCommand(root) === "project" ? PROJECT_COMMAND : "goat-flow";
  const existing = readHook(file);
  if (existing === undefined || existing === script(prefix)) {
    writeAtomic(file, script(prefix), { executable: true });
    return { status: existing ? "present" : "installed", file };
  }
  if (RUNS_CHECK.test(existing)) return { status: "present", file };
  const steps = [...enter(prefix), `${command} check --staged`].join(" && ");
  return { status: "occupied", file, line: `${prefix ? `(${steps})` : steps} || exit 1` };
}

/** Only a hook that is still exactly as it was written is removed. */
export async function uninstallHook(root: string): Promise<HookResult> {
  const { file, prefix } = await findHook(root);
  const existing = readHook(file) ?? "";
  if (existing !== script(prefix)) return { status: RUNS_CHECK.test(existing) ? "occupied" : "absent", file };
  fs.rmSync(file);
  return { status: "removed", file };
}
