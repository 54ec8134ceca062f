import { ENTRY_FILE } from "../../fs/well-known-paths.js";
import type { Document } from "../../markdown/document.js";
import type { Bundle } from "./bundle.js";

/** One Markdown file under audit. */
export interface Page {
  /** POSIX, from the skill's folder. */
  path: string;
  role: "entry" | "reference" | "template" | "shared";
  document: Document;
  bundle: Bundle;
}

// A template's blanks are meant, and its links lead from wherever the copy will be put.
const TEMPLATE =
  /(?:^|\/)(?:assets|templates?|examples?|samples?|fixtures?)\/|(?:template|\.tmpl|\.example)[^/]*$|(?:^|\/)(?:sample|fixture)(?:[-_][^/]*)?\.md$|模板/i;

/** Files that are about the skill, for its maintainers or its host, rather than read by the agent. */
const HOUSEKEEPING =
  /(?:^|\/)(?:\.|(?:licen[cs]e|notice|copying|readme|changelog|contributing|third[-_]party)[^/]*$|(?:evals?|tests?|__tests__|fixtures)\/)|^agents\/[^/]+\.ya?ml$/i;

/** The folders of the skills inside this one, each with its last slash. */
export function innerSkills({ files }: Bundle): string[] {
  return files
    .filter((file) => file.endsWith(`/${ENTRY_FILE}`))
    .map((file) => file.slice(0, -ENTRY_FILE.length));
}

export function isTemplate(file: string): boolean {
  return TEMPLATE.test(file);
}

export function isHousekeeping(file: string): boolean {
  return HOUSEKEEPING.test(file);
}
