import { hostFolderOn, isOutOfBounds, mayLeadToCompanions } from "../../discovery/landmarks.js";
import { isCompanion } from "../../documents/companion/kinds.js";
import { isEntryFile, parentsOf } from "../../fs/names.js";
import { isUnder } from "../../fs/paths.js";
import { unlessUnusable } from "../../fs/system-error.js";
import { type FolderNode, locate, nodeAt } from "../../fs/tree.js";
import { ENTRY_FILE, LOCK_FILE, SHARED_DOCS_FOLDER } from "../../fs/well-known-paths.js";
import { PROJECT_SKILL_FOLDERS } from "../../hosts/hosts.js";
import { isAmongSkills, type Staged } from "./staged.js";

export interface Touched {
  /** Each changed path, and each path by which a link leads to it. POSIX, from the project's root. */
  paths: string[];
  /** What holds one of them: a skill or, directly in a skills folder, a group of skills. */
  folders: string[];
  /** Those of `paths` that may be a manifest, a subagent or a command. */
  companions: string[];
  /** The links on `paths` that lead to nothing in the project, where a host may look for something to load. */
  links: string[];
  /** The names of the folders among the root's, by which parity knows their copies. */
  names: string[];
  /** It may put an install out of step from elsewhere: in a source, or by what git ignores. */
  reachesInstall: boolean;
}

function throughLinks({ changes, links, top }: Staged): string[] {
  const changed = changes.map(({ path }) => path);
  const aliases = links.flatMap((link) => {
    const target = locate(top, link.split("/"))?.at.join("/");
    return target
      ? changed.filter((path) => isUnder(target, path)).map((path) => link + path.slice(target.length))
      : [];
  });
  return [...changed, ...aliases];
}

function topFolderOf(file: string): string | undefined {
  if (isUnder(SHARED_DOCS_FOLDER, file)) return SHARED_DOCS_FOLDER;
  const folder = PROJECT_SKILL_FOLDERS.find((each) => file.startsWith(`${each}/`));
  return folder && `${folder}/${file.slice(folder.length + 1).split("/", 1)[0]}`;
}

/**
 * Whether a companion's path leads through a link that has no part in making it one, such as a link to a folder of
 * plugins. A check on disk finds it only where it really lies, and the baseline knows it by that path.
 */
export function isDetour(companion: string, { links }: Staged): boolean {
  return links.some(
    (link) =>
      companion.startsWith(`${link}/`) &&
      isCompanion(companion.slice(link.length + 1)) &&
      !/(?:^|\/)(?:\.[^/]+|(?:agent|command)s?)$/.test(link) &&
      topFolderOf(companion) === undefined,
  );
}

export function isIgnoreFile(file: string): boolean {
  return file.split("/").at(-1) === ".gitignore";
}

/** Whether a folder holds a file with the name of a skill's. Each is looked at once. */
function skillTest(top: FolderNode): (folder: string) => boolean {
  const answers = new Map<string, boolean>();
  return (folder) => {
    if (!answers.has(folder)) {
      const node = nodeAt(top, folder.split("/"));
      answers.set(folder, node?.kind === "folder" && [...node.list().keys()].some(isEntryFile));
    }
    return answers.get(folder) === true;
  };
}

/** For a file in none of the root's usual folders. */
function folderElsewhere(file: string, isSkill: (folder: string) => boolean): string | undefined {
  if (isOutOfBounds(file)) return undefined;
  const host = hostFolderOn(file);
  return host ? file.split("/", host.split("/").length + 1).join("/") : parentsOf(file).find(isSkill);
}

/** Told from names alone, so that a commit of other files costs no read of the lock. */
function mayBeInSource(file: string, isSkill: (folder: string) => boolean): boolean {
  return isEntryFile(file.slice(file.lastIndexOf("/") + 1)) || parentsOf(file).some(isSkill);
}

function deadLinksOn(paths: readonly string[], top: FolderNode): string[] {
  const loaded = paths.filter(
    (file) => (isAmongSkills(file) || mayLeadToCompanions(file)) && !isOutOfBounds(file),
  );
  return [...new Set(loaded.flatMap((file) => [...parentsOf(file), file]))].filter((file) => {
    const names = file.split("/");
    // A partial clone that is offline may lack a link's text.
    return unlessUnusable(() => {
      const folder = locate(top, names.slice(0, -1))?.node;
      return (
        folder?.kind === "folder" && nodeAt(folder, names.slice(-1))?.kind === "link" && !locate(top, names)
      );
    });
  });
}

export function findTouched(staged: Staged): Touched {
  const paths = staged.changes.length > 0 ? throughLinks(staged) : [];
  const isSkill = skillTest(staged.top);
  const folders = [
    ...new Set(paths.flatMap((file) => topFolderOf(file) ?? folderElsewhere(file, isSkill) ?? [])),
  ];
  const companions = paths.filter((file) => isCompanion(file) && !isOutOfBounds(file));
  const names = paths
    .flatMap((file) => topFolderOf(file) ?? [])
    .map((folder) => folder.slice(folder.lastIndexOf("/") + 1));
  const isOneSkill = paths.length > 0 && staged.top.list().has(ENTRY_FILE);
  const reachesInstall =
    staged.top.list().has(LOCK_FILE) &&
    paths.some((file) => isIgnoreFile(file) || mayBeInSource(file, isSkill));
  return {
    paths,
    folders: isOneSkill ? ["."] : folders,
    companions,
    links: deadLinksOn(paths, staged.top),
    names: [...new Set(names)],
    reachesInstall,
  };
}
