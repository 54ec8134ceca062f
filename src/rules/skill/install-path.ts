import { inertSpans, languageByName } from "../../documents/capabilities/script-text.js";
import type { Bundle } from "../../documents/skill/bundle.js";
import { EXAMPLE, leadIn, sentenceAround } from "../../documents/skill/context.js";
import { isInDotfiles } from "../../documents/skill/dotfiles.js";
import { isHousekeeping, isTemplate, type Page } from "../../documents/skill/page.js";
import { installers } from "../../documents/skill/references/own-installer.js";
import { pathsFromPlugin } from "../../documents/skill/references/plugin-paths.js";
import type { Surroundings } from "../../documents/skill/surroundings.js";
import { defineRule, type Problem } from "../../engine/rule.js";
import { hostsAtHomeIn } from "../../hosts/home-layout.js";
import type { Span } from "../../markdown/nodes.js";
import { lineAround, spanAt } from "../../markdown/prose.js";
import { once, oncePer } from "../../once.js";
import { matchesIn } from "../../text/matches.js";

const THROUGH_HOME =
  /(?<![\w/.])(~|\$HOME|\$\{HOME\}|%USERPROFILE%|\$env:USERPROFILE|(?:[A-Z]:)?[/\\](?:Users|home)[/\\][\w.-]+|\/root)"?([/\\][\w./\\@-]{1,300})/g;
const THROUGH_PLUGIN = /(\$\{?CLAUDE_PLUGIN_ROOT\}?)"?(\/[\w./-]{1,300})/g;
/** The command has another place to try, or tells how to install the skill. */
const IS_ONE_WAY =
  /\|\||:-|\b(?:git clone|ln -s|install(?:ed)?|test -[efx]|Test-Path)\b|\[ -[efx] |2>\/dev\/null \| head\b/i;
/** The path is what the sentence warns against. */
const FORBIDDEN =
  /\b(?:never|do not|don['’]t|avoid|instead of|rather than)\b(?! forget| skip)(?: +[\w-]+){0,4}[ `"*]*$/i;
/** A script that also works out where it lies, or that tests places, has another to try. */
const TRIES_OTHERS =
  /BASH_SOURCE|\bdirname\b|__file__|__dirname|import\.meta|\bfor \w+ in\b[^;]{0,400}\/skills\/|\[ (?:! )?-[dx] /;
/** In an example, such a home stands for the reader's own. */
const ANYONES_HOME = /[/\\](?:x+|user(?:name)?|you|me)$/i;
const ENTERED = /(?:\b(?:cd|pushd) +|\w=)"?$/;

const ONLY_IN_PLUGIN = "which is set only for a skill in a plugin";
const MAX_COMMAND_LENGTH = 240;

/** A page or a script of the skill. */
interface Source {
  path: string;
  text: string;
  /** Whether what stands around a path shows that the skill does not depend on it. */
  isExcused(place: Span, start: string): boolean;
}

/** What a path holds after the name of the skill's folder. "" is that folder itself. */
function pathInSkill({ name }: Bundle, rest: string): string | undefined {
  const [, ...inside] = `${rest.replaceAll("\\", "/").replace(/[./]+$/, "")}/`.split(`/${name}/`);
  return inside.at(-1)?.slice(0, -1);
}

/** The skill's own file that a path ends in, or that is named just after a path to its folder. */
function ownFile({ files }: Bundle, own: string, before: string, next: string): string | undefined {
  if (files.includes(own)) return own === "SKILL.md" ? undefined : own;
  // The skill's folder is often named only to say where it lies.
  if (own === "" && !ENTERED.test(before)) return undefined;
  const folder = own && `${own}/`;
  const named = new Set(next.replace(/\$\{?\w+\}?"?\/|\.\//g, " ").match(/[\w./-]*\w/g));
  return files.find(
    (file) => file !== "SKILL.md" && file.startsWith(folder) && named.has(file.slice(folder.length)),
  );
}

/** A page that gives a file's place for several hosts leaves the agent to pick its own. */
function hasOtherPlace(text: string, { name }: Bundle, own: string): boolean {
  const leads = text.split(`/skills/${name}${own && `/${own}`}`).slice(0, -1);
  const homes = leads.flatMap(
    (lead) => /(?:\.[\w-]+|\.config\/[\w-]+|\/mnt)$/.exec(lead.slice(-40))?.[0] ?? [],
  );
  return new Set(homes).size > 1;
}

/** To mount a folder in a container, as in "~/.claude:/root/.claude", puts nothing there. */
function homePathsIn(text: string): string[] {
  return text.match(/(?<=~|HOME[)}]?"?)\/\.[\w/-]*[\w-](?![\w/-]*:\/)/g) ?? [];
}

/** Whether the project is made to be put in that folder of the home: it is dotfiles, or its installer or README sends it there. */
function belongsAt(surroundings: Surroundings, home: string | undefined): boolean {
  const root = surroundings.above.at(-1) ?? ".";
  if (isInDotfiles(surroundings)) return true;
  // A host finds such a skill where it lies, so most of its users never put it in their home.
  if (surroundings.isInHostFolder || surroundings.plugin()) return false;
  if (hostsAtHomeIn((name) => surroundings.has(`${root}/${name}`)).some(({ id }) => home === `/.${id}`))
    return true;
  // An installer may put other files in that folder, and leave the skills elsewhere.
  const takesSkills = (each: string): boolean => each === home || each.startsWith(`${home}/skills`);
  if (installers(surroundings).flatMap(homePathsIn).some(takesSkills)) return true;
  const named = homePathsIn(surroundings.textOf(`${root}/README.md`) ?? "");
  const isThere = (each: string): boolean => `${each}/`.startsWith(`${home}/`);
  return named.some(isThere) && named.every((each) => isThere(each) || !each.includes("/skills"));
}

function pageSource({ path, document }: Page): Source {
  return {
    path,
    text: document.text,
    // A code block may be given for one way of installing, which its introduction names.
    isExcused(place, start) {
      const lead = leadIn(document, place.start);
      const { before } = sentenceAround(document, place);
      const isSample = ANYONES_HOME.test(start) && EXAMPLE.test(`${lead} ${before}`);
      return isSample || /\b(?:if|when) installed\b/i.test(lead) || FORBIDDEN.test(before);
    },
  };
}

function scriptSource(bundle: Bundle, path: string): Source | undefined {
  const language = languageByName(path);
  // An installer is right to name the place that it installs to.
  if (!language || isTemplate(path) || isHousekeeping(path) || /install|setup/i.test(path)) return undefined;
  const text = bundle.textOf(path) ?? "";
  const unused = once(() =>
    TRIES_OTHERS.test(text) ? [{ start: 0, end: text.length }] : inertSpans(text, language),
  );
  return {
    path,
    text,
    isExcused(place, start) {
      // Only a shell expands "~" and variables by itself, so elsewhere they are most often part of a message.
      if (language !== "shell" && /^[~$%]/.test(start)) return true;
      return spanAt(unused(), place.start) !== undefined;
    },
  };
}

function reachedThrough(start: string, file: string, reason: string): Problem {
  return {
    cause: reason,
    identity: `${start} ${file}`,
    message: `The skill reaches its own ${file} through ${start}, ${reason}.`,
    hint: `Write the path from the skill's folder: ${file}.`,
  };
}

function* problemsOf(
  bundle: Bundle,
  { path, text, isExcused }: Source,
  pattern: RegExp,
  isWrong: (start: string, rest: string, own: string) => string | false,
): Iterable<Problem> {
  for (const { index, 0: whole, 1: start = "", 2: rest = "" } of matchesIn(text, pattern)) {
    const own = pathInSkill(bundle, rest);
    if (own === undefined) continue;
    const place = { start: index, end: index + whole.length };
    const { before } = lineAround(text, place);
    const next = text.slice(place.end, place.end + MAX_COMMAND_LENGTH);
    const [after] = next.split(/(?<!\\)\n/, 1);
    const file = ownFile(bundle, own, before, next.split(/\n\s*(?:```|~~~)/, 1)[0] ?? "");
    const reason =
      file &&
      !IS_ONE_WAY.test(`${before} ${after}`) &&
      !isExcused(place, start) &&
      !hasOtherPlace(text, bundle, own) &&
      isWrong(start, rest, own);
    if (!reason) continue;
    yield { file: path, offset: index, end: place.end, ...reachedThrough(start, file, reason) };
  }
}

/** The variable may also be taken for the skill's own folder, with no name of the skill after it. */
function* takenForOwnFolder(page: Page): Iterable<Problem> {
  const { files, surroundings } = page.bundle;
  for (const { wholeStart: offset, end, written } of pathsFromPlugin(page))
    if (files.includes(written) && surroundings.isInHostFolder && !surroundings.plugin())
      yield { offset, end, ...reachedThrough("CLAUDE_PLUGIN_ROOT", written, ONLY_IN_PLUGIN) };
}

export const installPath = defineRule({
  id: "install-path",
  kind: "bundle",
  severity: "warning",
  summary: "The skill reaches its own files by a path that holds for only one way of installing it.",
  *check({ bundle, pages }) {
    const { surroundings, files, name } = bundle;
    if (files.length < 2) return;
    for (const page of pages) yield* takenForOwnFolder(page);
    const sources = [
      ...pages.filter(({ role }) => role !== "template").map(pageSource),
      ...files.flatMap((file) => scriptSource(bundle, file) ?? []),
    ];
    const isMadeFor = oncePer((home: string | undefined) => belongsAt(surroundings, home));
    for (const source of sources) {
      if (!source.text.includes(`/${name}`) && !source.text.includes(`\\${name}`)) continue;
      yield* problemsOf(bundle, source, THROUGH_HOME, (start, rest, own) => {
        // A personal skill that really lies there is right to say so.
        const isHere =
          /^[~$%]/.test(start) &&
          (surroundings.isSameFile(`~${rest.replace(/\.+$/, "")}`, own || ".") ||
            isMadeFor(/^\/\.[\w/-]+?(?=\/skills\/)/.exec(rest)?.[0]));
        return !isHere && "which fails for anyone who has not installed it in that home folder";
      });
      yield* problemsOf(bundle, source, THROUGH_PLUGIN, () => {
        const isAlone = surroundings.above.length > 0 && !surroundings.plugin();
        return isAlone && ONLY_IN_PLUGIN;
      });
    }
  },
});
