import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = path.join(REPOSITORY, "dist", "goat-flow.js");

export type Files = Record<string, string | Uint8Array>;

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), "goat-flow-test-")));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** A git repository with a HOME of its own, in which the built command runs. */
export function createProject(files: Files = {}, { git: withGit = true } = {}) {
  const base = scratchFolder();
  const root = path.join(base, "project");
  const home = path.join(base, "home");
  for (const folder of [root, home]) fs.mkdirSync(folder);
  const inherited = Object.entries(process.env).filter(
    ([name]) =>
      !/^(GIT_|FORCE_COLOR|XDG_|GOAT_FLOW_RUN|CLAUDE|CODEX|COPILOT|GEMINI|CURSOR|OPENCODE|ANTIGRAVITY)/.test(
        name,
      ),
  );
  const env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(inherited),
    HOME: home,
    USERPROFILE: home,
    GIT_CONFIG_NOSYSTEM: "1",
  };

  const at = (relative: string) => path.resolve(root, relative);

  function write(more: Files) {
    for (const [relative, content] of Object.entries(more)) {
      fs.mkdirSync(path.dirname(at(relative)), { recursive: true });
      fs.writeFileSync(at(relative), content);
    }
  }

  function run(args: string[], options: { cwd?: string; input?: string | Uint8Array; env?: object } = {}) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
      cwd: at(options.cwd ?? "."),
      env: { ...env, ...options.env },
      input: options.input,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    return { status, stdout, stderr, json: () => JSON.parse(stdout) };
  }

  function git(...args: string[]) {
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
    return execFileSync("git", [...identity, ...args], { cwd: root, env, encoding: "utf8", stdio: "pipe" });
  }

  /** Puts goat-flow where `npm install` would, for hooks to find. */
  function addCommand(folder = "node_modules/.bin") {
    const quoted = [process.execPath, CLI].map((each) => JSON.stringify(each.replaceAll(path.sep, "/")));
    write({
      [`${folder}/goat-flow`]: `#!/bin/sh\nexec ${quoted.join(" ")} "$@"\n`,
      [`${folder}/.gitignore`]: "*\n",
    });
    fs.chmodSync(at(`${folder}/goat-flow`), 0o755);
  }

  if (withGit) git("init", "--quiet", "--initial-branch=main");
  write(files);
  return {
    root,
    home,
    env,
    at,
    write,
    run,
    git,
    addCommand,
    read: (relative: string) => fs.readFileSync(at(relative), "utf8"),
    exists: (relative: string) => fs.existsSync(at(relative)),
  };
}

export type Project = ReturnType<typeof createProject>;
