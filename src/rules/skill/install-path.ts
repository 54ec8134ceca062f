import { leadIn } from "../../documents/skill/context.js";
import { isInDotfiles } from "../../documents/skill/dotfiles.js";
import type { Page } from "../../documents/skill/page.js";
import type { Surroundings } from "../../documents/skill/surroundings.js";
import { defineRule, type Problem } from "../../engine/rule.js";
import { lineAround } from "../../markdown/prose.js";
import { matchesIn } from "../../text/matches.js";

const THROUGH_HOME =
  /(?<![\w/.])(~|\$HOME|\$\{HOME\}|%USERPROFILE%|\$env:USERPROFILE|(?:[A-Z]:)?[/\\](?:Users|home)[/\\][\w.-]+|\/root)"?([/\\][\w./\\@-]{1,300})/g;
const THROUGH_PLUGIN = /(\$\{?CLAUDE_PLUGIN_ROOT\}?)"?(\/[\w./-]{1,300})/g;
/** The command has another place to try, or tells how to install the skill. */
const IS_ONE_WAY =
  /\|\||:-|\b(?:git clone|ln -s|install(?:ed)?|test -[efx])\b|\[ -[efx] |2>\/dev\/null \| head\b/i;

const MAX_COMMAND_LENGTH = 240;

/** The skill's own file that a path ends in, after the name of the skill's folder. */
function ownFile({ bundle }: Page, rest: string): string | undefined {
  const [, ...inside] = rest.replaceAll("\\", "/").replace(/\.+$/, "").split(`/${bundle.name}/`);
  const file = inside.at(-1);
  return file && bundle.files.includes(file) && file !== "SKILL.md" ? file : undefined;
}

/** A page that gives a file's place for several hosts leaves the agent to pick its own. */
function hasOtherPlace({ document, bundle }: Page, file: string): boolean {
  const leads = document.text.split(`/skills/${bundle.name}/${file}`).slice(0, -1);
  const homes = leads.flatMap(
    (lead) => /(?:\.[\w-]+|\.config\/[\w-]+|\/mnt)$/.exec(lead.slice(-40))?.[0] ?? [],
  );
  return new Set(homes).size > 1;
}

/** Whether the project is made to be put in that folder of the home: it is dotfiles, or its README sends it there. */
function belongsAt(surroundings: Surroundings, rest: string): boolean {
  const root = surroundings.above.at(-1) ?? ".";
  if (isInDotfiles(surroundings)) return true;
  // A host finds such a skill where it lies, so most of its users never put it in their home.
  if (surroundings.isInHostFolder || surroundings.plugin()) return false;
  const home = /^\/\.[\w/-]+?(?=\/skills\/)/.exec(rest)?.[0];
  const named = (surroundings.textOf(`${root}/README.md`) ?? "").match(/(?<=~|HOME\}?)\/\.[\w/-]+/g) ?? [];
  const isThere = (each: string): boolean => `${each}/`.startsWith(`${home}/`);
  return named.some(isThere) && named.every((each) => isThere(each) || !each.includes("/skills"));
}

/** A code block may be given for one way of installing, which its introduction names. */
function isForOneInstall({ document }: Page, offset: number): boolean {
  return /\b(?:if|when) installed\b/i.test(leadIn(document, offset));
}

function* problemsOf(
  page: Page,
  pattern: RegExp,
  isWrong: (start: string, rest: string, file: string) => string | false,
): Iterable<Problem> {
  const { text } = page.document;
  for (const { index, 0: whole, 1: start = "", 2: rest = "" } of matchesIn(text, pattern)) {
    const file = ownFile(page, rest);
    const place = { start: index, end: index + whole.length };
    const { before } = lineAround(text, place);
    const [after] = text.slice(place.end, place.end + MAX_COMMAND_LENGTH).split(/(?<!\\)\n/, 1);
    const reason =
      file &&
      !IS_ONE_WAY.test(`${before} ${after}`) &&
      !isForOneInstall(page, index) &&
      !hasOtherPlace(page, file) &&
      isWrong(start, rest, file);
    if (!reason) continue;
    yield {
      file: page.path,
      offset: index,
      end: place.end,
      cause: reason,
      identity: `${start} ${file}`,
      message: `The skill reaches its own ${file} through ${start}, ${reason}.`,
      hint: `Write the path from the skill's folder: ${file}.`,
    };
  }
}

export const installPath = defineRule({
  id: "install-path",
  kind: "bundle",
  severity: "warning",
  summary: "The skill reaches its own files by a path that holds for only one way of installing it.",
  *check({ bundle: { surroundings, files, name }, pages }) {
    if (files.length < 2) return;
    for (const page of pages.filter(({ role }) => role !== "template")) {
      const { text } = page.document;
      if (!text.includes(`${name}/`) && !text.includes(`${name}\\`)) continue;
      yield* problemsOf(page, THROUGH_HOME, (start, rest, file) => {
        // A personal skill that really lies there is right to say so.
        const isHere =
          /^[~$%]/.test(start) &&
          (surroundings.isSameFile(`~${rest.replace(/\.+$/, "")}`, file) || belongsAt(surroundings, rest));
        return !isHere && "which fails for anyone who has not installed it in that home folder";
      });
      yield* problemsOf(page, THROUGH_PLUGIN, () => {
        const isAlone = surroundings.above.length > 0 && !surroundings.plugin();
        return isAlone && "which is set only for a skill in a plugin";
      });
    }
  },
});
