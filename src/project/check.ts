import path from "node:path";
import type { CannotRun } from "../cannot-run.js";
import { entryPathOf } from "../discovery/walk.js";
import { groupByRoute } from "../documents/skill/layout/copies.js";
import { Collector } from "../engine/collector.js";
import { type AuditReport, allFindings } from "../engine/report.js";
import { type Finding, tally } from "../finding.js";
import { toPosix } from "../fs/paths.js";
import { requireText } from "../fs/read.js";
import { expectedFailure } from "../fs/system-error.js";
import { checkoutTree } from "../git/checkout-tree.js";
import type { SkillParity } from "../parity/judge.js";
import { projectParity } from "../parity/project-parity.js";
import { SCHEMA_VERSION, toFailure } from "../result.js";
import type { Workspace } from "../workspace.js";
import { audit } from "./audit.js";
import { auditTerms } from "./audit-request.js";
import { sortUnused, withOwnBaseline } from "./baseline/apply.js";
import type { CheckResult } from "./calls/types.js";
import { goalFiles } from "./goal-files.js";
import { packageParity } from "./package-parity.js";
import { pluginOfBrokenScript } from "./plugin-script.js";
import { type Project, readProject } from "./project.js";
import { withoutCrowdedDrift, withoutRepeats } from "./repeats.js";
import type { StagedChanges } from "./staged/changes.js";
import { stagedScope } from "./staged/scope.js";
import { sideEffectsOf } from "./staged/side-effects.js";
import { narrowed, requestUnder, type Subjects } from "./subjects.js";

async function lintGoals(
  { root, environment, tree, settings }: Project,
  files: readonly string[],
): Promise<{ findings: Finding[]; failures: CannotRun[] }> {
  const findings: Finding[][] = [];
  const failures: CannotRun[] = [];
  for (const file of files.filter((each) => !settings.isIgnored(each))) {
    const { lintGoalFile } = await import("../goal/lint/lint-file.js");
    try {
      const text = requireText(tree.read(file), settings.show(file));
      const found = { file: toPosix(path.relative(root, file)), text, wasFound: true };
      findings.push(lintGoalFile(found, settings).findings);
    } catch (error) {
      failures.push(expectedFailure(error, environment));
    }
    tree.release();
  }
  return { findings: findings.flat(), failures };
}

/** How one skill's copies compare. `prefix` is the package that holds them, unless that is the project itself. */
export type JudgedCopies = SkillParity & { prefix?: string; findings: Finding[] };

/** A check's result, and the parts that it sums up. These include what the baseline covers. */
export interface CheckInParts {
  result: CheckResult;
  audited: AuditReport;
  compared: JudgedCopies[];
  goalFindings: Finding[];
}

export async function checkInParts(
  project: Project,
  { skills, parity, goals, sideEffects }: Subjects,
): Promise<CheckInParts> {
  const audited = await audit(skills);
  const collector = new Collector(project.settings);
  const compared = [
    ...parity(),
    ...packageParity(project.tree, project.root, skills.sites, project.lock),
  ].map((skill) => ({ ...skill, findings: collector.collect(skill.problems) }));
  const drift = compared.flatMap((skill) => skill.findings);
  const linted = await lintGoals(project, goals);
  const harmed = await sideEffects?.(allFindings(audited));
  const ofSkills = [...allFindings(audited), ...(harmed?.findings ?? [])];
  const companions = (audited.companions ?? 0) + (harmed?.companions ?? 0);
  const others = [...drift, ...linted.findings];
  const oneForEachCause = (isWanted: (finding: Finding) => boolean): Finding[] => [
    ...withoutRepeats(ofSkills.filter(isWanted)),
    ...withoutCrowdedDrift(others.filter(isWanted), collector.drifts),
  ];
  const findings = oneForEachCause((each) => !each.baselined);
  const baselined = oneForEachCause((each) => each.baselined === true).length;
  const result: CheckResult = {
    schemaVersion: SCHEMA_VERSION,
    findings,
    ...(audited.passedBy && { passedBy: audited.passedBy }),
    summary: {
      // Copies count once, even where they differ.
      skills:
        groupByRoute(skills.sites.filter((site) => !project.settings.isIgnored(entryPathOf(site)))).length +
        (harmed?.skills ?? 0),
      goals: goals.length,
      ...(companions ? { companions } : {}),
      ...tally(findings),
      ...audited.omitted,
      suppressed: audited.omitted.suppressed + collector.suppressed,
      ...(project.settings.baseline && { baselined }),
    },
    failures: [...skills.failures, ...audited.failures, ...linted.failures].map(toFailure),
  };
  return { result, audited, compared, goalFindings: linted.findings };
}

async function check(project: Project, subjects: Subjects): Promise<CheckResult> {
  const skills = { ...subjects.skills, onlyFindings: true };
  return (await checkInParts(project, { ...subjects, skills })).result;
}

export function readWorkingCopy(workspace: Workspace, rules?: Project["rules"]): Promise<Project> {
  return readProject(workspace, { tree: checkoutTree(workspace.root, workspace.environment), rules });
}

/** A plugin's broken script stands for that plugin, as a skill's file does for the skill. */
function withPlugins({ tree, root }: Project, paths: readonly string[]): string[] {
  return paths.map((each) => pluginOfBrokenScript(tree, root, each) ?? each);
}

export function checkWorkingCopy(project: Project, given: readonly string[]): Promise<CheckResult> {
  const paths = withPlugins(project, given);
  const subjects = {
    skills: requestUnder(project, paths),
    parity: () => projectParity(project),
    goals: goalFiles(project.tree, project.root),
  };
  return check(project, narrowed(project, subjects, paths));
}

interface CheckRequest {
  /** Absolute. */
  paths: readonly string[];
  rules?: Project["rules"];
  baseline: boolean;
}

export async function checkAll(workspace: Workspace, request: CheckRequest): Promise<CheckResult> {
  const read = await readWorkingCopy(workspace, request.rules);
  const project = request.baseline ? withOwnBaseline(read) : read;
  const result = await checkWorkingCopy(project, request.paths);
  const { baseline } = project.settings;
  if (!baseline || request.paths.length + result.failures.length > 0) return result;
  return { ...result, summary: { ...result.summary, mended: sortUnused(project, baseline).mended.length } };
}

export async function checkChanges(
  workspace: Workspace,
  changes: StagedChanges,
  { paths: given, rules, baseline }: CheckRequest,
): Promise<CheckResult> {
  const read = await readProject(workspace, { tree: changes.tree, rules });
  const project = baseline ? withOwnBaseline(read) : read;
  const paths = withPlugins(project, given);
  const { parity, isChanged, ...skills } = await stagedScope(changes, project.lock);
  const subjects = {
    skills: { ...skills, ...auditTerms(project) },
    parity: () => parity,
    goals: goalFiles(project.tree, project.root).filter(isChanged),
    sideEffects: (known: readonly Finding[]) => sideEffectsOf(project, changes, skills, paths, known),
  };
  return check(project, narrowed(project, subjects, paths));
}
