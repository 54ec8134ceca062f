import { spawn, spawnSync } from "node:child_process";
import { CannotRun } from "../cannot-run.js";
import type { Environment } from "../environment.js";
import { errorCode } from "../fs/system-error.js";
import { findOnPath } from "../process/programs.js";
import { plainVariables, variablesIn } from "./variables.js";

export interface GitOptions {
  cwd: string;
  environment: Environment;
  input?: string;
  /** `cwd` is a bare repository of our own. In a hook, the environment would point git at the user's. */
  bare?: boolean;
}

/** Git ran and refused. `reason` is its own first complaint. */
export class GitFailure extends CannotRun {
  readonly reason: string;

  constructor(stderr: string) {
    const complaint = /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? stderr.trim().split("\n")[0];
    const reason = (complaint || "it gave no reason").trim().replace(/\.$/, "");
    super(`Git failed: ${reason}.`, "Put that right, then try again.");
    this.reason = reason;
  }
}

/** By its whole path, because Windows would look in the project first. A batch file would need a shell. */
function gitProgram(environment: Environment): string {
  return findOnPath("git", environment).find((file) => !/\.(?:bat|cmd)$/i.test(file)) ?? "git";
}

function startFailure(error: Error): Error {
  const missing = errorCode(error) === "ENOENT";
  return missing ? new CannotRun("Git is not on the PATH.", "Install git, then try again.") : error;
}

function listIndex(program: string, env: NodeJS.ProcessEnv): string[] {
  const options = { cwd: env.GIT_WORK_TREE, env, maxBuffer: Infinity, windowsHide: true };
  return String(spawnSync(program, ["ls-files", "-z"], options).stdout).split("\0");
}

/** The arguments of `spawn` for the user's own git, with no shell. Every call of git goes through this. */
export function gitCommand(
  args: readonly string[],
  { cwd, bare, environment }: GitOptions,
): [program: string, args: string[], options: { cwd: string; env: NodeJS.ProcessEnv; windowsHide: true }] {
  const program = gitProgram(environment);
  const env = bare
    ? plainVariables(environment)
    : variablesIn(cwd, environment, (each) => listIndex(program, each));
  return [program, bare ? ["--git-dir=.", ...args] : [...args], { cwd, env, windowsHide: true }];
}

/** For a caller that cannot wait. */
export function runGitSync(args: readonly string[], options: GitOptions): Buffer {
  const [program, words, settings] = gitCommand(args, options);
  const git = spawnSync(program, words, { ...settings, input: options.input, maxBuffer: Infinity });
  // A git that stops reading has failed, and its exit status says so.
  if (git.error && errorCode(git.error) !== "EPIPE") throw startFailure(git.error);
  if (git.status !== 0) throw new GitFailure(git.stderr.toString());
  return git.stdout;
}

/** Runs git, and gives its standard output. */
export function runGit(args: readonly string[], options: GitOptions): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const git = spawn(...gitCommand(args, options));
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    git.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
    git.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
    git.on("error", (error) => reject(startFailure(error)));
    git.on("close", (status) => {
      if (status === 0) resolve(Buffer.concat(stdout));
      else reject(new GitFailure(Buffer.concat(stderr).toString()));
    });
    // A git that stops reading has failed, and its exit status says so.
    git.stdin.on("error", () => {}).end(options.input);
  });
}

function splitBatch(ids: readonly string[], output: Buffer): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  let offset = 0;
  for (const id of ids) {
    const start = output.indexOf("\n", offset) + 1;
    const size = Number(output.toString("latin1", offset, start).split(" ")[2]);
    if (Number.isNaN(size)) throw new GitFailure(`object ${id} is missing`);
    blobs.set(id, output.subarray(start, start + size));
    offset = start + size + 1;
  }
  return blobs;
}

/** The contents of many blobs, by object id, from one process. No filter or line-end setting applies. */
export async function readBlobs(ids: Iterable<string>, options: GitOptions): Promise<Map<string, Buffer>> {
  const unique = [...new Set(ids)];
  if (unique.length === 0) return new Map();
  return splitBatch(
    unique,
    await runGit(["cat-file", "--batch"], { ...options, input: `${unique.join("\n")}\n` }),
  );
}

/** For a caller that cannot wait. */
export function readBlobsSync(ids: readonly string[], options: GitOptions): Map<string, Buffer> {
  if (ids.length === 0) return new Map();
  return splitBatch(ids, runGitSync(["cat-file", "--batch"], { ...options, input: `${ids.join("\n")}\n` }));
}
