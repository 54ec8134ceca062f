import path from "node:path";
import {
  MANIFEST_FOLDER,
  MARKETPLACE_FILE,
  PLUGIN_FILE,
  SHELL_SCRIPT,
} from "../../documents/companion/kinds.js";
import { parentsOf } from "../../fs/names.js";
import { isUnder } from "../../fs/paths.js";
import { decodeText } from "../../fs/read.js";
import { rethrowBug, unlessUnusable } from "../../fs/system-error.js";
import { nodeAt } from "../../fs/tree.js";
import type { Staged } from "./staged.js";

/** The manifests that list one of the changed paths or a folder that holds one, or whose hooks may run one. Paths are POSIX, from the root. */
export async function manifestsListing(
  root: string,
  staged: Staged,
  changed: readonly string[],
): Promise<string[]> {
  const above = new Set(changed.flatMap((file) => [".", ...parentsOf(file)]));
  const manifests = [...above]
    .flatMap((folder) => [PLUGIN_FILE, MARKETPLACE_FILE].map((name) => path.posix.join(folder, name)))
    .filter((file) => nodeAt(staged.top, file.split("/")));
  if (manifests.length === 0) return [];

  const [{ componentPaths, declaredPlugins }, { MAX_MANIFEST_BYTES, parseJson }] = await Promise.all([
    import("../../documents/manifest/declared-paths.js"),
    import("../../documents/manifest/json.js"),
    staged.prefetch((file) => manifests.includes(file)).catch(rethrowBug),
  ]);
  return manifests.filter((file) => {
    const bytes = unlessUnusable(() => staged.tree.read(path.join(root, file), MAX_MANIFEST_BYTES));
    const json = bytes && parseJson(decodeText(bytes));
    if (!json || "error" in json) return false;
    const plugin = path.posix.join(file, "../..");
    const mayRun = (each: string): boolean =>
      isUnder(plugin, each) && !each.split("/").includes("skills") && SHELL_SCRIPT.test(each);
    if (file.endsWith(PLUGIN_FILE) && changed.some(mayRun)) return true;
    const targets = declaredPlugins(json, file.endsWith(MARKETPLACE_FILE)).flatMap((declared) => [
      declared.folder,
      ...componentPaths(declared).map(({ target }) => target),
    ]);
    // The manifest's own folder holds every file, and most of them have nothing to do with it.
    return [MANIFEST_FOLDER, ...targets].some((target) => {
      const listed = target && target !== "." && path.posix.join(plugin, target);
      return listed && changed.some((each) => isUnder(listed, each) || isUnder(each, listed));
    });
  });
}
