import path from "node:path";
import type { CannotRun } from "../../cannot-run.js";
import { type WithDeadLinks, withDeadLinks } from "../../discovery/dead-links.js";
import { discover } from "../../discovery/discover.js";
import { isFlatSkill } from "../../discovery/flat-skill.js";
import { isSkillFile, withoutLinkedTo } from "../../discovery/in-project.js";
import { hostFolderOn } from "../../discovery/landmarks.js";
import { createSieve, sift } from "../../discovery/sift.js";
import { entryPathOf, type SkillSite } from "../../discovery/walk.js";
import { type FileTree, textOrEmpty } from "../../fs/file-tree.js";
import { isEntryFile, parentsOf } from "../../fs/names.js";
import { isUnder, toPosix } from "../../fs/paths.js";
import { MAX_TEXT_BYTES } from "../../fs/read.js";
import { rethrowBug, unlessUnusable } from "../../fs/system-error.js";
import { PROJECT_SKILL_FOLDERS } from "../../hosts/hosts.js";
import { oncePer } from "../../once.js";
import type { AuditRequest } from "../audit.js";
import { withNeighbours } from "../neighbours.js";
import type { Staged } from "./staged.js";
import type { Touched } from "./touched.js";

const NAME_LINE = /^name\s*:.*/im;

/** The finding on two skills of one name stands on the one that loses, which may be the older. */
export type Namesakes = Record<"touched" | "untouched", SkillSite[]>;

function isEntry(file: string): boolean {
  return isEntryFile(path.posix.basename(file));
}

/** Only a new skill or a new name can start a clash, and finding one means reading every SKILL.md. */
function bringsNewName(root: string, tree: FileTree, { changes, read }: Staged): boolean {
  const nameIn = (bytes: Buffer): string | undefined => NAME_LINE.exec(bytes.toString())?.[0];
  return changes.some(({ path: file, before }) => {
    if (!isEntry(file) || tree.kindOf(path.join(root, file)) !== "file") return false;
    const keepsName = (): boolean | undefined =>
      before && nameIn(read(before, MAX_TEXT_BYTES)) === nameIn(tree.read(path.join(root, file)));
    return !unlessUnusable(keepsName);
  });
}

/** The skills on either side that have a name in common with one on the other. */
function namesakesAmong(tree: FileTree, own: readonly SkillSite[], others: readonly SkillSite[]): Namesakes {
  const nameOf = oncePer((site: SkillSite) => {
    const line = NAME_LINE.exec(textOrEmpty(tree, entryPathOf(site)))?.[0];
    tree.release();
    return line?.replace(/^[^:]*:|\s#.*|["']/g, "").trim() || path.basename(site.folder);
  });
  const sharing = (sites: readonly SkillSite[], rivals: readonly SkillSite[]): SkillSite[] => {
    const names = new Set(rivals.map(nameOf));
    return names.size > 0 ? sites.filter((site) => names.has(nameOf(site))) : [];
  };
  const untouched = sharing(others, own);
  return { untouched, touched: sharing(own, untouched) };
}

/** What holds one of the touched paths. `neighbours` are the other skills that were met on the way. */
export function skillsAt(
  root: string,
  tree: FileTree,
  touched: Touched,
): WithDeadLinks & { neighbours: SkillSite[] } {
  const isSkill = (folder: string): boolean =>
    tree.list(path.join(root, folder)).some(({ name }) => isSkillFile(tree, root, `${folder}/${name}`));
  const starts = touched.folders.filter((folder) => {
    const kind = tree.kindOf(path.join(root, folder));
    if (kind !== "folder") return kind === "file" && isFlatSkill(tree, path.join(root, folder));
    const isUsual = folder === "." || PROJECT_SKILL_FOLDERS.some((each) => isUnder(each, folder));
    return isUsual || hostFolderOn(folder) !== undefined || isSkill(folder);
  });
  const [changed, above] = [new Set(touched.paths), new Set(touched.paths.flatMap(parentsOf))];
  const isTouched = (at: string): boolean => {
    const relative = toPosix(path.relative(root, at));
    return (
      !relative || above.has(relative) || [...parentsOf(relative), relative].some((each) => changed.has(each))
    );
  };
  const walked = discover(
    tree,
    starts.map((each) => path.join(root, each)),
  );
  const found = sift(
    {
      sites: withoutLinkedTo(tree, root, walked.sites).filter((site) =>
        isTouched(site.isFlat ? entryPathOf(site) : site.folder),
      ),
      references: walked.references.filter(isTouched),
      companions: touched.companions
        .map((file) => path.join(root, file))
        .filter((file) => tree.kindOf(file) === "file"),
      unreached: touched.links.map((link) => path.join(root, link)),
      failures: walked.failures,
    },
    createSieve(tree, root, () => true),
  );
  const audited = new Set(found.sites);
  return {
    ...withDeadLinks(tree, root, found),
    neighbours: walked.sites.filter((site) => !audited.has(site)),
  };
}

/** The skills and shared references that a commit touches. */
export async function stagedSkills(
  root: string,
  tree: FileTree,
  staged: Staged,
  touched: Touched,
): Promise<Omit<AuditRequest, "root" | "settings"> & { failures: CannotRun[]; namesakes?: Namesakes }> {
  const found = skillsAt(root, tree, touched);
  if (!bringsNewName(root, tree, staged)) return { ...found, tree };
  // Offline, a partial clone holds the new name only against the skills that it has.
  await staged.prefetch(isEntry).catch(rethrowBug);
  const { sites, neighbours } = withNeighbours(tree, root, found.sites);
  return { ...found, tree, sites, neighbours, namesakes: namesakesAmong(tree, sites, neighbours) };
}
