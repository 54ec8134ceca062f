import path from "node:path";
import type { SkillSite } from "../discovery/walk.js";
import { place } from "../documents/skill/layout/placement.js";
import type { FileTree } from "../fs/file-tree.js";
import { isInside } from "../fs/paths.js";
import { LOCK_FILE } from "../fs/well-known-paths.js";
import { SKILLS_FOLDERS } from "../hosts/hosts.js";
import type { LockEntries } from "../install/lock/lockfile.js";
import { projectScope } from "../install/scope.js";
import { judgeCopies, type SkillParity } from "../parity/judge.js";
import { copiesIn } from "../parity/read-copies.js";
import { fromRoot } from "./neighbours.js";

/** Holds the copies in each package's own host folders against each other, and against no other package's. `prefix` is the package. */
export function packageParity(
  tree: FileTree,
  root: string,
  sites: readonly SkillSite[],
  lock?: LockEntries,
): (SkillParity & { prefix: string })[] {
  const packages = new Map<string, Set<string>>();
  for (const { base, hostFolder, route } of sites.filter(({ isFlat }) => !isFlat).map(place)) {
    const folder = path.resolve(`${base}/`);
    if (hostFolder && route && folder !== root && isInside(root, folder))
      packages.set(folder, (packages.get(folder) ?? new Set<string>()).add(route.split("/", 1).join()));
  }
  return [...packages].flatMap(([folder, names]) => {
    const exists = (file: string): boolean => tree.kindOf(path.join(folder, file)) !== undefined;
    const folders = SKILLS_FOLDERS.filter(exists);
    // With a lock it is a project of its own, whose copies may be as that lock wants them.
    if (folders.length < 2 || exists(LOCK_FILE)) return [];
    const top = tree.folderAt(folder);
    // A source's builds are meant to differ, and each is held to the lock.
    const isBuilt = (name: string): boolean => {
      const { source = "", builds } = lock?.skills.get(name) ?? {};
      return [...(builds?.keys() ?? [])].some((each) => isInside(folder, path.resolve(root, source, each)));
    };
    const copies = [...names]
      .filter((name) => !isBuilt(name))
      .flatMap((name) => copiesIn(folder, top, undefined, name));
    const prefix = fromRoot(root, folder);
    return judgeCopies(projectScope(tree.environment, folder), { copies, folders, exists, prefix }).map(
      (skill) => ({
        ...skill,
        prefix,
        problems: skill.problems.map((problem) => ({ ...problem, file: `${prefix}/${problem.file}` })),
      }),
    );
  });
}
