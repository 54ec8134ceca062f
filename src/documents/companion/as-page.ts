import path from "node:path";
import { isMarkdown } from "../../discovery/walk.js";
import type { FileTree } from "../../fs/file-tree.js";
import { openBundle } from "../skill/bundle.js";
import { isHousekeeping, isTemplate, type Page } from "../skill/page.js";
import { openMarkdown } from "../skill/read-pages.js";
import type { AgentFile } from "./agent-file.js";

/** A subagent or a command as the only page of a skill. Its paths start from the folder that it lies in. */
export function asPage(
  tree: FileTree,
  root: string,
  file: string,
  { route, text, format, lookUp }: AgentFile,
): Page | undefined {
  if (!isMarkdown(file) || isHousekeeping(route) || isTemplate(route)) return undefined;
  const name = path.basename(file);
  const document = openMarkdown(name, text, []);
  if (!document) return undefined;
  const bundle = openBundle(tree, root, { folder: path.dirname(file), files: [name] }, [name, text]);
  const surroundings = { ...bundle.surroundings, isInHostFolder: !lookUp };
  const role = format.loadsAsSkill ? "entry" : "reference";
  return { path: name, role, document, bundle: { ...bundle, surroundings } };
}
