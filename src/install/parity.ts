import { compareText, type Finding } from "../finding.js";
import { type Content, type Fingerprint, same } from "./fingerprint.js";
import type { LockEntries, LockedSkill } from "./lockfile.js";
import { isEntryFile } from "./names.js";
import { findingsFor } from "./parity-findings.js";

/** Stands for the hash of what could not be read. Under the path "", it means the whole copy. */
export const UNREADABLE = "unreadable";

export interface Copy {
  name: string;
  /** The skills folders that lead to it, such as ".claude/skills". The one that really holds it is first. */
  folders: readonly string[];
  /** By path within the skill. With bytes, a finding can name the line and a diff can be shown. */
  files: ReadonlyMap<string, Content>;
}

export interface ParityInput {
  copies: readonly Copy[];
  lock?: LockEntries;
  /** Only these skills are judged. */
  names?: readonly string[];
  /** The skills folders that the project has. By default, those of the copies. */
  folders?: readonly string[];
  /** An edit made alike in every copy is an error too. */
  frozen?: boolean;
  /** Turns a POSIX path from the project's root into one for a report. */
  show?(path: string): string;
}

/** One file in one copy, where it is not as it should be. */
export interface Difference {
  kind: "missing" | "extra" | "content" | "mode" | "unreadable" | "edited";
  file: string;
  folder: string;
  actual?: Content;
  /** The copy that it was held against. Absent if only the lock knows what it should be. */
  against?: { folder: string; content?: Content };
  locked?: Fingerprint;
  /** How the odd one out was told. With "none", either side may be the one that changed. */
  basis: "lock" | "majority" | "none";
}

export interface SkillParity {
  name: string;
  status: "in-step" | "edited" | "drifted";
  /** Where the lock says that it came from. */
  source?: string;
  /** The skills folders in which it is found. */
  folders: string[];
  differences: Difference[];
}

export interface Parity {
  skills: SkillParity[];
  findings: Finding[];
}

interface Version {
  folder: string;
  content?: Content;
}

function kindOf(actual: Content | undefined, expected: Fingerprint | undefined): Difference["kind"] {
  if (!actual) return "missing";
  if (!expected) return "extra";
  return actual.hash === expected.hash ? "mode" : "content";
}

/** The version that the others are held against: the lock's if a copy has it, else the commonest. */
function standardOf(
  versions: readonly Version[],
  lock: LockedSkill | undefined,
  file: string,
): { standard: Version; basis: Difference["basis"] } {
  const asLocked = lock && versions.find(({ content }) => same(content, lock.files.get(file)));
  if (asLocked && (asLocked.content || !isEntryFile(file))) return { standard: asLocked, basis: "lock" };
  const votes = ({ content }: Version): number =>
    versions.filter((each) => same(each.content, content)).length;
  const present = versions.filter(({ content }) => content);
  // A file that the skill cannot do without is missing where it is absent, however many copies lack it.
  const candidates = isEntryFile(file) || lock?.files.has(file) ? present : [...present, ...versions];
  const standard = candidates.reduce((best, each) => (votes(each) > votes(best) ? each : best));
  return { standard, basis: votes(standard) * 2 > versions.length ? "majority" : "none" };
}

function compareFile(file: string, copies: readonly Copy[], lock: LockedSkill | undefined): Difference[] {
  const locked = lock?.files.get(file);
  const all = copies.map(({ folders: [folder = ""], files }) => ({
    folder,
    content: files.get(file),
    absent: files.size === 0,
  }));
  const unreadable = all.filter(({ content }) => content?.hash === UNREADABLE);
  if (unreadable.length > 0)
    return unreadable.map(({ folder }) => ({ kind: "unreadable", file, folder, basis: "none" }));
  // A copy that is gone altogether has no say in what the others should hold.
  const versions = all.filter(({ absent }) => !absent);
  const missing = (each: readonly Version[]): Difference[] =>
    locked ? each.map(({ folder }) => ({ kind: "missing", file, folder, locked, basis: "lock" })) : [];
  const gone = missing(all.filter(({ absent }) => absent));

  const [first] = versions;
  if (!first) return gone;
  if (versions.every(({ content }) => same(content, first.content))) {
    if (!lock || same(first.content, locked)) return gone;
    if (!first.content && (versions.length === 1 || isEntryFile(file)))
      return [...gone, ...missing(versions)];
    return [
      ...gone,
      { kind: "edited", file, folder: first.folder, actual: first.content, locked, basis: "lock" },
    ];
  }
  const { standard, basis } = standardOf(versions, lock, file);
  const against = { folder: standard.folder, content: standard.content };
  const odd = versions.filter(({ content }) => !same(content, standard.content));
  return [
    ...gone,
    ...odd.map(({ folder, content }) => ({
      kind: kindOf(content, standard.content),
      file,
      folder,
      actual: content,
      against,
      locked,
      basis,
    })),
  ];
}

function compareSkill(name: string, found: readonly Copy[], entry: LockedSkill | undefined): SkillParity {
  const lock = entry && entry.files.size > 0 ? entry : undefined;
  const folders = found.flatMap((copy) => copy.folders);
  const absent = [...(lock?.copies.keys() ?? [])].filter((folder) => !folders.includes(folder));
  const copies = [...found, ...absent.map((folder) => ({ name, folders: [folder], files: new Map() }))];
  const sealed = copies.filter(({ files }) => files.has(""));
  const open = copies.filter((copy) => !sealed.includes(copy));
  const files = new Set([...(lock?.files.keys() ?? []), ...open.flatMap((copy) => [...copy.files.keys()])]);
  const differences = [
    ...compareFile("", sealed, undefined),
    ...[...files].sort(compareText).flatMap((file) => compareFile(file, open, lock)),
  ];
  const drifted = differences.some(({ kind }) => kind !== "edited");
  const status = drifted ? "drifted" : differences.length > 0 ? "edited" : "in-step";
  return { name, status, source: lock?.source, folders, differences };
}

/** Compares copies with each other and with the lock. Pure, so it can judge git's index as well as the disk. */
export function compareCopies(input: ParityInput): Parity {
  const byName = new Map<string, Copy[]>();
  for (const [name, { copies }] of input.lock?.skills ?? []) if (copies.size > 0) byName.set(name, []);
  const filled = input.copies.filter(({ files }) => files.size > 0);
  for (const { name, files } of filled)
    if ([...files.keys()].some((file) => file === "" || isEntryFile(file.slice(file.lastIndexOf("/") + 1))))
      byName.set(name, []);
  for (const copy of filled) byName.get(copy.name)?.push(copy);

  const skills = [...byName]
    .filter(([name]) => input.names?.includes(name) ?? true)
    .sort(([left], [right]) => compareText(left, right))
    .map(([name, copies]) => compareSkill(name, copies, input.lock?.skills.get(name)));
  return { skills, findings: findingsFor(skills, input) };
}
