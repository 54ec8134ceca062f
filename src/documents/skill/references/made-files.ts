import path from "node:path";
import { isMarkdown } from "../../../discovery/walk.js";
import { ENTRY_FILE } from "../../../fs/well-known-paths.js";
import { Document } from "../../../markdown/document.js";
import { spanAt } from "../../../markdown/prose.js";
import { matchesIn } from "../../../text/matches.js";
import type { Bundle } from "../bundle.js";
import { isPlacedFromDotfiles } from "../dotfiles.js";
import { isTemplate, type Page } from "../page.js";
import { SCRIPT } from "./folders.js";
import { isLinkExcused } from "./link-wording.js";
import { treatmentOf } from "./wording.js";

const MAX_PLACES_READ = 30;
const MAX_SCRIPTS_READ = 50;
const MAX_SIBLINGS_READ = 100;
const BUILD_OUTPUT = /^(?:dist|build|target|node_modules|\.venv)(?=\/)/;
const BUILD_COMMAND =
  /\b(?:(?:npm|pnpm|yarn|bun) (?:run build|build|install|ci)|(?:cargo|go) build|uv sync|-m venv)\b/;
const SETTINGS = /\.(?:env|json|ya?ml|toml|ini|conf)$/;
const BLANK_MARK = /\.(?:example|sample|template)(?=\.\w+$|$)/;
const WRITES = /write|save|dump|\bout(?:put)?(?:\b|_)|["'][wa]b?["']|\s>>?\s|\btee\b/i;

function isMadeOn({ document }: Pick<Page, "document">, name: RegExp): boolean {
  return matchesIn(document.text, name)
    .slice(0, MAX_PLACES_READ)
    .some(({ index, 0: text }) => {
      const link = spanAt(document.nodes.links, index);
      const code = spanAt(document.nodes.code, index);
      const outer = link ?? (code?.inline ? code : { start: index, end: index + text.length });
      const isOptional = treatmentOf(document, outer, link ? link.start : index) === "optional";
      return isOptional && (!link || isLinkExcused(document, link));
    });
}

const literal = (text: string): string =>
  text.replace(/[^\w/]/g, (each) => (each < "\x80" ? `\\${each}` : each));

/** Skills that work together share a workspace, where one of them makes the data that the others read. */
export function isMadeBeside({ bundle: { surroundings, name } }: Page, written: string): boolean {
  if (isMarkdown(written) || SCRIPT.test(written) || surroundings.above.length === 0) return false;
  return surroundings
    .list("..")
    .slice(0, MAX_SIBLINGS_READ)
    .some((sibling) => {
      const text =
        sibling.name === name ? undefined : surroundings.textOf(`../${sibling.name}/${ENTRY_FILE}`);
      return (
        text?.includes(written) &&
        isMadeOn({ document: new Document(text) }, new RegExp(literal(written), "g"))
      );
    });
}

/** A skill that is also a program may tell how it is built, and then none of the output is committed. */
function isBuilt({ has }: Bundle, pages: readonly Page[], file: string): boolean {
  const output = isMarkdown(file) ? undefined : BUILD_OUTPUT.exec(file)?.[0];
  return (
    output !== undefined && !has(output) && pages.some(({ document }) => BUILD_COMMAND.test(document.text))
  );
}

/** Each user makes their own settings from such a blank, as config.yaml from config.example.yaml. */
function hasBlankOf({ files }: Bundle, file: string): boolean {
  return SETTINGS.test(file) && files.some((each) => each !== file && each.replace(BLANK_MARK, "") === file);
}

/** A line that names one of the skill's templates, and then that name in another folder, says where its copy goes. */
function isPlaceOfCopy({ files }: Bundle, pages: readonly Page[], file: string): boolean {
  if (isTemplate(file)) return false;
  const originals = files.filter(
    (each) => isTemplate(each) && each.endsWith(`/${path.posix.basename(file)}`),
  );
  return originals.some((original) => {
    // A link's label is no original.
    const pair = new RegExp(`${literal(original)}[^\\]\\n]{1,40}(?<![\\w/-])${literal(file)}`);
    return pages.some(({ document }) => pair.test(document.text));
  });
}

/** Tells whether the skill, anywhere in its pages or scripts, makes a file or tests for it. Such a file need not be there. */
export function madeFiles(pages: readonly Page[]): (written: string) => boolean {
  const answers = new Map<string, boolean>();
  function isMade(file: string): boolean {
    const { base, dir } = path.posix.parse(file);
    // The bare name, or the whole path: docs/plan.md is not references/plan.md.
    const name = new RegExp(
      `(?:${dir ? `(?<![\\w-])${literal(dir)}/|(?<![\\w/-])` : "(?<![\\w-])"})${literal(base)}(?![\\w-])`,
      "g",
    );
    if (pages.some((page) => page.document.text.includes(base) && isMadeOn(page, name))) return true;
    const bundle = pages[0]?.bundle;
    if (
      bundle &&
      (isBuilt(bundle, pages, file) || hasBlankOf(bundle, file) || isPlacedFromDotfiles(bundle, file))
    )
      return true;
    if (bundle && dir && isPlaceOfCopy(bundle, pages, file)) return true;
    // A whole folder may be fetched later. One at the top, such as references/, is spoken of in too many ways to tell.
    if (dir.includes("/") && !dir.startsWith("..") && !bundle?.has(dir)) {
      const folder = new RegExp(`(?<![\\w/-])${literal(dir)}/(?![\\w-])`, "g");
      if (pages.some((page) => isMadeOn(page, folder))) return true;
    }
    const scripts = bundle?.files.filter((each) => SCRIPT.test(each) && !isMarkdown(each)) ?? [];
    return scripts.slice(0, MAX_SCRIPTS_READ).some((script) => {
      const text = bundle?.textOf(script) ?? "";
      return (
        text.includes(base) &&
        text
          .split("\n")
          .some((line) => line.includes(base) && WRITES.test(line.replace(file, "").replace(base, "")))
      );
    });
  }
  return (written) => {
    const file = path.posix.normalize(written);
    if (!answers.has(file)) answers.set(file, isMade(file));
    return answers.get(file) === true;
  };
}
