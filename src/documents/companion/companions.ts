import path from "node:path";
import { compareText } from "../../finding.js";
import type { FileTree } from "../../fs/file-tree.js";
import { isEntryFile } from "../../fs/names.js";
import { ancestors, isInside, isUnder, toPosix } from "../../fs/paths.js";
import { decodeText } from "../../fs/read.js";
import { unlessUnusable } from "../../fs/system-error.js";
import { ENTRY_FILE } from "../../fs/well-known-paths.js";
import type { AgentFileFormat } from "../../hosts/agent-file-format.js";
import { AGENT_FILE_FORMATS } from "../../hosts/agent-files.js";
import { command, pluginSubagent } from "../../hosts/claude/agent-files.js";
import type { HostId } from "../../hosts/host.js";
import { misfitsOf } from "../../hosts/shapes.js";
import { componentPaths } from "../manifest/declared-paths.js";
import { memberOf } from "../manifest/json.js";
import { lookUp } from "../manifest/look-up.js";
import { type Manifest, readManifest } from "../manifest/manifest.js";
import { type AgentFile, type AgentFileReading, readAgentFile, type Sibling } from "./agent-file.js";
import { asPage } from "./as-page.js";
import { isManifest, MARKETPLACE_FILE, PLUGIN_FILE } from "./kinds.js";

export type Companion =
  { kind: "manifest"; document: Manifest } | { kind: "subagent" | "command"; document: AgentFile };

export interface Companions {
  /** Nothing for a file that no host reads. Throws if it cannot be read. */
  open(file: string): Companion | undefined;
  /** The subagents and commands that a manifest lists in folders of other names, which discovery does not know. */
  listedBy(manifest: string): string[];
}

/** A folder of subagents or commands, or one such file. */
interface Place {
  at: string;
  host: HostId;
  format: AgentFileFormat;
  /** The folder of the plugin that it belongs to. */
  plugin?: string;
}

const PLUGIN_FORMATS = [
  ["agents", pluginSubagent],
  ["commands", command],
] as const;

function cached<Value>(make: (key: string) => Value): (key: string) => Value {
  const values = new Map<string, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, make(key));
    return values.get(key) as Value;
  };
}

/** What a plugin.json lists replaces the default folder. What an entry of a marketplace lists adds to it. */
function placesIn(
  { plugins, isMarketplace }: Manifest,
  base: string,
  hasOwnManifest: (folder: string) => boolean,
): Place[] {
  return plugins.flatMap((plugin) =>
    PLUGIN_FORMATS.flatMap(([key, format]) => {
      if (plugin.folder === undefined) return [];
      const listed = componentPaths(plugin).flatMap((each) => (each.key === key && each.target) || []);
      const isReplaced = isMarketplace
        ? hasOwnManifest(path.join(base, plugin.folder))
        : memberOf(plugin.node, key);
      const targets = isReplaced ? listed : [...listed, `${plugin.folder}/${key}`];
      const folder = path.join(base, plugin.folder);
      return targets.map(
        (target): Place => ({ at: path.join(base, target), host: "claude", format, plugin: folder }),
      );
    }),
  );
}

/** Tells what each file is from where it lies. Paths are absolute. */
export function openCompanions(tree: FileTree, root: string): Companions {
  const isFile = (file: string): boolean => unlessUnusable(() => tree.kindOf(file)) === "file";
  const foldersAbove = (file: string): string[] =>
    ancestors(path.dirname(file)).filter((each) => isInside(root, each));
  /** What a skill keeps in its own subfolders is a sample or a template. */
  const isInSkill = (folder: string): boolean =>
    foldersAbove(folder).some((each) => each !== root && isFile(path.join(each, ENTRY_FILE)));
  const baseOf = (manifest: string): string => path.dirname(path.dirname(manifest));
  const manifestAt = cached((file) => readManifest(tree, file));
  const placesOf = cached((file) => {
    const manifest = isFile(file) && !isInSkill(baseOf(file)) && unlessUnusable(() => manifestAt(file));
    return manifest
      ? placesIn(manifest, baseOf(file), (folder) => isFile(path.join(folder, PLUGIN_FILE)))
      : [];
  });
  const filesUnder = cached((folder: string): string[] =>
    (unlessUnusable(() => tree.list(folder)) ?? []).flatMap(({ name, kind, linked }) => {
      const file = path.join(folder, name);
      if (kind === "folder") return linked ? [] : filesUnder(file);
      return kind === "file" && name.endsWith(".md") ? file : [];
    }),
  );
  const folders = new Map<string, Sibling[]>();
  const readings = new Map<string, AgentFileReading>();

  function placeOf(file: string): Place | undefined {
    const posix = toPosix(file);
    for (const { host, format } of AGENT_FILE_FORMATS) {
      const folder = format.path?.exec(posix)?.[1];
      if (folder)
        return isInSkill(baseOf(path.normalize(folder)))
          ? undefined
          : { at: path.normalize(folder), host, format };
    }
    if (!file.endsWith(".md")) return undefined;
    return foldersAbove(file)
      .flatMap((folder) =>
        [PLUGIN_FILE, MARKETPLACE_FILE].flatMap((name) => placesOf(path.join(folder, name))),
      )
      .find(({ at }) => isUnder(toPosix(at), posix));
  }

  function read(file: string, { host, format }: Place): AgentFileReading {
    const reading = readings.get(file) ?? readAgentFile(tree.read(file), host, format);
    readings.set(file, reading);
    return reading;
  }

  function readAll(place: Place): Sibling[] {
    const routed = (file: string): Sibling => ({
      ...read(file, place),
      route: toPosix(path.relative(place.at, file)),
    });
    const all =
      folders.get(place.at) ??
      filesUnder(place.at)
        .toSorted(compareText)
        .flatMap((file) => unlessUnusable(() => routed(file)) ?? []);
    folders.set(place.at, all);
    return all;
  }

  function agentFile(file: string, place: Place): AgentFile {
    const { at, host, format, plugin } = place;
    const route = toPosix(path.relative(at, file)) || path.basename(file);
    const config = format.declaredIn && path.join(path.dirname(at), format.declaredIn);
    const reading = read(file, place);
    const isDeclared =
      config && isFile(config) && decodeText(tree.read(config)).includes(path.basename(file));
    return {
      ...reading,
      host,
      format,
      route,
      lookUp: plugin ? (target) => lookUp(tree, plugin, target) : undefined,
      misfits: reading.unparsed || isDeclared ? [] : misfitsOf(format.shape, reading.fields ?? {}),
      siblings: () => (at === file ? [] : readAll(place).filter((each) => each.route !== route)),
    };
  }

  return {
    open(file) {
      if (isManifest(toPosix(file)))
        return isInSkill(baseOf(file)) ? undefined : { kind: "manifest", document: manifestAt(file) };
      const place = placeOf(file);
      if (!place) return undefined;
      // A skill among the commands is judged as a skill.
      const isSkill = (folder: string): boolean =>
        isInside(place.at, folder) && isFile(path.join(folder, ENTRY_FILE));
      if (isEntryFile(path.basename(file)) || foldersAbove(file).some(isSkill)) return undefined;
      const document = agentFile(file, place);
      if (document.isTemplate) return undefined;
      return { kind: place.format.role, document: { ...document, page: asPage(tree, root, file, document) } };
    },
    listedBy: (manifest) =>
      placesOf(manifest)
        .filter(({ at }) => !/(?:^|\/)(?:agents|commands)(?:\/|$)/.test(toPosix(path.relative(root, at))))
        .flatMap(({ at }) => (isFile(at) ? [at] : at === baseOf(manifest) ? [] : filesUnder(at))),
  };
}
