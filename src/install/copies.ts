import path from "node:path";
import { namesIn } from "../disk/folders.js";
import { isInside, toPosix } from "../disk/paths.js";
import { MAX_SKILL_FILES } from "../disk/project.js";
import { unlessUnusable } from "../disk/system-error.js";
import { SKILLS_FOLDERS } from "../hosts/hosts.js";
import type { Content } from "./fingerprint.js";
import type { LockEntries } from "./lockfile.js";
import { DOCS_NAME, DOCS_PARENT, isEntryFile, isLeftOut } from "./names.js";
import { type Copy, UNREADABLE } from "./parity.js";
import { realPathUnlessBroken } from "./places.js";
import { diskFolder, diskNode, type FolderNode, type TreeNode, walk } from "./tree.js";

export function contentOfNode(node: TreeNode): Content {
  const read = (): Content =>
    node.kind === "file" ? node.read() : { hash: node.kind === "link" ? `link:${node.target()}` : node.kind };
  return unlessUnusable(read) ?? { hash: UNREADABLE };
}

/** Links are followed within the project, as a host would follow them. Others compare by their text. */
function readFiles(root: string, project: FolderNode, real: string): Map<string, Content> {
  const files = new Map<string, Content>();
  const segments = toPosix(path.relative(root, real)).split("/");
  const inProject = isInside(root, real) && !segments.some(isLeftOut);
  const read = (): typeof files | undefined => {
    // What a link leads to elsewhere is read only if it is a skill.
    if (!inProject && !namesIn(real).some(isEntryFile)) return files;
    for (const [file, node] of inProject ? walk(project, segments, []) : walk(diskFolder(real), [], [])) {
      if (files.size >= MAX_SKILL_FILES) return undefined;
      files.set(file, contentOfNode(node));
    }
    return files;
  };
  return unlessUnusable(read) ?? new Map([["", { hash: UNREADABLE }]]);
}

export interface DiskCopy extends Copy {
  real: string;
}

/** Every copy in the hosts' folders of a project, or only those of the skills that are named. */
export function readCopies(
  root: string,
  lock: LockEntries | undefined,
  names?: readonly string[],
): DiskCopy[] {
  const project = diskFolder(root);
  const copies = new Map<string, DiskCopy>();
  const found = SKILLS_FOLDERS.flatMap((folder) =>
    namesIn(path.join(root, folder)).map((name) => ({ folder, name })),
  );
  if (lock?.skills.get(DOCS_NAME)?.copies.has(DOCS_PARENT))
    found.push({ folder: DOCS_PARENT, name: DOCS_NAME });
  for (const { folder, name } of found) {
    if (isLeftOut(name) || names?.includes(name) === false) continue;
    const shown = path.join(root, folder, name);
    const real = realPathUnlessBroken(shown);
    if (diskNode(real)?.kind !== "folder") continue;
    const key = `${name}/${real}`;
    const copy = copies.get(key) ?? { name, real, folders: [], files: readFiles(root, project, real) };
    copies.set(key, {
      ...copy,
      folders: shown === real ? [folder, ...copy.folders] : [...copy.folders, folder],
    });
  }
  return [...copies.values()];
}
