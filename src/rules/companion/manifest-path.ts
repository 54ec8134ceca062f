import path from "node:path";
import { MANIFEST_FOLDER } from "../../documents/companion/kinds.js";
import { componentPaths, type DeclaredPath } from "../../documents/manifest/declared-paths.js";
import { memberOf, placeOf } from "../../documents/manifest/json.js";
import type { Manifest } from "../../documents/manifest/manifest.js";
import { defineRule, type Problem } from "../../engine/rule.js";
import { listed, quoted } from "../../text/english.js";
import { mergeAlike } from "./one-cause.js";
import { missingPluginFiles } from "./plugin-files.js";

function problemOf(
  { key, node, written, target }: DeclaredPath,
  { lookUp, has, misfits }: Manifest,
): Problem | undefined {
  if (misfits.some((misfit) => misfit.node === node)) return undefined;
  const problem = (cause: string, hint: string, identity = `${key} ${target}`): Problem => ({
    ...placeOf(node),
    message: `Claude Code loads nothing from ${quoted(written)} under "${key}": ${cause}.`,
    hint,
    identity,
  });
  if (written.includes("\\")) return problem("the path has a backslash", "Write it with /.", "backslash");
  if (!target)
    return problem("it leads out of the plugin", "Move it into the plugin's folder.", `${key} outside`);
  const found = lookUp(target);
  if (found.kind === "file" && key === "skills")
    return problem(
      "it is a file, and a skills entry must be a folder",
      `Write ${quoted(path.posix.dirname(written))}.`,
      "file",
    );
  if (found.kind === "file" && key === "source")
    return problem("it is a file, and a source must be a folder", "Write the path of the plugin's folder.");
  if (found.kind !== "missing") return undefined;
  if (found.spelling)
    return problem(
      `on disk it is spelt ${quoted(found.spelling)}`,
      "Use the same letter case, as Linux requires.",
    );
  if (has(`${MANIFEST_FOLDER}/${target}`))
    return problem(
      `it lies inside ${MANIFEST_FOLDER}`,
      `Move it up, beside ${MANIFEST_FOLDER}.`,
      MANIFEST_FOLDER,
    );
  if (written.includes("*")) return problem("a pattern is not expanded", "List each path.");
  return problem(
    "it does not exist",
    `Correct the path, which starts from the ${key === "source" ? "folder that holds .claude-plugin" : "plugin's folder"}, or remove it.`,
  );
}

function* pathProblems(manifest: Manifest): Iterable<Problem> {
  for (const plugin of manifest.plugins) {
    const node = manifest.isMarketplace ? memberOf(plugin.node, "source") : undefined;
    const source =
      node?.type === "string" &&
      problemOf({ key: "source", node, written: node.value, target: plugin.folder }, manifest);
    if (source) yield source;
    else yield* componentPaths(plugin).flatMap((each) => problemOf(each, manifest) ?? []);
  }
}

function* misplacedFolders({ plugins: [plugin], text, has }: Manifest): Iterable<Problem> {
  if (!plugin || text.includes(MANIFEST_FOLDER)) return;
  const names = ["skills", "commands", "agents"].filter(
    (name) => !memberOf(plugin.node, name) && has(`${MANIFEST_FOLDER}/${name}`) && !has(name),
  );
  if (names.length > 0)
    yield {
      severity: "warning",
      message: `Claude Code does not look for ${listed(names, "or")} inside ${MANIFEST_FOLDER}.`,
      hint: `Keep only the manifest there, and move the rest up, beside ${MANIFEST_FOLDER}.`,
      identity: MANIFEST_FOLDER,
    };
}

export const manifestPath = defineRule({
  id: "manifest-path",
  kind: "manifest",
  severity: "error",
  summary: "A path in a plugin.json or marketplace.json leads to nothing that Claude Code can load.",
  *check(manifest) {
    const { isMarketplace, plugins, text, lookUp } = manifest;
    yield* mergeAlike([...pathProblems(manifest), ...(isMarketplace ? [] : misplacedFolders(manifest))]);
    if (!isMarketplace && plugins.length > 0) yield* missingPluginFiles(text, lookUp);
  },
});
