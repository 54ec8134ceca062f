import type { SourceSkills } from "../../discovery/in-source.js";
import { readFrontmatter } from "../../documents/frontmatter/frontmatter.js";
import type { Environment } from "../../environment.js";
import { fold, isSafeName, isSafePath } from "../../fs/names.js";
import { decodeText } from "../../fs/read.js";
import type { FolderNode } from "../../fs/tree.js";
import { SKILLS_FOLDERS } from "../../hosts/hosts.js";
import { once } from "../../once.js";
import { quoted } from "../../text/english.js";
import type { Notice } from "../result.js";
import type { Variant } from "./host-builds.js";
import type { Plugins } from "./plugins.js";
import { readSkillFiles } from "./skill-files.js";
import { bytesAt, hostFolderOf, isMarkedInternal, STANDINGS, type Standing, standingOf } from "./standing.js";

const FOLDER_NAME = /^\w[\w.-]{0,63}$/;

export interface PackOptions {
  /** For a source that is itself a skill and declares no name. */
  fallbackName: string;
  environment: Environment;
  commit?: string;
  isInstalledCopy?(folder: string): boolean;
  /** Where the project lies, if the source holds it. Copies that differ in its hosts' folders are no builds. */
  projectAt?: string;
}

/** A repository or package that is one skill is seldom named after it. */
function declaredName(tree: FolderNode, entry: string): string | undefined {
  const bytes = bytesAt(tree, [entry]);
  if (!bytes) return undefined;
  const { name } = readFrontmatter(bytes, decodeText(bytes), "");
  return name && FOLDER_NAME.test(name) && isSafeName(name) ? name : undefined;
}

export interface Found extends Variant {
  name: string;
  at: readonly string[];
  standing: Standing;
  isInternal(): boolean;
}

function hostOrder({ hostFolder = "", standing }: Found): number {
  const index = SKILLS_FOLDERS.indexOf(hostFolder);
  return standing !== "host" ? 0 : index < 0 ? SKILLS_FOLDERS.length : index;
}

/** The real skill first. An author's own skills/ comes before the copies in the hosts' folders. */
function byStanding(left: Found, right: Found): number {
  const isOwn = (each: Found): number => Number(STANDINGS.indexOf(each.standing) < 2);
  return (
    isOwn(right) - isOwn(left) ||
    Number(left.isInternal()) - Number(right.isInternal()) ||
    STANDINGS.indexOf(left.standing) - STANDINGS.indexOf(right.standing) ||
    hostOrder(left) - hostOrder(right)
  );
}

/** The folders of a source's skills, grouped by the name that each would be installed under. */
export function findByName(
  tree: FolderNode,
  folders: SourceSkills["skills"],
  plugins: Plugins,
  { fallbackName, isInstalledCopy, environment }: PackOptions,
  notices: Notice[],
): Found[][] {
  const offered = new Set(plugins.skills.map(({ at }) => at.join("/")));
  const groups = new Map<string, Found[]>();
  for (const [joined, { at, entry }] of new Map(
    [...folders, ...plugins.skills].map((each) => [each.at.join("/"), each]),
  )) {
    const name = at.at(-1) ?? declaredName(tree, entry) ?? fallbackName;
    const path = joined || ".";
    if (at.length > 0 && isInstalledCopy?.(path)) continue;
    if (!isSafePath([...at, name].join("/"))) {
      notices.push({
        message: `${quoted(path, 160)} is not a safe name on every system, so that skill is left out.`,
        hint: "Rename it in the source.",
      });
      continue;
    }
    const standing = standingOf(at, (above) => offered.has(joined) && plugins.isPlugin(above));
    const found = {
      name,
      at,
      path,
      standing,
      hostFolder: standing === "host" ? hostFolderOf(at) : undefined,
      read: once(() => readSkillFiles(tree, at, name, environment)),
      // A source that is one skill was asked for by name.
      isInternal: once(() => at.length > 0 && isMarkedInternal(tree, [...at, entry])),
    };
    groups.set(fold(name), [...(groups.get(fold(name)) ?? []), found]);
  }
  return [...groups.values()].map((group) => group.sort(byStanding));
}
