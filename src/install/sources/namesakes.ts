import { CannotRun } from "../../cannot-run.js";
import { isUnder } from "../../fs/paths.js";
import { once } from "../../once.js";
import { quoted } from "../../text/english.js";
import type { LockedSkill } from "../lock/lockfile.js";
import { unreadableFor } from "./host-builds.js";
import type { Pack, PackSkill } from "./pack.js";

// Which of a source's skills of one name is meant, where that is not simply the first.

function isReal({ standing }: PackSkill): boolean {
  return standing !== "sample" && standing !== "fixture";
}

export function skillAt({ namesakes }: Pack, folder: string): PackSkill | undefined {
  return [...(namesakes?.values() ?? [])].flat().find(({ path }) => path === folder);
}

/** An imported skill keeps the name that it was installed under, which need not be its folder's. */
function atLockedPath(pack: Pack, name: string, { path, addressed }: LockedSkill): PackSkill | undefined {
  const there = pack.namesakes?.get(name)?.find((each) => each.path === path);
  return there ?? (addressed && skillAt(pack, path));
}

/** What a source now has for a skill in the lock. A namesake that it gains does not take the skill's place. */
export function offeredFor(pack: Pack, name: string, locked: LockedSkill): PackSkill | undefined {
  const first = pack.skills.get(name);
  const there = atLockedPath(pack, name, locked);
  if (there && locked.addressed) return { ...there, addressed: true };
  // The real skill is gone, and a sample of it is left.
  if (first && !there && !isReal(first) && pack.standingOf?.(locked.path) !== first.standing)
    return undefined;
  const offered = there && there.standing === first?.standing && there.standing !== "host" ? there : first;
  if (!offered || locked.builds.size === 0) return offered;
  const read = once(() => {
    const contents = offered.read();
    return contents.unreadCopy ? unreadableFor(contents.unreadCopy) : contents;
  });
  return { ...offered, read };
}

/** A skill at the lock's own commit, from the very folder that the lock has, with builds only if that has some. */
export function asLocked(pack: Pack, name: string, locked: LockedSkill): PackSkill | undefined {
  const there = atLockedPath(pack, name, locked);
  if (!there) return undefined;
  const read =
    locked.builds.size > 0
      ? there.read
      : once(() => ({ ...there.read(), builds: undefined, hasBuilds: false }));
  return { ...there, addressed: locked.addressed, read };
}

/** The skills at or under a path from a page's address, or else the one that the path lies in. */
export function skillsWithin(pack: Pack, within: string, shown: string): Map<string, PackSkill> {
  const pick = (test: (skill: PackSkill) => boolean): [string, PackSkill][] =>
    [...(pack.namesakes ?? [])].flatMap(([name, all]) => {
      const found = all.find(test);
      if (!found) return [];
      // A host's build stands for the skill, with all of its builds.
      const [first = found] = all;
      return [[name, found === first || found.standing === "host" ? first : { ...found, addressed: true }]];
    });
  const inside = pick(({ path }) => isUnder(within, path));
  const wanted = pick(
    (skill) => isUnder(within, skill.path) && (skill.path === within || !skill.leftOut?.()),
  );
  const found = [wanted, inside, pick(({ path }) => isUnder(path, within))].find((each) => each.length > 0);
  if (found) return new Map(found);
  throw new CannotRun(
    `${shown} has no skill at ${quoted(within, 160)}.`,
    "Give the address of a folder with a SKILL.md in it, or of the whole repository.",
  );
}
