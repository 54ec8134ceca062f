import { spawn } from "node:child_process";
import { CannotRun } from "../cannot-run.js";
import { findOnPath } from "./programs.js";
import { errorCode } from "./system-error.js";

export interface GitOptions {
  cwd: string;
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

const REPOSITORY_VARIABLE =
  /^GIT_(?:DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX|SHALLOW_FILE|QUARANTINE_PATH)$/;

/** By its whole path, because Windows would look in the project first. A batch file would need a shell. */
export function gitProgram(): string {
  return findOnPath("git").find((file) => !/\.(?:bat|cmd)$/i.test(file)) ?? "git";
}

/** Runs the user's own git, with no shell, and gives its standard output. */
export function runGit(args: readonly string[], { cwd, input, bare }: GitOptions): Promise<Buffer> {
  const variables = Object.entries(process.env).filter(([name]) => !(bare && REPOSITORY_VARIABLE.test(name)));
  return new Promise((resolve, reject) => {
    const git = spawn(gitProgram(), bare ? ["--git-dir=.", ...args] : args, {
      cwd,
      env: Object.fromEntries(variables),
      windowsHide: true,
    });
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    git.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
    git.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
    git.on("error", (error) => {
      const missing = errorCode(error) === "ENOENT";
      reject(missing ? new CannotRun("Git is not on the PATH.", "Install git, then try again.") : error);
    });
    git.on("close", (status) => {
      if (status === 0) resolve(Buffer.concat(stdout));
      else reject(new GitFailure(Buffer.concat(stderr).toString()));
    });
    // A git that stops reading has failed, and its exit status says so.
    git.stdin.on("error", () => {}).end(input);
  });
}

/** The contents of many blobs, by object id, from one process. No filter or line-end setting applies. */
export async function readBlobs(ids: Iterable<string>, options: GitOptions): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  const unique = [...new Set(ids)];
  if (unique.length === 0) return blobs;
  const output = await runGit(["cat-file", "--batch"], { ...options, input: `${unique.join("\n")}\n` });
  let offset = 0;
  for (const id of unique) {
    const start = output.indexOf("\n", offset) + 1;
    const size = Number(output.toString("latin1", offset, start).split(" ")[2]);
    if (Number.isNaN(size)) throw new GitFailure(`object ${id} is missing`);
    blobs.set(id, output.subarray(start, start + size));
    offset = start + size + 1;
  }
  return blobs;
}
