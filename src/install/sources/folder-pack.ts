import path from "node:path";
import { CannotRun } from "../../cannot-run.js";
import { diskFolder } from "../../fs/disk.js";
import { namesIn } from "../../fs/folders.js";
import { DOCS_NAME } from "../../fs/names.js";
import { isInside, toPosix } from "../../fs/paths.js";
import { absentAt, isEmpty, realWorkPath, sourceTree } from "../../git/work-tree.js";
import { once } from "../../once.js";
import type { LockEntries } from "../lock/lockfile.js";
import { type Layout, sourceFolder } from "../places.js";
import { type Pack, readPack } from "./pack.js";
import { absence, readSkillFiles } from "./skill-files.js";
import { BUILT_IN } from "./source.js";

/** A folder source or the built-in pack, as it is now. */
export function readFolderPack(layout: Layout, lock: LockEntries, source: string): Pack {
  const { root, environment, show } = layout.scope;
  const folder = realWorkPath(sourceFolder(layout.scope, source), environment);
  const absent = isEmpty(namesIn(folder)) ? absentAt(folder, environment) : undefined;
  if (absent) {
    const { message, hint } = absence(show(absent.path), absent.node);
    throw new CannotRun(message, hint);
  }
  // The built-in pack is what was published, whichever repository it was unpacked in.
  const tree = source === BUILT_IN ? diskFolder(folder) : sourceTree(folder, environment, layout.tree);
  const isInstalledCopy = (relative: string): boolean => {
    const name = path.basename(relative);
    const skill = lock.skills.get(name);
    if (!skill || (skill.source === source && skill.path === relative)) return false;
    return layout
      .placesOf(name, [...skill.copies.keys()])
      .some(({ real }) => real === path.join(folder, relative));
  };
  const projectAt = isInside(folder, root) ? toPosix(path.relative(folder, root)) : undefined;
  const pack = readPack(tree, {
    fallbackName: path.basename(folder),
    isInstalledCopy,
    projectAt,
    environment,
  });
  if (source !== BUILT_IN || !tree.list().has(DOCS_NAME)) return pack;
  const docs = {
    path: DOCS_NAME,
    read: once(() => readSkillFiles(tree, [DOCS_NAME], DOCS_NAME, environment)),
  };
  return { ...pack, skills: new Map([...pack.skills, [DOCS_NAME, docs]]) };
}
