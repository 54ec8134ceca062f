import type { Stats } from "node:fs";
import path from "node:path";
import { CannotRun } from "../cannot-run.js";
import type { FileTree } from "../fs/file-tree.js";
import { realPath, statIfPresent } from "../fs/folders.js";
import { DOCS_PARENT } from "../fs/names.js";
import { isInside, toPosix } from "../fs/paths.js";
import { realPathUnlessBroken } from "../fs/real-path.js";
import { unlessUnusable } from "../fs/system-error.js";
import { type FolderNode, MAX_LINK_HOPS, nodeAt, type TreeNode } from "../fs/tree.js";
import { checkoutTree } from "../git/checkout-tree.js";
import { realWorkPath } from "../git/work-tree.js";
import { HOST_IDS, SKILLS_FOLDERS } from "../hosts/hosts.js";
import { parseMovedFolder } from "../hosts/user-folder.js";
import { once } from "../once.js";
import { packageRoot } from "../package.js";
import { foldersOf, isWithinReach, pathOf, type Scope } from "./scope.js";
import { BUILT_IN, sourceKind } from "./sources/source.js";

/** One copy of a skill on disk, however many hosts' folders lead to it. */
export interface Place {
  /** As the user knows it. */
  path: string;
  real: string;
  folders: string[];
  /** The skills folder that really holds it, whose build it takes. */
  holder?: string;
  /** The first folder above it that stays even when empty. */
  boundary: string;
}

export function sourceFolder(scope: Scope, source: string): string {
  return source === BUILT_IN ? path.join(packageRoot, "skills") : path.resolve(scope.root, source);
}

/** The real folder that a skill is copied from, if it is on this disk. */
export function originalOf(scope: Scope, skill: { source: string; path: string }): string | undefined {
  if (sourceKind(skill.source) === "git") return undefined;
  const folder = path.join(sourceFolder(scope, skill.source), skill.path);
  return unlessUnusable(() => realWorkPath(folder, scope.environment)) ?? folder;
}

/** Resolves the skills folders once, and then tells where each skill's copies lie. */
export class Layout {
  readonly scope: Scope;
  /** It remembers what it has seen, so a new look at the disk takes a new layout. */
  readonly tree: FileTree;
  readonly #real: ReadonlyMap<string, string>;
  readonly #linkedFolders: readonly string[];
  readonly #top: () => FolderNode = once(() => this.tree.folderAt(this.scope.root));

  constructor(scope: Scope, tree: FileTree = checkoutTree(scope.root, scope.environment, scope.checkout)) {
    this.scope = scope;
    this.tree = tree;
    const folders = [...new Set([...foldersOf(scope, HOST_IDS), ...SKILLS_FOLDERS, DOCS_PARENT])];
    this.#real = new Map(folders.map((each) => [each, this.#resolve(pathOf(scope, each))]));
    this.#linkedFolders = [...this.#real].flatMap(([each, real]) =>
      real === pathOf(scope, each) ? [] : real,
    );
  }

  /** What stands at a real path in the project, as git means it. */
  nodeAt(real: string): TreeNode | undefined {
    const { root, global } = this.scope;
    if (global || !isInside(root, real)) return undefined;
    return unlessUnusable(() => nodeAt(this.#top(), toPosix(path.relative(root, real)).split("/")));
  }

  /** As `nodeAt`, for a copy that is about to be surveyed. It is read afresh, and let go afterwards. */
  copyAt(real: string): TreeNode | undefined {
    const node = this.nodeAt(real);
    return (node?.kind === "folder" && node.reopen?.()) || node;
  }

  /** Also follows the links that git has checked out as plain files. */
  #resolve(target: string, hops = 0): string {
    const real = realPathUnlessBroken(target);
    let at = real;
    const stat = (): Stats | undefined => unlessUnusable(() => statIfPresent(at));
    while (!stat() && at !== path.dirname(at)) at = path.dirname(at);
    const node = stat()?.isFile() && hops < MAX_LINK_HOPS ? this.nodeAt(at) : undefined;
    if (node?.kind !== "link") return real;
    return this.#resolve(path.resolve(path.dirname(at), node.target(), path.relative(at, real)), hops + 1);
  }

  /** A linked skill folder is followed to another host's copy or to its source, and nowhere else. */
  placesOf(name: string, folders: readonly string[], original?: string): Place[] {
    const places = new Map<string, Place>();
    for (const folder of new Set(folders)) {
      const shown = path.join(pathOf(this.scope, folder), name);
      let real = path.join(this.#real.get(folder) ?? realPath(path.dirname(shown)), name);
      if (statIfPresent(real)?.isDirectory() === false) {
        const end = this.#resolve(real);
        if (end === original || [...this.#real.values()].some((each) => end === path.join(each, name)))
          real = end;
      }
      const place = places.get(real) ?? {
        path: shown,
        real,
        folders: [],
        holder: this.#holderOf(real, folder),
        boundary: this.#boundaryOf(real, folder),
      };
      if (shown === real) place.path = shown;
      place.folders.push(folder);
      places.set(real, place);
    }
    return [...places.values()];
  }

  /** Naming a host with --agent is the user's word that its folder's link is meant. */
  requireReach(place: Place, namedFolders: readonly string[] = []): void {
    if (isWithinReach(this.scope, place.real) || place.folders.some((each) => namedFolders.includes(each)))
      return;
    const [folder = ""] = place.folders;
    throw new CannotRun(
      `${this.scope.show(path.join(this.scope.root, folder))} leads through a link to ${this.scope.show(path.dirname(place.real))}, outside the project's own files.`,
      folder === DOCS_PARENT
        ? "Replace the link with a folder."
        : "If that is meant, name its host with --agent. If not, remove the link.",
    );
  }

  #holderOf(real: string, folder: string): string {
    const parent = path.dirname(real);
    if (parent === pathOf(this.scope, folder)) return folder;
    const sharing = [...this.#real].filter(([, each]) => each === parent).map(([each]) => each);
    return sharing.find((each) => pathOf(this.scope, each) === parent) ?? sharing[0] ?? folder;
  }

  #boundaryOf(real: string, folder: string): string {
    const moved = parseMovedFolder(folder);
    const movedTo = moved ? [moved.base, moved.skills].map(realPathUnlessBroken) : [];
    return [...this.#linkedFolders, ...movedTo].find((each) => isInside(each, real)) ?? this.scope.root;
  }
}
