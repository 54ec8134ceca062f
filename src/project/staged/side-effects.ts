import { entryPathOf } from "../../discovery/walk.js";
import { allFindings } from "../../engine/report.js";
import type { Finding } from "../../finding.js";
import { audit } from "../audit.js";
import { auditTerms } from "../audit-request.js";
import type { Project } from "../project.js";
import { narrowed, type SideEffects } from "../subjects.js";
import type { StagedChanges } from "./changes.js";
import type { StagedScope } from "./scope.js";
import { skillsAt } from "./staged-skills.js";

const NONE: SideEffects = { findings: [], skills: 0, companions: 0 };

/** The files are unchanged, so a place is surer than a key: one finding may stand for an old fault and a new one. */
function placesOf(finding: Finding): string[] {
  return [finding, ...(finding.related ?? [])].map(({ path, line, column }) =>
    [finding.rule, finding.severity, path, line, column].join("\0"),
  );
}

function isFault({ severity, baselined }: Finding): boolean {
  return severity !== "info" && !baselined;
}

/**
 * Audits what a commit exposes, with the commit and without it, and keeps the faults that are new. What is `judged`
 * in any case is left out, as are the `known` findings.
 */
export async function sideEffectsOf(
  project: Project,
  { root, tree, exposed, earlierTree }: StagedChanges,
  { namesakes, ...judged }: Pick<StagedScope, "sites" | "references" | "namesakes">,
  paths: readonly string[],
  known: readonly Finding[],
): Promise<SideEffects> {
  if (exposed.paths.length === 0 && !namesakes?.untouched.length) return NONE;
  const found = skillsAt(root, tree, exposed);
  const taken = new Set([...judged.sites.map(entryPathOf), ...judged.references]);
  const sites = new Map(
    [...found.sites, ...(namesakes?.untouched ?? [])].map((site) => [entryPathOf(site), site]),
  );
  const untouched = {
    ...auditTerms(project),
    tree,
    sites: [...sites].flatMap(([file, site]) => (taken.has(file) ? [] : site)),
    neighbours: namesakes?.touched,
    references: found.references.filter((file) => !taken.has(file)),
    companions: found.companions,
    failures: [],
    onlyFindings: true,
  };
  const request = narrowed(project, { skills: untouched, parity: () => [], goals: [] }, paths).skills;
  const now = await audit(request);
  if (!allFindings(now).some(isFault)) return NONE;

  const before = await audit({ ...request, tree: await earlierTree() });
  const old = new Set([...allFindings(before), ...known].flatMap(placesOf));
  const isNew = (finding: Finding): boolean =>
    isFault(finding) && placesOf(finding).some((place) => !old.has(place));
  return {
    findings: allFindings(now).filter(isNew),
    skills: now.skills.filter(({ findings }) => findings.some(isNew)).length,
    companions: new Set(now.findings.filter(isNew).map(({ path }) => path)).size,
  };
}
