import path from "node:path";
import { hostFolderOn, isEntryPath } from "../../discovery/landmarks.js";
import { isCompanion, MARKETPLACE_FILE } from "../../documents/companion/kinds.js";
import { isUnder } from "../../fs/paths.js";
import { type FolderNode, locate, MAX_LINK_HOPS } from "../../fs/tree.js";
import { BASELINE_FILE, CONFIG_FILE, GOALS_FOLDER, LOCK_FILE } from "../../fs/well-known-paths.js";
import { ALL_HOSTS, PROJECT_SKILL_FOLDERS } from "../../hosts/hosts.js";

/** The files that bear on the verdict of every skill and goal. */
export const GOVERNING_FILES = [CONFIG_FILE, BASELINE_FILE];

interface Route {
  /** Where it ends, whether or not anything is there. */
  end: string;
  /** Each path that it passes on the way. */
  steps: string[];
}

function follow(link: string, targets: ReadonlyMap<string, string>): Route | undefined {
  const ahead = link.split("/");
  const route: Route = { end: ".", steps: [] };
  for (let hops = 0; ahead.length > 0; ) {
    const next = path.posix.join(route.end, ahead.shift() as string);
    const target = targets.get(next);
    route.steps.push(next);
    if (target === undefined) route.end = next;
    else if (++hops > MAX_LINK_HOPS || target.startsWith("/")) return undefined;
    else ahead.unshift(...target.split("/"));
  }
  return route;
}

/**
 * The paths by which `link` leads to a changed one, also where that was deleted or lies behind further links.
 * `targets` has the text of every link. All paths are from the top of the repository.
 */
export function changedThrough(
  link: string,
  targets: ReadonlyMap<string, string>,
  changed: ReadonlySet<string>,
  seen = new Set<string>(),
): string[] {
  const route = seen.has(link) ? undefined : follow(link, targets);
  seen.add(link);
  if (!route) return [];
  if (route.steps.some((step) => changed.has(step))) return [link];
  // No host follows a link to a folder that it lies in.
  if (isUnder(route.end, link)) return [];
  const within = (paths: Iterable<string>): string[] => [...paths].filter((each) => isUnder(route.end, each));
  const deeper = within(targets.keys()).flatMap((inner) => changedThrough(inner, targets, changed, seen));
  return [...within(changed), ...within(deeper)].map((file) => link + file.slice(route.end.length));
}

/** The config bears on every skill and goal, and a link to a whole folder of them on each one in it. */
export function changedWholesale(project: FolderNode, changed: readonly string[]): string[] {
  const isAll = GOVERNING_FILES.some((file) => changed.includes(file));
  const inside = (folder: string, depth: number): string[] => {
    const node = locate(project, folder.split("/"))?.node;
    if (node?.kind !== "folder" || depth === 0) return node ? [folder] : [];
    return [...node.list().keys()].flatMap((name) => inside(`${folder}/${name}`, depth - 1));
  };
  const folders = [...PROJECT_SKILL_FOLDERS, GOALS_FOLDER].filter(
    (folder) => isAll || changed.some((file) => isUnder(file, folder)),
  );
  return [
    ...folders.flatMap((folder) => inside(folder, folder === GOALS_FOLDER ? 2 : 1)),
    ...(folders.length > 0 && project.list().has(LOCK_FILE) ? [LOCK_FILE] : []),
  ];
}

const MANIFESTS = [
  "plugin.json",
  MARKETPLACE_FILE,
  ...ALL_HOSTS.flatMap(({ pluginManifests = [] }) => pluginManifests),
].sort((left, right) => right.length - left.length);

/** The config bears on every skill wherever it lies, and a manifest says which hosts meet the skills below it. */
export function governedBy(changed: readonly string[], files: () => string[]): string[] {
  const folders = changed.flatMap((file) => {
    const ending = GOVERNING_FILES.includes(file)
      ? file
      : MANIFESTS.find((each) => `/${file}`.endsWith(`/${each}`));
    return ending ? file.slice(0, -ending.length) : [];
  });
  if (folders.length === 0) return [];
  const isAll = GOVERNING_FILES.some((file) => changed.includes(file));
  return files().filter((file) =>
    isAll
      ? isEntryPath(file) || isCompanion(file)
      : isEntryPath(file) && !hostFolderOn(file) && folders.some((folder) => file.startsWith(folder)),
  );
}
