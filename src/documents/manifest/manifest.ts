import path from "node:path";
import type { FileTree } from "../../fs/file-tree.js";
import { decodeText } from "../../fs/read.js";
import { unlessUnusable } from "../../fs/system-error.js";
import { DESCRIPTIVE_FIELDS, marketplaceShape, PLUGIN } from "../../hosts/claude/manifests.js";
import { type Misfit, misfitsOf } from "../../hosts/shapes.js";
import { decodeUtf16 } from "../../text/utf16.js";
import { hasTemplateSlot } from "../companion/template.js";
import { type DeclaredPlugin, declaredPlugins } from "./declared-paths.js";
import {
  type JsonError,
  type JsonNode,
  MAX_MANIFEST_BYTES,
  memberOf,
  nearestNode,
  parseJson,
  textOf,
} from "./json.js";
import { lookUp, type Target } from "./look-up.js";

/** A plugin.json or a marketplace.json. */
export interface Manifest {
  isMarketplace: boolean;
  text: string;
  /** With one, there is nothing else to tell of it. */
  error?: JsonError;
  root?: JsonNode;
  plugins: readonly DeclaredPlugin[];
  /** The values that Claude Code does not accept. A missing key stands at the object that lacks it. */
  misfits: readonly (Misfit & { node: JsonNode; isHarmless: boolean })[];
  /** Takes a POSIX path from the folder that holds .claude-plugin. */
  lookUp(target: string): Target;
  /** The same, and quicker where the answer is likely to be no. */
  has(target: string): boolean;
  /** Undefined where there is no such file to read. */
  bytesOf(target: string): Buffer | undefined;
}

export function readManifest(tree: FileTree, file: string): Manifest {
  const bytes = tree.read(file, MAX_MANIFEST_BYTES);
  const text = decodeText(bytes);
  const isMarketplace = path.basename(file) === "marketplace.json";
  const base = path.dirname(path.dirname(file));
  const has = (to: string): boolean => unlessUnusable(() => tree.kindOf(path.join(base, to))) !== undefined;
  const blank = {
    isMarketplace,
    text,
    plugins: [],
    misfits: [],
    lookUp: (to: string) => lookUp(tree, base, to),
    has,
    bytesOf: (to: string) => (has(to) ? unlessUnusable(() => tree.read(path.join(base, to))) : undefined),
  };
  const root = decodeUtf16(bytes)
    ? { error: "it is saved as UTF-16, not UTF-8", offset: 0 }
    : parseJson(text);
  if ("error" in root) return hasTemplateSlot(text) ? blank : { ...blank, error: root };
  if (hasTemplateSlot(textOf(memberOf(root, "name")) ?? "")) return blank;

  const hasPluginRoot = Boolean(textOf(memberOf(memberOf(root, "metadata"), "pluginRoot")));
  const misfits = misfitsOf(isMarketplace ? marketplaceShape(hasPluginRoot) : PLUGIN, JSON.parse(text));
  return {
    ...blank,
    root,
    plugins: declaredPlugins(root, isMarketplace),
    misfits: misfits.map((misfit) => ({
      ...misfit,
      node: nearestNode(root, misfit.keys),
      isHarmless: !isMarketplace && String(misfit.keys[0]) in DESCRIPTIVE_FIELDS,
    })),
  };
}
