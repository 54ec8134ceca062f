import path from "node:path";
import { isMarkdown } from "../../discovery/walk.js";
import type { Bundle } from "./bundle.js";

// A SKILL.md at a repository's root lies among the project's own docs, which no agent reads for the skill.

const REFERENCES = /^references?\//;

export function isWholeRepository({ surroundings: { isRepositoryRoot, above, has } }: Bundle): boolean {
  // A repository that was copied into a skills folder keeps its .github.
  return isRepositoryRoot || has(".github") || (above.length === 0 && has(".gitignore"));
}

export function isInReferences(file: string): boolean {
  return REFERENCES.test(file);
}

/** The Markdown files that are the skill's: those in references/, and those that it names, directly or through others. */
export function ownPagesOf(bundle: Bundle, entry: string): Set<string> {
  const pages = bundle.files.filter(isMarkdown);
  const own = new Set([entry, ...pages.filter(isInReferences)]);
  // A set's loop also visits what is added on the way.
  for (const page of own) {
    const text = bundle.textOf(page) ?? "";
    const folder = `${path.posix.dirname(page)}/`;
    for (const other of pages)
      if (!own.has(other) && text.includes(other.startsWith(folder) ? other.slice(folder.length) : other))
        own.add(other);
  }
  return own;
}
