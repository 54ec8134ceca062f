import path from "node:path";
import { isEntryPath, isOutOfBounds } from "../../discovery/landmarks.js";
import { isMarkdown } from "../../discovery/walk.js";
import { isCompanion, isManifest } from "../../documents/companion/kinds.js";
import { parentsOf } from "../../fs/names.js";
import { isUnder } from "../../fs/paths.js";
import { MAX_TEXT_BYTES } from "../../fs/read.js";
import { unlessUnusable } from "../../fs/system-error.js";
import { locate } from "../../fs/tree.js";
import { SHARED_DOCS_FOLDER } from "../../fs/well-known-paths.js";
import type { IndexChange } from "../../git/git-index.js";
import type { GitEntry } from "../../git/git-tree.js";
import { once } from "../../once.js";
import type { Workspace } from "../../workspace.js";
import { pluginOfBrokenScript } from "../plugin-script.js";
import { filesNaming } from "./mentions.js";
import { isAmongSkills, type Staged } from "./staged.js";
import { findTouched, isDetour, type Touched } from "./touched.js";

export function agentFoldersOf(companions: readonly string[]): string[] {
  return [...new Set(companions.flatMap(parentsOf))].filter((each) => /(?:^|\/)agents$/.test(each));
}

/** What the commit takes away: files, the folders that go with them, and the links that now lead elsewhere. */
function lostPaths({ top, changes }: Staged, changed: readonly string[]): string[] {
  const isGone = (file: string): boolean => !unlessUnusable(() => locate(top, file.split("/")));
  const gone = changed.filter((file) => !isOutOfBounds(file) && isGone(file));
  const relinked = changes.filter(({ before, replaced }) => replaced && !before).map((each) => each.path);
  return [...gone, ...[...new Set(gone.flatMap(parentsOf))].filter(isGone), ...relinked];
}

/** Most changes to a package.json leave its "type" alone. One that comes or goes may hide or show another's. */
function mayChangeType(root: string, { tree, read }: Staged, { path: file, before }: IndexChange): boolean {
  const typesIn = (bytes: Buffer): string => String(bytes.toString().match(/"type"\s*:\s*"\w*"/g));
  const isSame = (): boolean | undefined =>
    before && typesIn(read(before, MAX_TEXT_BYTES)) === typesIn(tree.read(path.join(root, file)));
  return !unlessUnusable(isSame);
}

/**
 * The skills and companions that a commit may break from outside. It is a cheap guess that errs towards too many,
 * and for a commit that only adds and edits ordinary files it reads nothing.
 */
export async function findExposed(
  { root, environment }: Workspace,
  staged: Staged,
  touched: Touched,
): Promise<Touched> {
  const changed = new Set(touched.paths);
  const files = once(staged.files);
  const skills = once(
    () => new Set(files().flatMap((each) => (isEntryPath(each.path) ? path.posix.dirname(each.path) : []))),
  );
  const isOfSkill = (file: string): boolean =>
    isAmongSkills(file) ||
    isUnder(SHARED_DOCS_FOLDER, file) ||
    parentsOf(file).some((parent) => skills().has(parent));
  const unchanged = (isWanted: (file: string) => boolean): GitEntry[] =>
    files().filter(({ path: file }) => isWanted(file) && !changed.has(file) && !isOutOfBounds(file));
  const under = (folder: string, isWanted: (file: string) => boolean): string[] =>
    unchanged((file) => isUnder(folder, file) && isWanted(file)).map((each) => each.path);

  const broken = touched.paths.filter((file) =>
    pluginOfBrokenScript(staged.tree, root, path.join(root, file)),
  );
  const unusable = [...lostPaths(staged, touched.paths), ...broken];
  const mayName = (file: string): boolean => isCompanion(file) || (isMarkdown(file) && isOfSkill(file));
  const naming =
    unusable.length > 0 ? await filesNaming(unusable, unchanged(mayName), { cwd: root, environment }) : [];

  const allScripts = once(() => under(".", (file) => file.endsWith(".js") && isOfSkill(file)));
  const scripts = staged.changes
    .filter((change) => path.posix.basename(change.path) === "package.json")
    .flatMap((change) => {
      const below = allScripts().filter((file) => isUnder(path.posix.dirname(change.path), file));
      return below.length > 0 && mayChangeType(root, staged, change) ? below : [];
    });

  // Subagents are held against each other, and a manifest says which files are subagents and commands at all.
  const plugins = touched.paths.filter(isManifest).map((file) => path.posix.join(file, "../.."));
  const homes = new Set([...agentFoldersOf(touched.companions), ...plugins]);
  const isAtHome = (file: string): boolean => [".", ...parentsOf(file)].some((each) => homes.has(each));
  const companions = homes.size > 0 ? under(".", (file) => isCompanion(file) && isAtHome(file)) : [];

  const changes = [...new Set([...naming, ...scripts, ...companions])].map((file) => ({
    path: file,
    status: "M",
  }));
  const exposed = findTouched({ ...staged, changes });
  const judged = new Set(touched.companions);
  return {
    ...exposed,
    companions: exposed.companions.filter((file) => !judged.has(file) && !isDetour(file, staged)),
  };
}
