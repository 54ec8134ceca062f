import fs from "node:fs";
import path from "node:path";
import { CannotRun } from "../cannot-run.js";
import type { Environment } from "../environment.js";
import { parentsOf } from "../fs/names.js";
import { ancestors, displayPath, isInside } from "../fs/paths.js";
import { expectedFailure } from "../fs/system-error.js";
import { once } from "../once.js";
import { EXECUTABLE_MODE, LINK_MODE, SUBMODULE_MODE } from "./git-tree.js";
import { checkIgnore, gitRecords, requireGitRecords } from "./records.js";
import { runGitSync } from "./run.js";

/** What git knows about a folder of a work tree. Paths are POSIX, from that folder. */
export interface Checkout {
  /** Git believes the disk's executable bits. */
  trustsModes(): boolean;
  /** Git checks links out as plain files. */
  hasPlainLinks(): boolean;
  recorded(file: string): "file" | "executable" | "link" | "submodule" | undefined;
  /** The names in `folder` that a sparse checkout hides, or that lead to something that it hides. */
  hiddenIn(folder: string): Iterable<string>;
  /** Throws if git cannot say and a .gitignore applies. */
  ignores(file: string): boolean;
  /** For another folder of the same repository, by its absolute path. Git is not asked for its settings again. */
  at(folder: string): Checkout;
}

const KINDS = {
  [EXECUTABLE_MODE]: "executable",
  [LINK_MODE]: "link",
  [SUBMODULE_MODE]: "submodule",
} as const;

/** The top of the work tree that holds `folder`, which need not exist. */
export function repositoryOf(folder: string): string | undefined {
  if (fs.existsSync(path.join(folder, ".git"))) return folder;
  return folder === path.dirname(folder) ? undefined : repositoryOf(path.dirname(folder));
}

const LIST_IGNORED = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];

function listIgnored(folder: string, environment: Environment): string[] {
  const git = { cwd: folder, environment };
  const top = repositoryOf(folder);
  if (top === undefined) {
    // An unpacked archive keeps its .gitignore, but git reads one only for a repository.
    const scratch = fs.mkdtempSync(path.join(environment.tmp, "goat-flow-"));
    try {
      runGitSync(["init", "--quiet", "--bare", "--template="], { cwd: scratch, bare: true, environment });
      return requireGitRecords([`--git-dir=${scratch}`, "--work-tree=.", ...LIST_IGNORED], git);
    } finally {
      fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    }
  }
  // ls-files fails inside a folder that is ignored.
  if (
    top !== folder &&
    checkIgnore([path.basename(folder)], { ...git, cwd: path.dirname(folder) }).length > 0
  )
    return [""];
  return requireGitRecords(LIST_IGNORED, git);
}

/** Tells the untracked paths under `folder` that git ignores. "" is the folder itself. */
export function ignoredUnder(folder: string, environment: Environment): (file: string) => boolean {
  const answer = once(() => {
    try {
      return new Set(
        listIgnored(folder, environment).map((each) => each.normalize().replace(/^\.\/$|\/$/, "")),
      );
    } catch (error) {
      return expectedFailure(error, environment);
    }
  });
  return (file) => {
    const ignored = answer();
    if (ignored instanceof Set)
      return ["", ...parentsOf(file), file].some((each) => ignored.has(each.normalize()));
    // Without git's answer, a rule that may be hiding a secret cannot be passed over.
    const top = repositoryOf(folder) ?? folder;
    const rules = ancestors(path.dirname(path.join(folder, file)))
      .filter((each) => isInside(top, each))
      .map((each) => path.join(each, ".gitignore"))
      .find((each) => fs.existsSync(each));
    if (!rules) return false;
    throw new CannotRun(
      `${ignored.message} It is needed to read ${displayPath(rules, environment)}.`,
      ignored.nextStep,
    );
  };
}

function readSettings(cwd: string, environment: Environment): Map<string, string> {
  const ask = ["config", "-z", "--bool", "--get-regexp", "^core\\.(filemode|symlinks|sparsecheckout)$"];
  return new Map(
    gitRecords(ask, { cwd, environment }).map((record) => record.split("\n") as [string, string]),
  );
}

/** Asks git only what is needed, and each thing once. A repository that git refuses has nothing recorded. */
export function openCheckout(folder: string, environment: Environment): Checkout {
  return checkoutWith(
    once(() => readSettings(folder, environment)),
    folder,
    environment,
  );
}

function checkoutWith(
  settings: () => Map<string, string>,
  folder: string,
  environment: Environment,
): Checkout {
  const index = once(() => {
    const modes = new Map<string, string>();
    const hidden = new Map<string, Set<string>>();
    for (const record of gitRecords(["ls-files", "-z", "--stage", "-t"], { cwd: folder, environment })) {
      const file = record.slice(record.indexOf("\t") + 1);
      modes.set(file.normalize(), record.slice(2, 8));
      if (!record.startsWith("S")) continue;
      const names = file.split("/");
      for (const [depth, parent] of ["", ...parentsOf(file)].entries())
        hidden.set(parent, (hidden.get(parent) ?? new Set<string>()).add(names[depth] as string));
    }
    return { modes, hidden };
  });
  const checkout: Checkout = {
    trustsModes: () => process.platform !== "win32" && settings().get("core.filemode") !== "false",
    hasPlainLinks: () => settings().get("core.symlinks") === "false",
    recorded(file) {
      const mode = index().modes.get(file.normalize());
      return mode === undefined ? undefined : (KINDS[mode as keyof typeof KINDS] ?? "file");
    },
    hiddenIn: (parent) =>
      (settings().get("core.sparsecheckout") === "true" && index().hidden.get(parent)) || [],
    ignores: ignoredUnder(folder, environment),
    at: (other) => (other === folder ? checkout : checkoutWith(settings, other, environment)),
  };
  return checkout;
}

export function checkoutAround(folder: string, environment: Environment): Checkout | undefined {
  return repositoryOf(folder) === undefined ? undefined : openCheckout(folder, environment);
}

/** For a folder in no repository. Nothing is recorded, but its .gitignore files still count. */
export function looseCheckout(folder: string, environment: Environment): Checkout {
  return {
    trustsModes: () => true,
    hasPlainLinks: () => false,
    recorded: () => undefined,
    hiddenIn: () => [],
    at: (other) => looseCheckout(other, environment),
    ignores: ignoredUnder(folder, environment),
  };
}
