import path from "node:path";
import type { Original } from "../documents/copies/copies.js";
import type { Environment } from "../environment.js";
import { fold, isSafePath } from "../fs/names.js";
import { isUnder } from "../fs/paths.js";
import { unlessUnusable } from "../fs/system-error.js";
import { ENTRY_FILE } from "../fs/well-known-paths.js";
import { ignoredAmong } from "../git/ignored.js";
import { gitRecords } from "../git/records.js";
import type { LockEntries, LockedSkill } from "../install/lock/lockfile.js";
import { offeredFor } from "../install/sources/namesakes.js";
import type { Pack, SkillFiles } from "../install/sources/pack.js";
import { sourceKind } from "../install/sources/source.js";
import { once } from "../once.js";

/** The project's files, on disk or in git's index. Paths are POSIX, from its root. */
export interface SourceAccess {
  /** Gives nothing, or throws, for a folder that is not there or is outside the project. */
  open(source: string, lock: LockEntries): { pack: Pack; real: string; deleted?: true } | undefined;
  /** The real folders of a skill's copies. */
  copiesOf(name: string): string[];
  isTracked(folder: string): boolean;
  isWritable(folder: string): boolean;
}

export type Wanted = (original: Pick<Original, "name" | "source" | "folder">) => boolean;

/** For a source folder that is not there. One that git has never had, or ignores, was just not fetched. */
export function ifDeleted(
  root: string,
  source: string,
  environment: Environment,
): ReturnType<SourceAccess["open"]> {
  const real = path.posix.normalize(source);
  if (!isSafePath(real) || ignoredAmong(root, [`${real}/${ENTRY_FILE}`], environment).size > 0)
    return undefined;
  const history = ["--literal-pathspecs", "log", "-1", "-z", "--format=%H", "--no-renames", "--", `${real}/`];
  return gitRecords(history, { cwd: root, environment }).length > 0
    ? { pack: { skills: new Map(), notices: [] }, real, deleted: true }
    : undefined;
}

/** What this checkout hides is taken to be as the lock has it. */
function filesOf({ files, partial }: SkillFiles, locked: LockedSkill | undefined): Original["files"] {
  if (!partial) return files;
  const hidden = [...(locked?.files ?? [])].filter(([file]) =>
    partial.absent.some((each) => isUnder(each, file)),
  );
  return new Map([...hidden, ...partial.files]);
}

function originalsIn(source: string, lock: LockEntries, access: SourceAccess, isWanted: Wanted): Original[] {
  const opened = access.open(source, lock);
  const entry = lock.sources.get(source);
  if (!opened || !entry) return [];
  const { pack, real } = opened;
  const taken = new Set([...lock.skills.keys()].map(fold));
  const takesNew = entry.selection === "all" && entry.agents.length > 0;
  const places: [string, { path: string }][] = [
    // One that a conflict has held back from the start was never installed.
    ...[...lock.skills].filter(([, skill]) => skill.source === source && skill.files.size > 0),
    ...[...pack.skills].filter(
      ([name]) => takesNew && !taken.has(fold(name)) && !entry.deselected.includes(name),
    ),
  ];
  const shared = {
    source,
    last: pack.skills.size === 0,
    isTracked: once(() => opened.deleted ?? access.isTracked(real)),
    isWritable: once(() => access.isWritable(source)),
  };
  return places.flatMap(([name, known]) => {
    const locked = lock.skills.get(name);
    const offered = locked ? offeredFor(pack, name, locked) : pack.skills.get(name);
    const within = (offered ?? known).path;
    const isCopy = access.copiesOf(name).includes(path.posix.join(real, within));
    const original = { ...shared, name, folder: path.posix.join(source, within), isCopy };
    const homes = [within, ...(offered?.hostCopies ?? [])].map((each) => path.posix.join(source, each));
    if (!homes.some((folder) => isWanted({ name, source, folder }))) return [];
    if (offered ? !locked && offered.leftOut?.() : pack.unreadable?.(within)) return [];
    const contents = offered?.read();
    if (contents?.fault?.hidden && !locked) return [];
    const builds = new Map(
      [...((contents?.fault ? locked : contents)?.builds ?? [])].map(([at, build]) => [
        path.posix.join(source, at),
        build,
      ]),
    );
    return { ...original, files: contents && filesOf(contents, locked), builds, fault: contents?.fault };
  });
}

/** The skills that the lock has from the project's folders, and those that install would add from them. */
export function readOriginals(
  lock: LockEntries | undefined,
  access: SourceAccess,
  isWanted: Wanted,
): Original[] {
  if (!lock) return [];
  return [...lock.sources.keys()]
    .filter((source) => sourceKind(source) === "folder")
    .flatMap((source) => unlessUnusable(() => originalsIn(source, lock, access, isWanted)) ?? []);
}
