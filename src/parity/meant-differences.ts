import { shownBytes } from "../documents/copies/difference.js";
import { firstRealDifference } from "../documents/copies/host-paths.js";
import { pointedToBy, repeatsInstructions } from "../documents/copies/stub.js";
import { isHousekeeping } from "../documents/skill/page.js";
import type { Content } from "../fs/fingerprint.js";
import { isUnder } from "../fs/paths.js";
import { decodeText } from "../fs/read.js";
import { ENTRY_FILE } from "../fs/well-known-paths.js";
import type { LockEntries, LockedSkill } from "../install/lock/lockfile.js";
import { isCodexFile, isReadByCodex } from "./codex-files.js";
import { type Copy, HIDDEN } from "./copy.js";

/** Where the copies lie. */
export interface Whereabouts {
  /** It takes a POSIX path from the project or package that holds them. */
  exists(file: string): boolean;
  /** That package, from the project's root. A stub may write its path from either. */
  prefix?: string;
}

function textOf(content: Content | undefined): string | undefined {
  const bytes = shownBytes(content);
  return bytes && decodeText(bytes);
}

function isUniform(copies: readonly Copy[], file: string): boolean {
  return new Set(copies.map(({ files }) => files.get(file)?.hash)).size === 1;
}

/** Gives each stub the files of the copy that it stands for. Any other file of its own is still compared. */
function withStubsFilled(copies: readonly Copy[], { exists, prefix }: Whereabouts): readonly Copy[] {
  const texts = new Map(copies.map((copy) => [copy, textOf(copy.files.get(ENTRY_FILE)) ?? ""]));
  const homesOf = ({ folders, name }: Copy): string[] => folders.map((folder) => `${folder}/${name}`);
  const namedBy = (copy: Copy): string[] =>
    pointedToBy(texts.get(copy) ?? "", homesOf(copy)[0] ?? "")
      .map((target) => (prefix && isUnder(prefix, target) ? target.slice(prefix.length + 1) : target))
      .filter((target) => !homesOf(copy).includes(target));
  // Stubs of one copy that is gone still agree, and broken-reference reports its loss.
  const targetOf = (copy: Copy): string | undefined =>
    namedBy(copy).find(
      (target) => exists(`${target}/${ENTRY_FILE}`) || copies.every((each) => namedBy(each).includes(target)),
    );
  const targets = new Map(copies.map((copy) => [copy, targetOf(copy)]));
  return copies.map((copy) => {
    const target = targets.get(copy);
    if (!target) return copy;
    const named = copies.find((each) => homesOf(each).includes(target));
    // Where the real one lies outside the hosts' folders, another copy of it speaks for it.
    const real =
      named ??
      copies.find((each) => !targets.get(each)) ??
      copies.find((each) => targets.get(each) === target);
    if (!real || real === copy || (named && targets.get(named))) return copy;
    // A short copy that happens to name the other one has its instructions too.
    if (!targets.get(real) && repeatsInstructions(texts.get(copy) ?? "", texts.get(real) ?? "")) return copy;
    // Its settings for Codex, its README and its tests tell the agent nothing.
    const own = [...copy.files].filter(([file]) => file !== ENTRY_FILE && !isHousekeeping(file));
    return { ...copy, files: new Map([...real.files, ...own]) };
  });
}

/** A copy that Codex does not read has no say on a file of Codex that it lacks. */
function withCodexFilesExcused(copies: readonly Copy[]): readonly Copy[] {
  const own = copies
    .filter(({ folders }) => isReadByCodex(folders))
    .flatMap(({ files }) => [...files.keys()].filter(isCodexFile))
    .map((file): [string, Content] => [file, { hash: HIDDEN }]);
  if (own.length === 0) return copies;
  return copies.map((copy) =>
    isReadByCodex(copy.folders) ? copy : { ...copy, files: new Map([...own, ...copy.files]) },
  );
}

/** Gives one hash to the versions of a file that differ only in paths to their hosts' own files: the lock's, if one has it. */
function withHostPathsAlike(copies: readonly Copy[], lock: LockedSkill | undefined): Copy[] {
  const result = copies.map((copy) => ({ ...copy, files: new Map(copy.files) }));
  for (const file of new Set(copies.flatMap(({ files }) => [...files.keys()]))) {
    if (isUniform(copies, file)) continue;
    const versions = result.flatMap(({ name, folders, files }) => {
      const content = files.get(file);
      const text = textOf(content);
      return content && text !== undefined ? { name, folders, files, content, text } : [];
    });
    const isLocked = ({ content }: { content: Content }): number =>
      Number(content.hash === lock?.files.get(file)?.hash);
    versions.sort((left, right) => isLocked(right) - isLocked(left));
    for (const version of versions) {
      const alike = versions.find((other) => firstRealDifference(version.name, version, other) === undefined);
      version.files.set(file, {
        ...version.content,
        hash: alike?.files.get(file)?.hash ?? version.content.hash,
      });
    }
  }
  return result;
}

/** The copies as they are to be compared: without what is meant to differ. */
export function withoutMeantDifferences(
  copies: readonly Copy[],
  lock: LockEntries | undefined,
  whereabouts: Whereabouts,
): Copy[] {
  const byName = new Map<string, Copy[]>();
  for (const copy of copies) byName.set(copy.name, [...(byName.get(copy.name) ?? []), copy]);
  return [...byName].flatMap(([name, all]) => {
    if (all.length === 1) return all;
    const locked = lock?.skills.get(name);
    const agree = all.every(({ files }) => [...files.keys()].every((file) => isUniform(all, file)));
    // The lock knows what each build should hold.
    if (agree || locked?.builds.size) return all;
    const filled = isUniform(all, ENTRY_FILE) ? all : withStubsFilled(all, whereabouts);
    return withHostPathsAlike(locked ? filled : withCodexFilesExcused(filled), locked);
  });
}
