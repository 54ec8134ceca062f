import fs from "node:fs";
import path from "node:path";
import { CannotRun } from "../../cannot-run.js";
import type { Environment } from "../../environment.js";
import { diskNode } from "../../fs/disk.js";
import { realPathUnlessBroken } from "../../fs/real-path.js";
import { explainFailure } from "../../fs/system-error.js";
import { once } from "../../once.js";
import { commandLine } from "../command-line.js";
import { mapBuilds } from "../lock/builds.js";
import type { LockEntries, LockedSkill } from "../lock/lockfile.js";
import { type Layout, sourceFolder } from "../places.js";
import { findIntact } from "../plan/survey.js";
import { isWithinReach, type Scope } from "../scope.js";
import { againstLock, isWholeFor } from "./against-lock.js";
import { readFolderPack } from "./folder-pack.js";
import type { Fetched } from "./git-pack.js";
import { asLocked } from "./namesakes.js";
import { type Pack, type PackSkill, type SkillFiles, toNotice } from "./pack.js";
import { type NamedSource, sourceIdentity, sourceKind } from "./source.js";

/** What one source gives to one run. */
export interface SourceContents extends Pack {
  /** The source was read as it is now, so a skill that is not here has been dropped. */
  fresh: boolean;
  /** Why it was not read, if a file should be needed from it. */
  unread?: CannotRun;
  /** The user asked for it to be read, and it could not be. */
  failed?: boolean;
}

export interface PickedSource extends NamedSource {
  /** The skills that a page's address selects. */
  picked?: ReadonlyMap<string, PackSkill>;
  /** The path in that address. */
  within?: string;
}

export interface SourceRequest {
  source: PickedSource;
  /** It was named with --from. */
  explicit: boolean;
  update: boolean;
  /** The skills that the run is about, if not all. */
  names?: readonly string[];
  /** The skills folders that the run may add copies to. */
  folders?: readonly string[];
}

/** A source as the user would type it after --from, in the working directory. */
export function displaySource(scope: Scope, source: string): string {
  if (sourceKind(source) !== "folder") return source;
  const shown = scope.show(sourceFolder(scope, source));
  return sourceKind(shown) === "folder" ? shown : `./${shown}`;
}

/** A project's lock comes with a clone. The one in the home folder is the user's own. */
export function liesOutside(scope: Scope, folderSource: string): boolean {
  return !isWithinReach(scope, realPathUnlessBroken(sourceFolder(scope, folderSource)));
}

/** Reads sources, each at most once, however often the run is planned. */
export class SourceReader {
  readonly #packs = new Map<string, Promise<Fetched>>();
  readonly #repositories: string[] = [];
  readonly #environment: Environment;
  readonly #onFetch?: (url: string) => void;

  constructor(environment: Environment, onFetch?: (url: string) => void) {
    this.#environment = environment;
    this.#onFetch = onFetch;
  }

  /** Removes what was fetched. A pack's files are read when they are written, so call it after that. */
  close(): void {
    for (const folder of this.#repositories.splice(0))
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }

  async from(layout: Layout, lock: LockEntries, request: SourceRequest): Promise<SourceContents> {
    const { source, explicit, update } = request;
    const locked = [...lock.skills].filter(([, skill]) => skill.source === source.id);
    const restored = new Map(locked.map(([name, skill]) => [name, fromCopies(layout, name, skill)]));
    const kind = sourceKind(source.id);
    const shown = displaySource(layout.scope, source.id);

    if (kind === "folder" && !explicit && liesOutside(layout.scope, source.id)) {
      const unread = new CannotRun(
        `${shown} is outside the project, so it is read only when you name it.`,
        `Run: ${commandLine(layout.scope, "install", { from: shown, skill: request.names })}`,
      );
      return { skills: restored, notices: [], fresh: false, unread, failed: update };
    }
    try {
      if (kind === "git" && !explicit && !update)
        return await this.#pinned(layout.scope, lock, request, restored);
      const pack = await this.whole(layout, lock, source);
      // An empty folder is more often a submodule that was never fetched than a pack that dropped everything.
      if (pack.skills.size === 0 && (locked.length === 0 || !(explicit || update)))
        throw new CannotRun(
          `${shown} holds no skill to install.${pack.notices[0] ? ` ${pack.notices[0].message}` : ""}`,
          pack.notices[0]?.hint ?? "A skill is a folder with a SKILL.md in it.",
        );
      const leftOut = locked.length > 0 || request.names ? [] : [...pack.skills];
      if (leftOut.length > 0 && leftOut.every(([, skill]) => skill.leftOut?.()))
        throw new CannotRun(
          `${shown} holds only test fixtures or skills that it marks internal: ${leftOut
            .slice(0, 12)
            .map(([name]) => name)
            .join(", ")}.`,
          "To install one all the same, name it with --skill.",
        );
      const skills = new Map(pack.skills);
      for (const [name, skill] of locked) {
        const fallback = explicit || update ? undefined : restored.get(name);
        const offered = againstLock(pack, name, skill, fallback);
        if (offered) skills.set(name, offered);
        else skills.delete(name);
      }
      for (const [name, skill] of source.picked ?? []) skills.set(name, skill);
      return { ...pack, skills, fresh: true };
    } catch (error) {
      const unread = explainFailure(error, this.#environment);
      if (!unread || explicit || locked.length === 0) throw error;
      return {
        skills: restored,
        notices: update ? [] : [toNotice(unread)],
        fresh: false,
        unread,
        failed: update,
      };
    }
  }

  /** Each skill at its own commit. The network is used only for what no copy on disk can give. */
  async #pinned(
    scope: Scope,
    lock: LockEntries,
    { source, names, folders = [] }: SourceRequest,
    restored: Map<string, PackSkill>,
  ): Promise<SourceContents> {
    const skills = new Map(restored);
    for (const name of names ?? restored.keys()) {
      const skill = restored.get(name);
      const locked = lock.skills.get(name);
      if (locked && (!skill || isWholeFor(skill.read(), [...locked.copies.keys(), ...folders]))) continue;
      const ref = skill?.commit ?? lock.sources.get(source.id)?.commit;
      const pack = await this.fetched(scope, { ...source, ref });
      const fetched = locked?.files.size ? asLocked(pack, name, locked) : pack.skills.get(name);
      if (fetched) skills.set(name, fetched);
      // So that what a new skill calls on can be named.
      if (!locked)
        for (const [other, each] of pack.skills) if (!lock.skills.has(other)) skills.set(other, each);
    }
    return { skills, notices: [], fresh: false };
  }

  #remembered(key: string, read: () => Promise<Fetched>): Promise<Fetched> {
    const pack = this.#packs.get(key) ?? read();
    this.#packs.set(key, pack);
    return pack;
  }

  fetched({ root }: Scope, source: NamedSource): Promise<Fetched> {
    const { id, page, ref } = source;
    return this.#remembered(`${sourceIdentity(id)}#${page ?? ref}`, async () => {
      this.#onFetch?.(id);
      const { fetchPack } = await import("./git-pack.js");
      const cwd = fs.mkdtempSync(path.join(this.#environment.tmp, "goat-flow-"));
      this.#repositories.push(cwd);
      return fetchPack({ cwd, environment: this.#environment, bare: true }, root, source);
    });
  }

  /** All that a source has now. */
  whole(layout: Layout, lock: LockEntries, source: NamedSource): Promise<Pack> {
    if (sourceKind(source.id) === "git") return this.fetched(layout.scope, source);
    return this.#remembered(source.id, async () => readFolderPack(layout, lock, source.id));
  }
}

/** A skill as the lock has it, with the bytes of each file that some copy still holds intact. */
function fromCopies(layout: Layout, name: string, skill: LockedSkill): PackSkill {
  const read = once(() => {
    const places = layout.placesOf(name, [...skill.copies.keys()]);
    const copies = places
      .filter(({ real }) => isWithinReach(layout.scope, real))
      .map(({ real }) => diskNode(real));
    const intact = (files: LockedSkill["files"]): SkillFiles["files"] =>
      new Map(
        Array.from(files, ([file, each]) => [file, { ...findIntact(copies, file, each.hash), ...each }]),
      );
    const builds = mapBuilds(skill, intact);
    return { files: intact(skill.files), builds, hasBuilds: builds.size > 0, notices: [] };
  });
  return { path: skill.path, addressed: skill.addressed, commit: skill.commit, read };
}
