// The changes that a contract accepts beforehand: what each one names, and which doubts it covers.
import { splitEntry } from "../../documents/contract/accepted.js";
import { nearest, quoted } from "../../text/english.js";
import { type Doubt, someOf } from "./concerns.js";
import { textOnDisk } from "./contents.js";
import { hashesOnDisk, hasOneJob } from "./pins/pins.js";
import type { Accepted, Pin } from "./pins/schema.js";
import { isUsualKey } from "./pins/tools.js";
import { testBlocksIn } from "./tests/inventory.js";

export interface Unmatched {
  message: string;
  hint: string;
}

const isOfTest = ({ kind }: Doubt): boolean => kind.startsWith("test-");

/** pytest reads its keys from either table. */
const plainKey = (key: string): string => key.replace("pytest.ini_options", "pytest");

/** A key may be given by its last words, as `pythonpath` or `test`. */
function namesKey(name: string, key: string): boolean {
  return [key, plainKey(key)].some((each) => `.${each}`.endsWith(`.${plainKey(name)}`));
}

/** pytest puts a test's class before its name. */
function namesTest(name: string, test: string): boolean {
  return `::${name}`.endsWith(`::${test}`);
}

/** The tests of that name, with their subtests. */
function testsNamed(root: string, file: string, name: string | undefined): string[] {
  const { blocks } = testBlocksIn(file, textOnDisk(root, file) ?? "");
  const named = blocks.filter((block) => name === undefined || namesTest(name, block.name ?? ""));
  // With its class, a name stands for one test, however many classes have one of that name.
  const meant = name === undefined || named.some((block) => block.name === name) ? named : named.slice(0, 1);
  return blocks
    .filter((block) => meant.some(({ start, end }) => start <= block.start && block.end <= end))
    .flatMap((block) => block.name ?? []);
}

/** A typing error must not pass for a key that is yet to be added, so that is given in full unless it is a usual one. */
function newKeys(name: string, pins: readonly Pin[]): string[] {
  return pins.flatMap(({ part }) => {
    if (!part) return [];
    if (name === part || name.startsWith(`${part}.`)) return name;
    return isUsualKey(part, name) ? `${part}.${name}` : [];
  });
}

function whyUnmatched(entry: string, known: string[], pins: readonly Pin[]): Unmatched {
  const { path, name } = splitEntry(entry);
  const table = pins.find(
    ({ part, reader }) => part && !/^make/.test(reader) && !part.startsWith("scripts."),
  );
  const toAdd = table
    ? ` Give a key that is yet to be added in full, as ${path}::${table.part}.${name ?? "KEY"}.`
    : "";
  const guess = name && nearest(name, [...known, ...known.map((each) => each.replace(/.*\./, ""))]);
  const choices = guess
    ? `Did you mean ${quoted(guess, 200)}?`
    : known.length > 0
      ? `It has ${someOf(known)}.`
      : "";
  if (name === undefined && pins.length > 0)
    return {
      message: `${path} has other jobs too, so it cannot be accepted whole.`,
      hint: `Name the key or script, as ${path}::NAME. ${choices}${toAdd}`,
    };
  const remedy =
    `${choices}${guess ? "" : toAdd}`.trim() ||
    (pins.length > 0
      ? `Name ${path} alone, since it is pinned whole.`
      : "Give the file from the project's root, or delete the line.");
  return {
    message: `${quoted(entry, 200)} names no test, and nothing that stands behind a check.`,
    hint: `${remedy} A test or a script that is new needs no line here.`,
  };
}

/** What an entry names in the files as they are. `subjects` is all that is pinned, or would be if it were there. */
export function resolveAccepted(root: string, entry: string, subjects: readonly Pin[]): Accepted | Unmatched {
  const { path, name } = splitEntry(entry);
  const pins = subjects.filter((pin) => pin.path === path && pin.reader !== "bytes");
  const present = pins.filter((pin) => hashesOnDisk(root, pin).size > 0);
  const keys = [...new Set(present.flatMap((pin) => [...hashesOnDisk(root, pin).keys()]))].filter(Boolean);
  const tests = testsNamed(root, path, name);
  if (tests.length > 0) return { entry, tests, settings: [] };
  if (name === undefined && pins.some(hasOneJob))
    return { entry, tests, settings: [""], isNew: present.length === 0 || undefined };
  if (name !== undefined) {
    const settings = present.some(({ part }) => part === name)
      ? [name]
      : keys.filter((key) => namesKey(name, key));
    if (settings.length > 0) return { entry, tests, settings };
    const added = [...new Set(newKeys(name, pins))];
    if (added.length > 0) return { entry, tests, settings: added, isNew: true };
  }
  return whyUnmatched(entry, [...testsNamed(root, path, undefined), ...keys], pins);
}

/** Whether the contract accepts every change to what a pin holds. */
export function isAcceptedWhole({ path, part }: Pin, accepted: readonly Accepted[] = []): boolean {
  return accepted.some(
    ({ entry, settings }) =>
      splitEntry(entry).path === path && settings.some((each) => each === "" || each === part),
  );
}

/** Whether the change that an entry names has been made already. */
export function isMade(entry: string, doubts: readonly Doubt[]): boolean {
  const { path, name } = splitEntry(entry);
  return doubts.some(
    (doubt) =>
      doubt.path === path &&
      !doubt.isAccepted &&
      doubt.names?.some((each) => name === undefined || (isOfTest(doubt) ? namesTest : namesKey)(name, each)),
  );
}

export function markAccepted(doubts: readonly Doubt[], accepted: readonly Accepted[] = []): Doubt[] {
  const left = accepted.map(({ entry, tests, settings }) => ({
    path: splitEntry(entry).path,
    tests: [...tests],
    settings: settings.map(plainKey),
  }));
  return doubts.map((doubt) => {
    const { names = [] } = doubt;
    const isAccepted = left.some(({ path, tests, settings }) => {
      if (path !== doubt.path) return false;
      if (!isOfTest(doubt)) return names.some((name) => settings.includes(plainKey(name)));
      const place = tests.findIndex((test) => names.includes(test));
      return place >= 0 && tests.splice(place, 1).length > 0;
    });
    return { ...doubt, isAccepted };
  });
}
