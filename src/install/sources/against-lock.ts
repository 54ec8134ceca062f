import { same } from "../../fs/fingerprint.js";
import { isUnder } from "../../fs/paths.js";
import { once } from "../../once.js";
import { listed } from "../../text/english.js";
import { buildFor } from "../lock/builds.js";
import type { LockedSkill } from "../lock/lockfile.js";
import { offeredFor } from "./namesakes.js";
import type { Notice, Pack, PackSkill, SkillFiles } from "./pack.js";

/** Whether the bytes of every file that these skills folders take are at hand. */
export function isWholeFor(skill: SkillFiles, folders: Iterable<string>): boolean {
  return [...new Set(skill.builds?.size ? folders : [""])].every((folder) => {
    const { files } = buildFor(skill, folder);
    return files.size > 0 && [...files.values()].every(({ chunks }) => chunks);
  });
}

/** Whether all that can be read of a skill is as the lock has it. */
function isAsLocked({ partial }: SkillFiles, locked: LockedSkill): boolean {
  if (!partial) return false;
  const visible = [...locked.files].filter(([file]) => !partial.absent.some((each) => isUnder(each, file)));
  return (
    visible.length === partial.files.size &&
    visible.every(([file, each]) => same(each, partial.files.get(file)))
  );
}

/** Taking a secret out of the copies does not take it out of git's history. */
function copiedEarlier({ ignored = [] }: SkillFiles, name: string, locked: LockedSkill): Notice[] {
  const files = [...locked.files.keys()];
  const copied = ignored.filter((each) => files.some((file) => isUnder(each, file)));
  if (copied.length === 0) return [];
  return [
    {
      message: `An earlier install put ${listed(copied.slice(0, 5))} in the copies of ${name}.`,
      hint: "If a copy with a secret in it was committed, change that secret.",
    },
  ];
}

/**
 * What a source that was just read gives for a skill in the lock, or nothing if it has dropped the skill.
 * One that cannot be read whole is held back, unless `restored` may stand in for it.
 */
export function againstLock(
  pack: Pack,
  name: string,
  locked: LockedSkill,
  restored: PackSkill | undefined,
): PackSkill | undefined {
  const offered = offeredFor(pack, name, locked);
  const unreadable = offered ? undefined : pack.unreadable?.(locked.path);
  if (!offered && !unreadable) return undefined;
  const read = (): SkillFiles => {
    const contents = offered?.read() ?? {
      files: new Map(),
      notices: [],
      fault: unreadable && { ...unreadable, hidden: true },
      partial: { absent: ["."], files: new Map() },
    };
    if (!contents.fault)
      return { ...contents, notices: [...contents.notices, ...copiedEarlier(contents, name, locked)] };
    const kept = isAsLocked(contents, locked) ? restored?.read() : undefined;
    if (!kept || !isWholeFor(kept, locked.copies.keys())) return contents;
    const { message, hint } = contents.fault;
    return { ...kept, notices: [{ message: `${name} stays as the lock has it. ${message}`, hint }] };
  };
  return {
    ...offered,
    path: offered?.path ?? locked.path,
    commit: offered?.commit ?? locked.commit,
    read: once(read),
  };
}
