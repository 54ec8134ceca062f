import { ALL_HOSTS } from "../../hosts/hosts.js";

/** One copy's text of a file. */
export interface HostText {
  text: string;
  /** The skills folders that lead to the copy. */
  folders: readonly string[];
}

const VARIABLE = String.raw`"\$\{?\w+\}?"(?=[\\/])|\$\{[^{}\n]*\}|\$(?:env:)?\w+|%\w+%|\{\{?\s?\w+\s?\}?\}|<[\w-]+>(?=[\\/])|\$\(git rev-parse --show-toplevel\)`;
/** A path, or any other word. It does not end in the full stop of its sentence. */
const WORD = new RegExp(String.raw`((?:${VARIABLE}|[\w~/\\-]|\.+(?=[\w/\\]))+)`);
/** What a path starts from: here, the home folder or the project's root. */
const ANCHOR = new RegExp(String.raw`^(?:(?:\.\.?|~|${VARIABLE})/)+`);
/** Only before a bare program's name does "./" change what is meant. */
const NEEDLESS_DOT = /^\.\/(?=.*\/|.*\.md$)/;
const SKILL_VARIABLE = /^"?[$%{<][^/]*(?:skill[_-]?(?:dir|root|path|folder)|baseDir)[^/]*(?=\/|$)/i;

interface OwnNames {
  /** Such as ".claude" and ".config/opencode". */
  folders: string[];
  /** The variables that stand for one of those. */
  variable: RegExp;
  instructions: string[];
  settings: string[];
}

/** The names by which the hosts that a copy is for know their own files. */
function ownNamesOf(folders: readonly string[]): OwnNames {
  const hosts = ALL_HOSTS.filter(({ id, skillsFolder, readsFolders }) =>
    folders.some(
      (each) => each === skillsFolder || (readsFolders.includes(each) && each.startsWith(`.${id}`)),
    ),
  );
  const above = (folder: string): string => folder.replace(/\/skills?$/, "");
  return {
    folders: [
      ...folders.map(above),
      ...hosts.flatMap(({ id, skillsFolder, userSkillsFolder }) => [
        above(skillsFolder),
        above(userSkillsFolder),
        `.${id}`,
        `.config/${id}`,
      ]),
    ].sort((left, right) => right.length - left.length),
    variable: new RegExp(
      String.raw`^"?(?:\$\{?(?:env:)?|%)(?:${hosts.map(({ id }) => id).join("|")})_(?:\w+_)?(?:HOME|CONFIG_DIR|PLUGIN_ROOT)(?::-[^{}]*)?[}%]?"?(?=/|$)`,
      "i",
    ),
    instructions: hosts.flatMap(({ id, instructionsFile = [] }) =>
      [instructionsFile, id === "claude" ? [] : ["AGENTS.md", `.github/${id}-instructions.md`]].flat(),
    ),
    settings: hosts.flatMap(({ looseSettings = [] }) => looseSettings),
  };
}

/** From a host's own folder, in the same words for every host. */
function withinHost(rest: string, name: string): string {
  const inSkill = [`/skills/${name}`, `/skill/${name}`].find((each) => `${rest}/`.startsWith(`${each}/`));
  if (inSkill) return `<skill>${rest.slice(inSkill.length)}`;
  return `<host>${rest}`
    .replace(/^<host>\/(?:config\.toml|(?:settings|hooks|mcp|mcp-config|opencode)\.jsonc?)$/, "<settings>")
    .replace(/^<host>\/prompts(?=\/|$)/, "<host>/commands")
    .replace(/^<host>\/instructions(?=\/|$)/, "<host>/rules")
    .replace(/^<host>\/(skill|agent|command|rule)s?(?=\/|$)/, "<$1>")
    .replace(/^(<(?:agent|command|rule)>.*?)(?:(?:\.(?:agent|prompt|instructions))?\.mdc?|\.toml)$/, "$1")
    .replace(/^<skill>/, "<skills>");
}

/** What a word names, if it is a path to one of the host's own files. */
function meaningOf(word: string, name: string, own: OwnNames): string | undefined {
  const path = word.replace(/\\+/g, "/").replace(/\/$/, "");
  if (SKILL_VARIABLE.test(path)) return path.replace(SKILL_VARIABLE, "<skill>");
  const rest = path.replace(ANCHOR, "");
  if (own.instructions.some((file) => [file, ...own.folders.map((each) => `${each}/${file}`)].includes(rest)))
    return "<instructions>";
  if (own.settings.includes(rest)) return "<settings>";
  if (own.variable.test(path)) return withinHost(path.replace(own.variable, ""), name);
  for (const folder of own.folders) {
    const at = `/${rest.toLowerCase()}/`.indexOf(`/${folder}/`);
    if (at >= 0) return rest.slice(0, at) + withinHost(rest.slice(at + folder.length), name);
  }
  // A package of the project may have instructions of its own.
  const ofPackage = own.instructions.find((file) => rest.endsWith(`/${file}`));
  return ofPackage && `${rest.slice(0, -ofPackage.length)}<instructions>`;
}

/**
 * The first line, from 1, on which two copies of a file say different things. A path to one host's own file says the
 * same as the path to that file of the other host.
 */
export function firstRealDifference(name: string, left: HostText, right: HostText): number | undefined {
  const [ours, theirs] = [ownNamesOf(left.folders), ownNamesOf(right.folders)];
  // A path with no folder of a host in it may start from the skill's folder, or from the host's.
  const readingsOf = (word: string): string[] => {
    const rest = word.replace(/^\.\//, "");
    return [`<skill>/${rest}`, ...(rest.includes("/") ? [withinHost(`/${rest}`, name)] : [])];
  };
  const isSameWord = (one: string, other: string): boolean => {
    if (one.replace(NEEDLESS_DOT, "") === other.replace(NEEDLESS_DOT, "")) return true;
    const [first, second] = [meaningOf(one, name, ours), meaningOf(other, name, theirs)];
    if (first === undefined) return second !== undefined && readingsOf(one).includes(second);
    return second === undefined ? readingsOf(other).includes(first) : first === second;
  };
  const isSameLine = (one: string, other: string | undefined): boolean => {
    if (one === other || other === undefined) return one === other;
    const [words, others] = [one.split(WORD), other.split(WORD)];
    return words.length === others.length && words.every((word, at) => isSameWord(word, others[at] ?? ""));
  };
  const [lines, otherLines] = [left.text.split("\n"), right.text.split("\n")];
  const index = lines.findIndex((line, at) => !isSameLine(line, otherLines[at]));
  if (index >= 0) return index + 1;
  return lines.length === otherLines.length ? undefined : lines.length;
}
