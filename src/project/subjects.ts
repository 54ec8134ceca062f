import path from "node:path";
import type { CannotRun } from "../cannot-run.js";
import { enclosingSkill, isCompanionAt } from "../discovery/discover.js";
import { isFlatSkill } from "../discovery/flat-skill.js";
import { entryPathOf } from "../discovery/walk.js";
import type { Finding } from "../finding.js";
import { DOCS_NAME, isEntryFile } from "../fs/names.js";
import { isInside } from "../fs/paths.js";
import type { SkillParity } from "../parity/judge.js";
import type { AuditRequest } from "./audit.js";
import { auditTerms, requestFor } from "./audit-request.js";
import type { Project } from "./project.js";

/** What one run of `check` judges. */
export interface Subjects {
  skills: AuditRequest & { failures: CannotRun[] };
  /** Asked for after the audit, whose reading leaves it the files' hashes. */
  parity(): readonly SkillParity[];
  goals: readonly string[];
  /** Only for a commit or a range. It is given the audit's findings, so as not to repeat them. */
  sideEffects?(known: readonly Finding[]): Promise<SideEffects>;
}

/** The faults that a change causes in what it does not touch, and how many skills and companions have one. */
export interface SideEffects {
  findings: Finding[];
  skills: number;
  companions: number;
}

/** As `requestFor`, but a file that has nothing to do with skills is no mistake: hook runners hand over any. */
export function requestUnder(project: Project, paths: readonly string[]): Subjects["skills"] {
  const { tree, root } = project;
  if (paths.length === 0) return requestFor(project, []);
  const wanted = paths.filter(
    (each) =>
      tree.kindOf(each) !== "file" ||
      isEntryFile(path.basename(each)) ||
      isCompanionAt(tree, each) ||
      (each.split(path.sep).includes(DOCS_NAME) && each.endsWith(".md")) ||
      isFlatSkill(tree, each) ||
      enclosingSkill(tree, path.dirname(each)),
  );
  if (wanted.length === 0) return { ...auditTerms(project), tree, sites: [], references: [], failures: [] };
  if (wanted.every((each) => each === root)) return requestFor(project, []);
  // A folder inside a skill stands for that skill, as a file does.
  const widened = wanted.map((each) => {
    const skill = tree.kindOf(each) === "folder" ? enclosingSkill(tree, each) : undefined;
    return skill && skill !== root ? skill : each;
  });
  return requestFor(project, widened);
}

/** Keeps what lies at or under `paths`, and the skills that hold one of them. With no path, everything. */
export function narrowed({ root }: Project, subjects: Subjects, paths: readonly string[]): Subjects {
  if (paths.length === 0) return subjects;
  const { skills, parity, goals } = subjects;
  const isWithin = (file: string): boolean => paths.some((each) => isInside(each, file));
  const overlaps = (folder: string): boolean =>
    isWithin(folder) || paths.some((each) => isInside(folder, each));
  const sites = new Set(
    skills.sites.filter((site) => overlaps(site.isFlat ? entryPathOf(site) : site.folder)),
  );
  const isCompared = ({ name, folders, original, differences }: SkillParity): boolean =>
    [...folders, ...differences.map(({ folder }) => folder)].some((folder) =>
      overlaps(path.join(root, folder, name)),
    ) ||
    (original !== undefined && overlaps(path.join(root, original.folder)));
  return {
    ...subjects,
    skills: {
      ...skills,
      sites: [...sites],
      neighbours: [...(skills.neighbours ?? []), ...skills.sites.filter((site) => !sites.has(site))],
      references: skills.references.filter(isWithin),
      companions: skills.companions?.filter(isWithin),
      deadLinks: skills.deadLinks?.filter(({ file }) => isWithin(file)),
      passedBy: skills.passedBy?.filter((each) => isWithin(each.path)),
    },
    parity: () => parity().filter(isCompared),
    goals: goals.filter((file) => overlaps(path.dirname(file))),
  };
}
