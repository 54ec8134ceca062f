import path from "node:path";
import { isFixture } from "../discovery/fixtures.js";
import { writtenName } from "../discovery/templates.js";
import { isTemplate } from "../documents/skill/page.js";
import { surroundingsOf } from "../documents/skill/surroundings.js";
import type { FileTree } from "../fs/file-tree.js";
import { relativePath } from "../fs/paths.js";
import { ENTRY_FILE } from "../fs/well-known-paths.js";

const NAMED_AS_FORM = /template|skeleton|scaffold/i;
const SET_APART = /(?:^|-)_/;
/** Such as .claude.bak, .claude.backup.20260101 or skills-removed. */
const KEPT_ASIDE = /^(?:\.\w+|skills)[._-](?:backup|bak|old|removed|archived?|disabled)(?:[._-][\d._-]+)?$/i;
const IN_ARCHIVE = /^_?archived?\/skills\//;
const SLOT = /\{.*\}|<.*>/;

/** `steps` are the names that lead to a skill's folder. Its own says nothing. */
function isAmongForms(steps: readonly string[]): boolean {
  return isTemplate([...steps.slice(0, -1), ENTRY_FILE].join("/"));
}

/**
 * Whether a skill that is read was not meant to load: it is a backup, test data of the skill around it, or a form that
 * skills are made from. Its place must say so, since a slot alone may have been left in by mistake.
 */
export function isSampleSkill(tree: FileTree, root: string, folder: string): boolean {
  const own = path.basename(folder);
  const isForm = NAMED_AS_FORM.test(own);
  const steps = relativePath(root, folder).split(path.sep);
  const isAside =
    steps.slice(0, -1).some((step) => KEPT_ASIDE.test(step)) || IN_ARCHIVE.test(steps.join("/"));
  if (!isForm && !isAside && !isFixture(steps) && !isAmongForms(steps)) return false;
  const { outerSkill, isInHostFolder } = surroundingsOf(tree, root, folder);
  if (isAside && !isInHostFolder) return true;
  const outer = outerSkill();
  const fromOuter = outer ? steps.slice(-outer.split("/").length) : [];
  // Test data outside the hosts' folders is read only if it was asked for.
  if (isInHostFolder && isFixture(fromOuter)) return true;
  if (isAmongForms(fromOuter)) return true;
  if (!isForm || !(outer || SET_APART.test(own))) return false;
  return SLOT.test(writtenName(tree, path.join(folder, ENTRY_FILE)) ?? "");
}
