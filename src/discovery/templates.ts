import path from "node:path";
import { type FileTree, textOrEmpty } from "../fs/file-tree.js";
import { isEntryFile } from "../fs/names.js";

const AMONG_TEMPLATES = /template|scaffold|\{\{/i;
const IS_TEMPLATE = /^[_.]*(?:skills?[-_])?template(?:[-_]skill)?_*$/i;
const SLOT = /\{|<|\[|^__\w+__$/;
const STAND_IN = /^(?:(?:my|your)-(?:new-)?skill(?:-name)?|skill-name)$/;

/** The name in a file's frontmatter as it is written, even where that is no YAML. */
export function writtenName(tree: FileTree, file: string): string | undefined {
  const text = textOrEmpty(tree, file);
  const line = /^---[ \t]*\n(?:(?!---).*\n)*?name:(.*)/.exec(text)?.[1];
  return line?.trim().replace(/^["']|["']$/g, "");
}

/**
 * Whether a SKILL.md, by its POSIX path from the root, is a form that skills are made from. Its place must say so, and
 * its name must be yet to be filled in: a skill that is merely named "template" has that name.
 */
export function isSkillTemplate(tree: FileTree, root: string, file: string): boolean {
  if (!AMONG_TEMPLATES.test(file) || !isEntryFile(path.posix.basename(file))) return false;
  const folder = path.posix.dirname(file);
  const [above, own] = [path.posix.dirname(folder), path.posix.basename(folder)];
  const name = writtenName(tree, path.join(root, file));
  if (name === undefined) return above.split("/").some((each) => /^templates?$/i.test(each));
  if (IS_TEMPLATE.test(own)) return name !== own;
  const isUnnamed = SLOT.test(name) || (name === own && STAND_IN.test(name));
  return isUnnamed && (AMONG_TEMPLATES.test(above) || /^templates$|\{\{/.test(own));
}
