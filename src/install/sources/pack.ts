import { posix } from "node:path";
import { type InSource, skillsInSource } from "../../discovery/in-source.js";
import { unlessUnusable } from "../../fs/system-error.js";
import { type FolderNode, nodeAt, reach } from "../../fs/tree.js";
import { once } from "../../once.js";
import { type Found, findByName, type PackOptions } from "./by-name.js";
import { readWithBuilds } from "./host-builds.js";
import { pluginFilesUsed } from "./leans-on.js";
import { withoutLeftOut } from "./left-out.js";
import { type Plugins, readPlugins } from "./plugins.js";
import { absence, type Notice, type SkillFiles } from "./skill-files.js";
import { type Standing, standingOf } from "./standing.js";

export { type Notice, type SkillFiles, toNotice } from "./skill-files.js";

export interface PackSkill {
  /** Its folder within the source, or "." for the source itself. */
  path: string;
  commit?: string;
  standing?: Standing;
  /** An address named this folder among others of its name. */
  addressed?: true;
  /** The folders, in the source's hosts' folders, that may be builds of it. */
  hostCopies?: readonly string[];
  read(): SkillFiles;
  /** Why it is installed only when it is asked for by name. */
  leftOut?(): "fixture" | "internal" | undefined;
  /** What it uses of the plugin that it is a part of. */
  pluginFiles?(): string[];
}

export interface Pack {
  skills: ReadonlyMap<string, PackSkill>;
  /** Every folder of each name. The first is the one in `skills`. */
  namesakes?: ReadonlyMap<string, readonly PackSkill[]>;
  standingOf?(path: string): Standing;
  commit?: string;
  notices: readonly Notice[];
  /** For the folder of a skill that is not among `skills`: why it cannot be read, unless it was dropped. */
  unreadable?(path: string): Notice | undefined;
}

/** Names what the search for skills could not enter, where a skill may be missed. */
function unenteredNotices(
  [whole, tree]: readonly [FolderNode, FolderNode],
  { at, node }: InSource,
  { isInstalledCopy }: PackOptions,
): Notice[] {
  const path = at.join("/");
  if (node.absent === "submodule") return [absence(path, node)];
  if (node.kind === "link" && !reach(tree, at))
    return [
      {
        message: `${path} is a link that leads to nothing inside the source, so it is not followed.`,
        hint: "If it is a skill, give --from the folder that it leads to.",
      },
    ];
  const ignored = node.kind === "special" && node.leftOut === "ignored" ? nodeAt(whole, at) : undefined;
  if (ignored?.kind !== "folder") return [];
  const inside = unlessUnusable(() => skillsInSource({ at, node: withoutLeftOut(ignored) }).skills) ?? [];
  if (inside.every((each) => isInstalledCopy?.(each.at.join("/")))) return [];
  return [
    {
      message: `${path} is ignored by git, so it is left out.`,
      hint: "To install the skills in it all the same, give --from that folder.",
    },
  ];
}

function toSkills(
  tree: FolderNode,
  group: readonly Found[],
  plugins: Plugins,
  { commit, projectAt }: PackOptions,
): PackSkill[] {
  const copies = group.filter(
    ({ hostFolder, name, path }) => hostFolder && path !== posix.join(projectAt ?? "..", hostFolder, name),
  );
  return group.map((found, index) => {
    const { at, path, standing, isInternal } = found;
    const builds = index === 0 || found.hostFolder ? copies : [];
    const read = builds.length > 0 ? once(() => readWithBuilds(found, builds)) : found.read;
    const pluginFiles = (): string[] => {
      const plugin = at.map((_, depth) => at.slice(0, depth)).findLast(plugins.isPlugin);
      return plugin && !found.hostFolder
        ? pluginFilesUsed(tree, { plugin: plugin.join("/") || ".", folder: path }, read().files)
        : [];
    };
    const leftOut = (): "fixture" | "internal" | undefined =>
      standing === "fixture" ? standing : isInternal() ? "internal" : undefined;
    return {
      path,
      commit,
      standing,
      hostCopies: builds.map((each) => each.path),
      read,
      leftOut,
      pluginFiles,
    };
  });
}

export function readPack(whole: FolderNode, options: PackOptions): Pack {
  const tree = withoutLeftOut(whole);
  const { skills: folders, unentered } = skillsInSource({ at: [], node: tree });
  const plugins = readPlugins(tree);
  const notices = [
    ...unentered.flatMap((each) => unenteredNotices([whole, tree], each, options)),
    ...plugins.notices,
  ];
  const skills = new Map<string, PackSkill>();
  const namesakes = new Map<string, PackSkill[]>();
  for (const group of findByName(tree, folders, plugins, options, notices)) {
    const [[first], all] = [group, toSkills(tree, group, plugins, options)];
    if (!first || !all[0]) continue;
    skills.set(first.name, all[0]);
    namesakes.set(first.name, all);
  }
  const unreadable = (path: string): Notice | undefined => {
    const segments = path.split("/");
    const found = reach(tree, segments);
    if (found?.node.absent === "submodule") return absence(found.at.join("/"), found.node);
    // A skill that became a repository of its own may also have moved.
    const moved = unentered.find(
      ({ at, node }) => node.absent === "submodule" && at.at(-1) === segments.at(-1),
    );
    return moved && absence(moved.at.join("/"), moved.node);
  };
  const standing = (path: string): Standing => standingOf(path.split("/"), () => false);
  return { skills, namesakes, standingOf: standing, commit: options.commit, notices, unreadable };
}
