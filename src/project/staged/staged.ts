import path from "node:path";
import { hostFolderOn, mayLeadToCompanions } from "../../discovery/landmarks.js";
import { isCompanion } from "../../documents/companion/kinds.js";
import type { Environment } from "../../environment.js";
import type { FileTree } from "../../fs/file-tree.js";
import { isEntryFile, parentsOf } from "../../fs/names.js";
import { isUnder } from "../../fs/paths.js";
import { MAX_TEXT_BYTES } from "../../fs/read.js";
import { rethrowBug, unlessUnusable } from "../../fs/system-error.js";
import { type FolderNode, locate, nodeAt } from "../../fs/tree.js";
import { ENTRY_FILE, GOALS_FOLDER } from "../../fs/well-known-paths.js";
import { type IndexChange, type IndexEntry, readIndex } from "../../git/git-index.js";
import { type GitEntry, LINK_MODE } from "../../git/git-tree.js";
import { indexReader } from "../../git/index-reader.js";
import { indexTree } from "../../git/index-tree.js";
import type { Range } from "../../git/range.js";
import { PROJECT_SKILL_FOLDERS } from "../../hosts/hosts.js";
import { changedThrough, changedWholesale, GOVERNING_FILES, governedBy } from "./implied-changes.js";

/** What the next commit would hold, or the end of a range, as a clone would have it on disk. Paths are POSIX, from the project's root. */
export interface Staged {
  /** What the commit changes in the project: outright, through a link, or by way of the config. */
  changes: IndexChange[];
  /** The links that can be followed with no needless fetch. */
  links: string[];
  /** The project's folder. */
  top: FolderNode;
  /** The whole repository. */
  tree: FileTree;
  /** Fetches many small files with one git process. Any other file costs processes of its own when it is read. */
  prefetch(isWanted: (path: string) => boolean): Promise<void>;
  /** The contents of a change's `before`. */
  read(entry: GitEntry, maxBytes?: number): Buffer;
  /** The project's plain files that git tracks and has checked out. */
  files(): GitEntry[];
  /** The whole repository without the changes. */
  earlierTree(): Promise<FileTree>;
}

export function isAmongSkills(file: string): boolean {
  return (
    hostFolderOn(file) !== undefined ||
    PROJECT_SKILL_FOLDERS.some((folder) => isUnder(folder, file) || isUnder(file, folder))
  );
}

export async function readStaged(root: string, environment: Environment, range: Range): Promise<Staged> {
  const index = await readIndex(root, environment, range);
  const { entries, prefix } = index;
  const fromRoot = (file: string): string =>
    file.startsWith(prefix) ? file.slice(prefix.length) : path.posix.relative(`/${prefix}`, `/${file}`);
  const mayFetch = (entry: IndexEntry): boolean => entry.isCheckedOut || isAmongSkills(fromRoot(entry.path));
  const atHand = (): IndexEntry[] =>
    entries.filter((entry) => entry.isCheckedOut && entry.mode.startsWith("100"));
  const reader = indexReader(index.top, environment, atHand);
  const tree = range.onDisk
    ? (await import("../../git/checkout-tree.js")).checkoutTree(root, environment)
    : indexTree(index, reader, environment);
  const repository = tree.folderAt(index.top);

  const linkEntries = entries.filter(
    (entry) => index.changes.length > 0 && entry.mode === LINK_MODE && mayFetch(entry),
  );
  await reader.prefetch(linkEntries.filter(({ isCheckedOut }) => isCheckedOut));
  // A partial clone that is offline cannot tell where a link outside its checkout leads. That stops no commit.
  const targets = new Map(
    linkEntries.flatMap((entry) => {
      const target = unlessUnusable(() => reader.read(entry, MAX_TEXT_BYTES).toString());
      return target === undefined ? [] : [[entry.path, target] as const];
    }),
  );
  const links = [...targets.keys()]
    .filter((link) => link.startsWith(prefix) && unlessUnusable(() => locate(repository, link.split("/"))))
    .map(fromRoot);

  const top = tree.folderAt(path.join(index.top, prefix));
  const changes = index.changes
    .filter((change) => change.path.startsWith(prefix))
    .map((change) => ({ ...change, path: fromRoot(change.path) }));
  const imply = (paths: readonly string[]): void => {
    const known = new Set(changes.map((change) => change.path));
    for (const file of new Set(paths)) if (!known.has(file)) changes.push({ path: file, status: "M" });
  };
  const changed = new Set(index.changes.map((change) => change.path));
  const isInSkill = (file: string): boolean =>
    ["", ...parentsOf(file)].some((parent) =>
      nodeAt(top, [...parent.split("/").filter(Boolean), ENTRY_FILE]),
    );
  const matters = (file: string): boolean =>
    isAmongSkills(file) ||
    mayLeadToCompanions(file) ||
    isUnder(GOALS_FOLDER, file) ||
    GOVERNING_FILES.includes(file) ||
    isInSkill(file);
  imply(
    [...targets.keys()]
      .filter((link) => link.startsWith(prefix) && matters(fromRoot(link)))
      .flatMap((link) => changedThrough(link, targets, changed).map(fromRoot)),
  );
  imply(
    changedWholesale(
      top,
      changes.map((change) => change.path),
    ),
  );
  imply(
    governedBy(
      changes.map((change) => change.path),
      () =>
        entries
          .filter((entry) => entry.path.startsWith(prefix) && mayFetch(entry))
          .map((entry) => fromRoot(entry.path)),
    ),
  );
  return {
    changes,
    links,
    top,
    tree,
    async prefetch(isWanted) {
      if (range.onDisk) return;
      const isOurs = (file: string): boolean => file.startsWith(prefix) && isWanted(fromRoot(file));
      const wanted = entries.filter(
        (entry) => entry.mode.startsWith("100") && isOurs(entry.path) && mayFetch(entry),
      );
      // A changed SKILL.md is held against its last version, to tell whether it has a new name.
      const earlier = index.changes.flatMap(({ before, status }) =>
        before && status !== "D" && isOurs(before.path) && isEntryFile(path.posix.basename(before.path))
          ? before
          : [],
      );
      if (earlier.length === 0) return reader.prefetch(wanted);
      return reader.prefetch([...wanted, ...earlier]).catch((error) => {
        // A partial clone may lack those.
        rethrowBug(error);
        return reader.prefetch(wanted);
      });
    },
    read: reader.read,
    files: () =>
      atHand()
        .filter((entry) => entry.path.startsWith(prefix))
        .map((entry) => (prefix ? { ...entry, path: fromRoot(entry.path) } : entry)),
    async earlierTree() {
      const { earlierTree } = await import("../../git/earlier-tree.js");
      // A subagent is held against the others in its folder, as they were.
      const read = index.changes.flatMap(({ before }) => (before && isCompanion(before.path) ? before : []));
      await reader.prefetch(read).catch(rethrowBug);
      return earlierTree(index, reader, environment, range.onDisk ? tree : undefined);
    },
  };
}
