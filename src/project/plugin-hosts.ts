import path from "node:path";
import { readMarketplace } from "../documents/manifest/plugins.js";
import type { FileTree } from "../fs/file-tree.js";
import { ancestors, isInside, isUnder, toPosix } from "../fs/paths.js";
import { decodeText } from "../fs/read.js";
import { unlessUnusable } from "../fs/system-error.js";
import type { HostId } from "../hosts/host.js";
import { ALL_HOSTS } from "../hosts/hosts.js";

const AGENT_PLUGIN = { manifest: "plugin.json", schema: "agent-plugins.org/schemas" };
const MARKETPLACE = ".claude-plugin/marketplace.json";

/** What the manifests in one folder say of the skills below it. */
interface Packaging {
  hosts: HostId[];
  /** POSIX, from that folder. Each is a skill or holds skills. */
  holds(folder: string): boolean;
  isAgentPlugin?: boolean;
}

function packagingsAt(tree: FileTree, folder: string): Packaging[] {
  const bytesOf = (file: string): Buffer | undefined =>
    tree.kindOf(path.join(folder, file))
      ? unlessUnusable(() => tree.read(path.join(folder, file)))
      : undefined;
  const manifests = [
    ...ALL_HOSTS.flatMap(({ id, pluginManifests = [] }) => pluginManifests.map((file) => ({ file, id }))),
    { file: AGENT_PLUGIN.manifest, id: undefined },
  ];
  const plugins = manifests.flatMap(({ file, id }): Packaging | [] => {
    const bytes = bytesOf(file);
    const text = bytes && decodeText(bytes);
    if (text === undefined || (!id && !text.includes(AGENT_PLUGIN.schema))) return [];
    return {
      hosts: id ? [id] : ALL_HOSTS.filter(({ agentPlugins }) => agentPlugins).map((host) => host.id),
      // Each format has its own way to name further folders, and all of them spell the path out.
      holds: (inner) => inner === "." || isUnder("skills", inner) || namesFolder(text, inner),
      isAgentPlugin: !id,
    };
  });
  const marketplace = bytesOf(MARKETPLACE);
  return marketplace ? [...plugins, { hosts: ["claude"], holds: listingTest(marketplace) }] : plugins;
}

function listingTest(marketplace: Buffer): Packaging["holds"] {
  const entries = readMarketplace(marketplace);
  // One that is no JSON has a finding of its own, and still shows whom its skills are for.
  if (!entries) {
    const text = decodeText(marketplace);
    return (inner) => namesFolder(text, inner);
  }
  const listed = entries.flatMap(({ folder: at, skills }) =>
    at === undefined ? [] : [at, ...["skills", ...skills].map((each) => path.posix.join(at, each))],
  );
  return (inner) =>
    listed.some((each) =>
      each === "." ? [inner, path.posix.dirname(inner)].includes(".") : isUnder(each, inner),
    );
}

function namesFolder(manifest: string, folder: string): boolean {
  const [top] = folder.split("/");
  return [`"./${top}`, `"${top}/`, '"./"', '"."'].some((spelling) => manifest.includes(spelling));
}

/** Tells the hosts for which a skill's folder is packaged as a plugin. Each manifest is read once. */
export function pluginHostFinder(
  tree: FileTree,
  root: string,
): (skillFolder: string) => { hosts: HostId[]; isAgentPlugin: boolean } {
  const known = new Map<string, Packaging[]>();
  return (skillFolder) => {
    const around = ancestors(skillFolder)
      .filter((folder) => isInside(root, folder) || !isInside(folder, root))
      .flatMap((folder) => {
        const packagings = known.get(folder) ?? packagingsAt(tree, folder);
        known.set(folder, packagings);
        return packagings.filter(({ holds }) => holds(toPosix(path.relative(folder, skillFolder)) || "."));
      });
    return {
      hosts: around.flatMap(({ hosts }) => hosts),
      isAgentPlugin: around.some(({ isAgentPlugin }) => isAgentPlugin),
    };
  };
}
