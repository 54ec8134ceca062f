import { isUtf8 } from "node:buffer";
import type { FileTree } from "../../fs/file-tree.js";
import { joinPath } from "../../fs/paths.js";
import { decodeText, isText, MAX_TEXT_BYTES } from "../../fs/read.js";
import { expectedFailure } from "../../fs/system-error.js";
import { MAX_SKILL_FILES } from "../../fs/well-known-paths.js";
import { Document } from "../../markdown/document.js";
import { grouped } from "../../text/english.js";
import { decodeUtf16 } from "../../text/utf16.js";
import { type Bundle, draftBundle, MAX_SKILL_TEXT, openBundle } from "./bundle.js";
import { deadLink } from "./dead-link.js";
import { readEntry, type SkillEntry } from "./entry.js";
import type { Gap } from "./gap.js";
import { isTemplate, type Page } from "./page.js";
import { openMarkdown, readReferences } from "./read-pages.js";
import { PAST_SKILL_LIMIT } from "./search-text.js";
import type { Skill } from "./skill.js";

/** Hosts load a SKILL.md that is too long for the body's rules, so its frontmatter is still read. */
const MAX_ENTRY_BYTES = 16 * 1024 * 1024;
const TRIM_IT = "Keep only what the agent uses in the skill's folder.";

/** A skill or a shared reference, with everything that its rules may ask for. */
export interface SkillDocument {
  /** SKILL.md, or the shared reference. It is empty if it could not be read. */
  main: Page;
  /** The text of `main`, even where it cannot be read as Markdown. */
  text: string;
  /** Only for a skill. */
  entry?: SkillEntry;
  bundle: Bundle;
  /** Those that could be read as Markdown. Without `main` there are none. */
  pages: readonly Page[];
  /** Ask last, since files are read as the rules need them. */
  gaps(): Gap[];
  /** The same skill with its main file in UTF-8, if that file is in UTF-16. */
  resaved(): SkillDocument | undefined;
}

export interface SkillLocation {
  /** The project's. */
  root: string;
  folder: string;
  /** The name of SKILL.md, or of the shared reference. */
  file: string;
  files: string[];
  isSkill: boolean;
}

function openMain(
  file: string,
  bytes: Uint8Array,
  text: string,
  gaps: Gap[],
  entry?: SkillEntry,
): Document | undefined {
  if (bytes.length > MAX_TEXT_BYTES) {
    const message = `The file is past the limit of ${MAX_TEXT_BYTES / 1024} KB, so its body was not checked.`;
    gaps.push({ file, message, hint: "Move most of it into reference files." });
  } else if (entry ? !bytes.includes(0) : isText(bytes)) {
    return openMarkdown(file, text, gaps, entry?.frontmatter.bodyOffset);
  } else if (entry?.frontmatter.bodyOffset && isUtf8(bytes)) {
    // The hosts load a body with a NUL in it. Markdown reads that as U+FFFD, which keeps every offset.
    return openMarkdown(file, text.replaceAll("\0", "\ufffd"), gaps, entry.frontmatter.bodyOffset);
  } else if (!entry?.frontmatter.faults.some(({ hosts }) => Object.keys(hosts).length > 0)) {
    gaps.push({ file, message: "The file is not UTF-8 text.", hint: "Save it as UTF-8." });
  }
  return undefined;
}

function gapsOfBundle(bundle: Bundle, main: string, known: readonly Gap[]): Gap[] {
  // One finding is enough for a file that could be neither checked nor searched.
  const reported = new Set(known.map(({ file }) => file));
  const gaps = [...bundle.unsearched]
    .filter(([file]) => !reported.has(file))
    .map(([file, reason]) => ({
      file,
      message: `${file} could not be searched in full for credentials. ${reason}`,
      hint: 'Save it as UTF-8 text within the limits, or check it yourself and add it to "ignore" in the config.',
      cause: reason === PAST_SKILL_LIMIT ? reason : undefined,
      isMinor: true,
    }));
  if (!bundle.isCutShort()) return gaps;
  const message = `The skill is past the limit of ${MAX_SKILL_TEXT / 1024 / 1024} MB of text, so some of its files were not checked.`;
  return [...gaps, { file: main, message, hint: TRIM_IT, isMinor: true }];
}

function assemble(
  file: string,
  bytes: Uint8Array,
  text: string,
  isSkill: boolean,
  bundle: Bundle,
): SkillDocument {
  const gaps: Gap[] = [];
  const entry = isSkill ? readEntry(bytes, bundle.name, text) : undefined;
  const document = openMain(file, bytes, text, gaps, entry);
  const role = isSkill ? "entry" : isTemplate(file) ? "template" : "shared";
  const main: Page = { path: file, role, document: document ?? new Document(""), bundle };
  const pages = document ? [main, ...(isSkill ? readReferences(main, gaps) : [])] : [];
  function resaved(): SkillDocument | undefined {
    const decoded = decodeUtf16(bytes);
    if (decoded === undefined) return undefined;
    const utf8 = Buffer.from(decoded);
    return assemble(file, utf8, decodeText(utf8), isSkill, bundle);
  }
  return {
    main,
    text,
    entry,
    bundle,
    pages,
    resaved,
    gaps: () => [...gaps, ...gapsOfBundle(bundle, file, gaps)],
  };
}

/** A text that is judged alone. */
export function readDraft(file: string, bytes: Uint8Array, isSkill: boolean): SkillDocument {
  const text = decodeText(bytes);
  return assemble(file, bytes, text, isSkill, draftBundle(file, text));
}

export function readSkill(
  tree: FileTree,
  { root, folder, file, files, isSkill }: SkillLocation,
): SkillDocument {
  let bytes: Buffer;
  try {
    bytes = tree.read(joinPath(folder, file), MAX_ENTRY_BYTES);
  } catch (error) {
    const { message, nextStep: hint } = expectedFailure(error, tree.environment);
    const gap = deadLink(tree, { root, folder, file }) ?? { file, message, hint };
    return { ...readDraft(file, new Uint8Array(), false), pages: [], gaps: () => [gap] };
  }
  const text = decodeText(bytes);
  const isCrowded = files.length > MAX_SKILL_FILES;
  const bundle = openBundle(tree, root, { folder, files: isCrowded ? [file] : files }, [file, text]);
  const skill = assemble(file, bytes, text, isSkill, bundle);
  if (!isCrowded) return skill;
  const message = `The skill is past the limit of ${grouped(MAX_SKILL_FILES)} files, so only ${file} was checked.`;
  return { ...skill, gaps: () => [...skill.gaps(), { file, message, hint: TRIM_IT, isMinor: true }] };
}

/** The part of a skill that is promised to users' rules. */
export function publicSkill({ text, frontmatter, folderName }: SkillEntry, { files, textOf }: Bundle): Skill {
  const { bodyOffset, name, description, fields } = frontmatter;
  const textOfOwn = (file: string): string | undefined => (files.includes(file) ? textOf(file) : undefined);
  return { text, bodyOffset, name, description, fields, folderName, files, textOf: textOfOwn };
}
