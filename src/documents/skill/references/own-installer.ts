import { SKILLS_FOLDERS } from "../../../hosts/hosts.js";
import type { Surroundings } from "../surroundings.js";

// A collection with an installer of its own decides what goes with a skill, and where that is put.

const INSTALLER = /^(?:install|setup|manifest)(?:[-_]\w+)?\.(?:sh|ps1|cmd|py|[cm]?js|json)$|^Makefile$/i;

/** The text of each file at the project's root that may install something. */
export function installers({ above, list, textOf }: Surroundings): string[] {
  const root = above.at(-1);
  return (root ? list(root) : [])
    .filter(({ name }) => INSTALLER.test(name))
    .flatMap(({ name }) => textOf(`${root}/${name}`) ?? []);
}

/** Whether an installer quotes the file's path from the root, or that of a folder that holds it and not the skill. */
function isListed(surroundings: Surroundings, file: string): boolean {
  const own = surroundings.fromRoot(".");
  const steps = file.split("/");
  const spellings = steps
    .map((_, count) => steps.slice(0, count + 1).join("/"))
    .filter((each) => !own.startsWith(`${each}/`))
    .flatMap((each) => [`"${each}"`, `"${each}/"`]);
  return installers(surroundings)
    .filter((text) => SKILLS_FOLDERS.some((folder) => text.includes(folder)))
    .some((text) => spellings.some((each) => text.includes(each)));
}

/** Whether the project's installer takes along a file outside the skill. */
export function isShippedAlong(surroundings: Surroundings, target: string): boolean {
  return surroundings.has(target) && isListed(surroundings, surroundings.fromRoot(target));
}

/** Whether a link that is dead here leads, from a host's folder, to where the installer puts one of the project's files. */
export function isPlacedByInstaller(surroundings: Surroundings, target: string): boolean {
  const installed = /^(?:\.\.\/){3}(?!\.\.)(.+)/.exec(target)?.[1];
  return installed !== undefined && surroundings.projectHas(installed) && isListed(surroundings, installed);
}
