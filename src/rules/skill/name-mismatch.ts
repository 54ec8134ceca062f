import { liesInSource } from "../../documents/skill/application-skill.js";
import type { Bundle } from "../../documents/skill/bundle.js";
import { placeOfValue } from "../../documents/skill/fields.js";
import { isWholeRepository } from "../../documents/skill/repository-skill.js";
import { defineRule } from "../../engine/rule.js";
import { HOST_IDS, HOSTS_THAT_NEED_A_NAME } from "../../hosts/hosts.js";
import { quoted } from "../../text/english.js";
import { hasLoadFault } from "./load-faults.js";

function inSpecForm(name: string): string | undefined {
  return name
    .toLowerCase()
    .match(/[a-z\d]+/g)
    ?.join("-");
}

function liesInAssets({ name = "", surroundings }: Bundle): boolean {
  return /^(?:assets|resources|docs)$/.test(name) && !surroundings.fromRoot("..").endsWith("skills");
}

/** The folder of a package, a repository, a program's assets or one host's version is not named for its skill, which gets a folder of its own when it is installed. */
function isNamedForOtherEnds(bundle: Bundle): boolean {
  const { isInHostFolder, has } = bundle.surroundings;
  const isPackage = ["package.json", "pyproject.toml", "Cargo.toml", "go.mod"].some(bundle.has);
  const isForHost = HOST_IDS.some((id) => [id, `${id}-code`].includes(bundle.name ?? ""));
  return (
    !isInHostFolder &&
    (isForHost ||
      liesInAssets(bundle) ||
      isWholeRepository(bundle) ||
      (isPackage && !has(`../../skills/${bundle.name}`)))
  );
}

export const nameMismatch = defineRule({
  id: "name-mismatch",
  kind: "bundle",
  severity: "warning",
  summary: "The name is not that of the skill's folder.",
  *check({ entry, bundle }) {
    if (!entry) return;
    const { frontmatter, folderName: folder } = entry;
    const { name, fields } = frontmatter;
    if (!name || !folder || hasLoadFault(frontmatter, "name")) return;
    // "My Skill" or "pack:my-skill" in my-skill/ is one mistake, and name-format reports it.
    if (name === folder || inSpecForm(name) === folder || name.endsWith(`:${folder}`)) return;
    // A link beside the skill's folder gives it a second name. A disk that ignores case would seem to as well.
    if (name.toLowerCase() !== folder.toLowerCase() && bundle.surroundings.isSameFile(".", `../${name}`))
      return;
    yield {
      ...placeOfValue(fields.get("name")),
      severity: isNamedForOtherEnds(bundle) || liesInSource(bundle.surroundings) ? "info" : undefined,
      onlyFor: HOSTS_THAT_NEED_A_NAME,
      message: `The name ${quoted(name)} is not that of its folder, ${quoted(folder)}.`,
      hint: "Rename one of them. The Agent Skills spec and Cursor ask for the two to be equal.",
    };
  },
});
