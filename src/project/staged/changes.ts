import { isCompanion } from "../../documents/companion/kinds.js";
import { parentsOf } from "../../fs/names.js";
import { isUnder } from "../../fs/paths.js";
import { BASELINE_FILE, CONFIG_FILE, GOALS_FOLDER, LOCK_FILE } from "../../fs/well-known-paths.js";
import type { Range } from "../../git/range.js";
import type { Workspace } from "../../workspace.js";
import { agentFoldersOf, findExposed } from "./exposed.js";
import { manifestsListing } from "./manifests.js";
import { readStaged, type Staged } from "./staged.js";
import { findTouched, isDetour, type Touched } from "./touched.js";

const MISNAMED_CONFIG = CONFIG_FILE.replace(/\.yaml$/, ".yml");

export interface StagedChanges extends Staged {
  root: string;
  touched: Touched;
  /** What the commit leaves as it is, and may break all the same. */
  exposed: Touched;
}

function isOwnFile(file: string): boolean {
  return (
    [CONFIG_FILE, MISNAMED_CONFIG, LOCK_FILE, BASELINE_FILE].includes(file) || isUnder(GOALS_FOLDER, file)
  );
}

/**
 * The next commit or a range, or undefined if it touches nothing that is checked. Most do not, so this module loads no rule.
 * `meanwhile` is called while git fetches the files that the check will need.
 */
export async function readStagedChanges(
  { root, environment }: Workspace,
  range: Range,
  meanwhile?: () => Promise<unknown>,
): Promise<StagedChanges | undefined> {
  const staged = await readStaged(root, environment, range);
  const outright = findTouched(staged);
  const manifests = await manifestsListing(root, staged, outright.paths);
  const companions = [...new Set([...outright.companions, ...manifests])];
  const touched = { ...outright, companions: companions.filter((file) => !isDetour(file, staged)) };
  const exposed = await findExposed({ root, environment }, staged, touched);
  if (
    [touched, exposed].every((each) => each.folders.length + each.companions.length === 0) &&
    touched.links.length === 0 &&
    !touched.reachesInstall &&
    !touched.paths.some(isOwnFile)
  )
    return undefined;

  const names = new Set(touched.names);
  const wanted = new Set([...touched.paths, ...exposed.companions]);
  const folders = new Set([
    ...touched.folders,
    ...exposed.folders,
    // A subagent is held against the others in its folder.
    ...agentFoldersOf([...touched.companions, ...exposed.companions]),
  ]);
  const isNeeded = (file: string): boolean =>
    file === CONFIG_FILE ||
    file === LOCK_FILE ||
    file === BASELINE_FILE ||
    ((isOwnFile(file) || isCompanion(file)) && wanted.has(file)) ||
    parentsOf(file).some((parent) => folders.has(parent)) ||
    file.split("/", 3).some((name) => names.has(name));
  await Promise.all([staged.prefetch(isNeeded), meanwhile?.()]);
  return { ...staged, root, touched, exposed };
}
