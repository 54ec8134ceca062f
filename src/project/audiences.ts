import path from "node:path";
import { ANY_HOST, type Audience } from "../documents/skill/layout/audience.js";
import type { Placement } from "../documents/skill/layout/placement.js";
import type { FileTree } from "../fs/file-tree.js";
import type { HostId } from "../hosts/host.js";
import { ALL_HOSTS } from "../hosts/hosts.js";
import type { LockEntries } from "../install/lock/lockfile.js";
import { fromRoot } from "./neighbours.js";
import { pluginHostFinder } from "./plugin-hosts.js";
import { likelyTargets } from "./targets.js";

/** What the user has said of hosts. */
export interface HostChoices {
  /** With --agent, which asks about a host wherever the skill lies now. */
  asked?: readonly HostId[];
  configured?: readonly HostId[];
  lock?: LockEntries;
}

interface Surroundings {
  tree: FileTree;
  root: string;
  settings: { targets: readonly HostId[] };
  choices?: HostChoices;
}

/** Such as .kiro/skills, a tool's stock of them in .kiro/templates/skills, or the user's own .copilot/skills. */
const TOOL_FOLDER = /(?:^|\/)\.([\w-]+)\/(?:templates\/)?skills\//;
/** Such as opencode/skills, claude_code/skills, codex-assets/skills or codex-skills. */
const NAMED_FOR_HOST = new RegExp(
  `(?:^|/)(${ANY_HOST.meets.join("|")})(?:[-_](?:assets|code|config))?[/_-]skills/`,
);

/** Works out, from the places of a skill's copies, the manifests around them and the lock, which hosts it is for. */
export function audienceFinder({
  tree,
  root,
  settings,
  choices = {},
}: Surroundings): (copies: readonly Placement[]) => Audience {
  const { asked = [], lock } = choices;
  const chosen = choices.asked ?? choices.configured;
  const pluginAround = pluginHostFinder(tree, root);
  const installedFor = new Map(
    [...(lock?.skills.values() ?? [])].map((skill) => [
      path.resolve(root, skill.source, skill.path),
      skill.agents,
    ]),
  );
  const inUse = new Map([[root, settings.targets]]);

  function inHostFolder({ base, hostFolder = "" }: Placement): Audience {
    const folder = path.resolve(`${base}/`);
    const targets = chosen ?? inUse.get(folder) ?? likelyTargets(tree, folder);
    inUse.set(folder, targets);
    const meets = ALL_HOSTS.filter(({ readsFolders }) => readsFolders.includes(hostFolder)).map(
      ({ id }) => id,
    );
    return { meets, targets, named: meets.filter((id) => targets.includes(id)) };
  }

  function elsewhere({ site: { folder } }: Placement): Audience {
    const plugin = pluginAround(folder);
    const tool = TOOL_FOLDER.exec(fromRoot(root, folder))?.[1];
    const installed = installedFor.get(folder) ?? [];
    const owner = tool ?? NAMED_FOR_HOST.exec(fromRoot(root, folder))?.[1];
    const meets = [...plugin.hosts, ...installed, ...ANY_HOST.meets.filter((id) => id === owner)];
    if (meets.length === 0 && !tool)
      return { ...ANY_HOST, targets: settings.targets, named: chosen ?? [], isAssumed: !chosen };
    const targets = chosen ?? meets;
    return {
      meets,
      targets,
      named: meets.filter((id) => targets.includes(id)),
      isOnlyInPlugin: plugin.hosts.length > 0 && installed.length === 0,
      isInAgentPlugin: plugin.isAgentPlugin,
    };
  }

  function audienceOf(copies: readonly Placement[]): Audience {
    const each = copies.map((copy) => (copy.hostFolder ? inHostFolder(copy) : elsewhere(copy)));
    const inAny = (list: "meets" | "targets" | "named"): HostId[] =>
      ANY_HOST.meets.filter((id) => asked.includes(id) || each.some((one) => one[list].includes(id)));
    return {
      meets: inAny("meets"),
      targets: inAny("targets"),
      named: inAny("named"),
      isAssumed: each.every(({ isAssumed }) => isAssumed),
      isOnlyInPlugin: each.every(({ isOnlyInPlugin }) => isOnlyInPlugin),
      isInAgentPlugin: each.some(({ isInAgentPlugin }) => isInAgentPlugin),
    };
  }

  // In hosts' folders it depends only on which they are, and so is the same for most skills.
  const byFolders = new Map<string, Audience>();
  return (copies) => {
    if (!copies.every(({ hostFolder }) => hostFolder)) return audienceOf(copies);
    const key = copies.map(({ base, hostFolder }) => `${base}/${hostFolder}`).join("\0");
    const audience = byFolders.get(key) ?? audienceOf(copies);
    byFolders.set(key, audience);
    return audience;
  };
}
