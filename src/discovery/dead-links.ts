import path from "node:path";
import type { FileTree } from "../fs/file-tree.js";
import { isInside, relativePath, toPosix } from "../fs/paths.js";
import { unlessUnusable } from "../fs/system-error.js";
import { MAX_LINK_HOPS, reach, type TreeNode } from "../fs/tree.js";
import { ENTRY_FILE } from "../fs/well-known-paths.js";
import { repositoryOf } from "../git/checkout.js";
import { workTree } from "../git/work-tree.js";
import { AGENT_FILE_FORMATS } from "../hosts/agent-files.js";
import { once } from "../once.js";
import { hostFolderOn, isOutOfBounds } from "./landmarks.js";
import { ignoredIn, type PassedBy, type Reason, type Sifted } from "./sift.js";
import { entryPathOf } from "./walk.js";

/** A link that leads nowhere, in a place where a host would load what it leads to. */
export interface DeadLink {
  file: string;
  /** The link's own text. */
  target: string;
  /** The first thing on its way that is not there. POSIX, from the root. None for a loop. */
  missing?: string;
  /** False where it may work on its owner's machine. */
  isProved: boolean;
}

export interface WithDeadLinks extends Sifted {
  deadLinks: DeadLink[];
  /** The skills' main files that are links which lead nowhere here, and may work on their owner's machine. */
  doubtfulEntries?: ReadonlySet<string>;
}

/** Where a link's way breaks off, and where it would have ended. POSIX, from the root. */
type Break = { missing: string; end: string } | "elsewhere" | "loop";

function nodeOf(tree: FileTree, file: string): TreeNode | undefined {
  return unlessUnusable(() => tree.folderAt(path.dirname(file)).list().get(path.basename(file)));
}

function breakOf(tree: FileTree, root: string, link: string): Break {
  const fromRoot = (file: string): string => toPosix(relativePath(root, file));
  const ahead = [path.basename(link)];
  let folder = unlessUnusable(() => tree.realPath(path.dirname(link))) ?? path.dirname(link);
  for (let hops = 0; hops <= MAX_LINK_HOPS; ) {
    const next = path.join(folder, ahead.shift() ?? ".");
    if (!isInside(root, next)) return "elsewhere";
    const node = next === root ? tree.folderAt(root) : nodeOf(tree, next);
    if (node?.kind === "link") {
      if (path.win32.isAbsolute(node.target())) return "elsewhere";
      ahead.unshift(...node.target().split("/"));
      hops++;
    } else if (node?.kind === "folder" && ahead.length > 0) folder = next;
    // What is there, and still cannot be reached, is behind a door that this run may not open.
    else if (node?.kind === "folder" || node?.absent === "submodule") return "elsewhere";
    else {
      const end = path.join(next, ...ahead);
      return isInside(root, end) ? { missing: fromRoot(next), end: fromRoot(end) } : "elsewhere";
    }
  }
  return "loop";
}

/** A skills folder, or what lies directly in one and is no note. */
function standsForSkills(file: string): boolean {
  const { dir, base } = path.posix.parse(file);
  if (hostFolderOn(file) === file) return true;
  return (dir === "skills" || hostFolderOn(dir) === dir) && !/^\.|\.md$/i.test(base);
}

/** A subagent, a command, or a folder of them. */
function standsForAgentFiles(file: string): boolean {
  const files = path.posix.extname(file) ? [file] : [`${file}/any.md`, `${file}/any.toml`];
  return AGENT_FILE_FORMATS.some(({ format }) => files.some((each) => format.path?.test(each)));
}

/** Tells why each way that breaks off may be whole on another machine, if it may. */
function doubtFinder(
  tree: FileTree,
  root: string,
  breaks: readonly Break[],
): (at: Break) => Reason | "unknown" | undefined {
  // Git cannot tell that a missing path is a folder, so it is asked about a file in it too.
  const spellings = (end: string): string[] => [end, `${end}/${ENTRY_FILE}`];
  const ends = breaks.flatMap((each) => (typeof each === "string" ? [] : spellings(each.end)));
  const ignored = ignoredIn(tree, root, ends);
  const checkedOut = once(() => workTree(root, tree.environment));
  const hasNoGitToAsk =
    repositoryOf(root) === undefined &&
    [".gitignore", ".gitmodules"].some((name) => tree.kindOf(path.join(root, name)));
  return (at) => {
    if (typeof at === "string") return at === "elsewhere" ? "other-repository" : undefined;
    if (isOutOfBounds(at.end) || spellings(at.end).some((each) => ignored.has(each))) return "git-ignored";
    const absent = unlessUnusable(() => reach(checkedOut(), at.missing.split("/")))?.node.absent;
    if (absent === "submodule") return "other-repository";
    return absent || hasNoGitToAsk ? "unknown" : undefined;
  };
}

/** Sorts out the links that lead nowhere. A skill behind one that may work on another machine is passed by. */
export function withDeadLinks(tree: FileTree, root: string, found: Sifted): WithDeadLinks {
  const fromRoot = (file: string): string => toPosix(relativePath(root, file));
  const isSkill = (file: string): boolean => standsForSkills(fromRoot(file));
  const entries = new Set(found.sites.filter(({ entry }) => entry.kind === "other").map(entryPathOf));
  const links = [...new Set([...found.unreached, ...entries])].flatMap((file) => {
    const isLoaded =
      isInside(root, file) && (entries.has(file) || isSkill(file) || standsForAgentFiles(fromRoot(file)));
    const node = isLoaded && !tree.kindOf(file) ? nodeOf(tree, file) : undefined;
    return node?.kind === "link" ? { file, target: node.target(), at: breakOf(tree, root, file) } : [];
  });
  if (links.length === 0) return { ...found, deadLinks: [] };

  const doubtOf = doubtFinder(
    tree,
    root,
    links.map(({ at }) => at),
  );
  const deadLinks: DeadLink[] = [];
  const passedBy: PassedBy[] = [];
  const doubtfulEntries = new Set<string>();
  for (const { file, target, at } of links) {
    const reason = doubtOf(at);
    // Such a skill is still audited: what a host makes of a linked SKILL.md holds wherever the link leads.
    if (entries.has(file)) {
      if (reason) doubtfulEntries.add(file);
    } else if (reason && reason !== "unknown" && isSkill(file)) passedBy.push({ path: file, reason });
    else
      deadLinks.push({
        file,
        target,
        isProved: !reason,
        ...(typeof at !== "string" && { missing: at.missing }),
      });
  }
  return { ...found, deadLinks, doubtfulEntries, passedBy: [...found.passedBy, ...passedBy] };
}
