import path from "node:path";
import type { CannotRun } from "../cannot-run.js";
import type { DeadLink } from "../discovery/dead-links.js";
import type { PassedBy } from "../discovery/sift.js";
import type { SkillSite } from "../discovery/walk.js";
import type { Audience } from "../documents/skill/layout/audience.js";
import { groupByRoute, groupCopies } from "../documents/skill/layout/copies.js";
import type { Copies, Placement } from "../documents/skill/layout/placement.js";
import { type Likeness, likenessOf } from "../documents/skill/likeness/rival.js";
import { readSkill } from "../documents/skill/read-skill.js";
import { type Neighbourhood, type SkillSummary, summarise } from "../documents/skill/summary.js";
import { Collector } from "../engine/collector.js";
import { verdictsOf } from "../engine/harm.js";
import type { AuditReport, DocumentReport } from "../engine/report.js";
import { ofKind, type Rule } from "../engine/rule.js";
import { runRules } from "../engine/run.js";
import { acrossCopies, type Settings } from "../engine/settings.js";
import { type Suppressions, suppresses } from "../engine/suppressions.js";
import { compareText } from "../finding.js";
import type { FileTree } from "../fs/file-tree.js";
import { joinPath } from "../fs/paths.js";
import { HOST_IDS } from "../hosts/hosts.js";
import { once } from "../once.js";
import { AUDIT_RULES } from "../rules/audit-rules.js";
import { openaiYaml } from "../rules/companion/openai-yaml.js";
import { isAllowed } from "../rules/skill/risky-capability.js";
import type { Score } from "../score/score.js";
import { detached } from "../text/detached.js";
import { allowanceFinder } from "./allowances.js";
import { forAudience } from "./assumed-hosts.js";
import { audienceFinder, type HostChoices } from "./audiences.js";
import { asAdvice, deadLinkFindings } from "./dead-link-findings.js";
import { instructionsOf } from "./instructions.js";
import { fromRoot, neighbourhoods, readNeighbours } from "./neighbours.js";
import { compareRivals, comparesSkills } from "./rivals.js";
import { type CheckedSkill, createSkillChecker, type SkillChecker } from "./skill-checker.js";
import { withoutTwins } from "./twin-findings.js";

export interface AuditRequest {
  root: string;
  tree: FileTree;
  sites: readonly SkillSite[];
  references: readonly string[];
  /** What may be a manifest, a subagent or a command. */
  companions?: readonly string[];
  /** The project's skills that are not under audit. They can still shadow one that is. */
  neighbours?: readonly SkillSite[];
  passedBy?: readonly PassedBy[];
  deadLinks?: readonly DeadLink[];
  doubtfulEntries?: ReadonlySet<string>;
  settings: Settings;
  choices?: HostChoices;
  minScore?: number;
  /** For a caller that reads only the findings. Unless `minScore` is set, the report's scores are then `UNSCORED`. */
  onlyFindings?: boolean;
  /** The user's own, as `requireCustomRules` passed them. */
  rules?: readonly Rule[];
  /** For a caller that audits again and again. `work` depends only on the key, the settings and what it reads. */
  recall?<Result>(key: string, work: (tree: FileTree) => Result): Result;
}

const SKILLS_IN_A_TURN = 10;
const UNSCORED: Score = {
  score: 0,
  metrics: [],
  kind: "workflow",
  confidence: 0,
  recommendation: "revise",
  losses: [],
};
const LAYOUT_RULES = ofKind(AUDIT_RULES, "layout");
const PLACED_RULES = ofKind(AUDIT_RULES, "placed");
const SCORE_RULES = ofKind(AUDIT_RULES, "score");
const PROJECT_RULES = ofKind(AUDIT_RULES, "project");

/** All that is kept of a skill once its files have been let go. */
interface Audited {
  summary: SkillSummary;
  likeness: Likeness;
  suppressions: Suppressions;
  report: DocumentReport;
  failures: CannotRun[];
}

function collect(
  { problems, sources }: CheckedSkill,
  settings: Settings,
): Pick<DocumentReport, "findings" | "suppressed"> {
  const collector = new Collector(settings);
  return { findings: collector.collect(problems, sources), suppressed: collector.suppressed };
}

function scoreOf({ onlyFindings, minScore }: AuditRequest, checked: CheckedSkill): Score {
  return onlyFindings && !minScore ? UNSCORED : checked.score();
}

/** What is recalled may be used again when there are more skills. */
function mayHaveRival({ sites, neighbours = [], recall }: AuditRequest): boolean {
  return sites.length + neighbours.length > 1 || recall !== undefined;
}

function foldersOf(root: string, copies: Copies): string[] {
  return copies.map(({ site }) => fromRoot(root, site.folder));
}

function settingsFor({ root, settings }: AuditRequest, { copies, audience }: SkillSummary): Settings {
  const overrides = settings.overrides?.map((each) => acrossCopies(each, foldersOf(root, copies)));
  return { ...settings, targets: audience.targets, overrides };
}

function auditSkill(
  request: AuditRequest,
  check: SkillChecker,
  copies: Copies,
  audience: Audience,
  allowed: readonly string[],
): Audited {
  const { root, tree, settings } = request;
  const { folder, entry, files, isFlat } = copies[0].site;
  const skill = readSkill(tree, { root, folder, file: entry.name, files, isSkill: true });
  const [from = "", ...others] = foldersOf(root, copies);
  const checked = check(skill, from, others);
  const summary = summarise(copies, path.posix.join(from, entry.name), skill.entry, audience);
  const placed = skill.entry
    ? runRules(
        PLACED_RULES,
        { entry: skill.entry, bundle: skill.bundle, audience },
        { folder: from, file: entry.name },
      )
    : [];
  const own = request.doubtfulEntries?.has(joinPath(folder, entry.name))
    ? checked.problems.map(asAdvice)
    : checked.problems;
  const all = [...own.filter((each) => !isAllowed(each, allowed)), ...placed];
  // No client that was run reads a flat file, and its name is that of the file.
  const problems = forAudience(
    request,
    folder,
    audience,
    isFlat ? all.filter(({ hosts, rule }) => !hosts && !rule.startsWith("name-")) : all,
  );
  const pathOf = ({ site }: Placement): string => settings.show(joinPath(site.folder, site.entry.name));
  const report = {
    name: summary.name,
    path: pathOf(copies[0]),
    copies: copies.slice(1).map(pathOf),
    ...scoreOf(request, checked),
    hosts: verdictsOf(
      skill.entry?.frontmatter.verdicts,
      placed.flatMap(({ rule, hosts }) => (rule === openaiYaml.id && hosts) || []),
    ),
    ...(audience.meets.length < HOST_IDS.length && { metBy: [...audience.meets] }),
    ...collect({ ...checked, problems }, settingsFor(request, summary)),
  };
  const quotesFile = problems.some(({ offset, range }) => offset !== undefined || range);
  const { suppressions, failures } = checked;
  const likeness = comparesSkills(settings) && mayHaveRival(request) ? likenessOf(summary, skill.entry) : {};
  return { summary, likeness, suppressions, failures, report: quotesFile ? detached(report) : report };
}

function auditReference(request: AuditRequest, check: SkillChecker, file: string): DocumentReport {
  const { root, tree, settings } = request;
  const { dir: folder, base, name } = path.parse(file);
  const reference = readSkill(tree, { root, folder, file: base, files: [base], isSkill: false });
  tree.release();
  const checked = check(reference, fromRoot(root, folder));
  return {
    name,
    path: settings.show(file),
    copies: [],
    ...scoreOf(request, checked),
    ...collect(checked, settings),
  };
}

/** Adds what can be judged only when every skill is known. It comes first in the report, since it is about the whole skill. */
function conclude(
  request: AuditRequest,
  { summary, suppressions, report }: Audited,
  neighbourhood: Neighbourhood,
): DocumentReport {
  const { file, audience } = summary;
  const { minScore: minimum = 0 } = request;
  const collector = new Collector(settingsFor(request, summary));
  const layout = runRules(LAYOUT_RULES, neighbourhood, { file });
  const tooLow = runRules(collector.needed(SCORE_RULES), { ...report, minimum }, { file });
  if (layout.length + tooLow.length === 0) return report;
  const findings = [
    // No comment in a skill can excuse it from the project's minimum.
    ...collector.collect(tooLow),
    ...collector.collect(forAudience(request, summary.copies[0].site.folder, audience, layout), {
      isSuppressed: (_, rule, line) => suppresses(suppressions, rule, line),
    }),
    ...report.findings,
  ];
  const hosts = verdictsOf(
    report.hosts,
    layout.flatMap((problem) => problem.hosts ?? []),
  );
  return { ...report, hosts, findings, suppressed: report.suppressed + collector.suppressed };
}

export async function audit(request: AuditRequest): Promise<AuditReport> {
  const { tree, settings, recall } = request;
  const check = createSkillChecker(settings, request.rules);
  const ignored = new Set(
    request.sites.filter(({ folder, entry }) => settings.isIgnored(joinPath(folder, entry.name))),
  );
  const audienceOf = audienceFinder(request);
  const allowanceOf = allowanceFinder(request.root, request.choices?.lock);
  const audited: Audited[] = [];
  for (const copies of groupCopies(
    tree,
    request.sites.filter((site) => !ignored.has(site)),
  )) {
    const audience = audienceOf(copies);
    const allowed = allowanceOf(copies);
    const work = (own: FileTree): Audited =>
      auditSkill({ ...request, tree: own }, check, copies, audience, allowed);
    audited.push(recall?.(JSON.stringify([copies, audience, allowed]), work) ?? work(tree));
    // Node frees the native parser's memory only between turns of the event loop.
    if (audited.length % SKILLS_IN_A_TURN === 0) await new Promise((resolve) => setImmediate(resolve));
  }

  const summaries = audited.map(({ summary }) => summary);
  const own = audited.map(({ summary, likeness, suppressions }) => ({
    skill: summary,
    ...likeness,
    suppressions,
    isAudited: true,
  }));
  const everyone = [...own, ...readNeighbours(request, own, audienceOf)];
  const around = neighbourhoods(
    tree,
    everyone.map(({ skill }) => skill),
    settings.show,
    once(() => instructionsOf(request.tree, request.root)),
  );
  const compared = compareRivals(everyone, settings, (skill) => settingsFor(request, skill));
  const byPath = (left: DocumentReport, right: DocumentReport): number => compareText(left.path, right.path);
  const skills = audited.map((skill) => conclude(request, skill, around(skill.summary))).sort(byPath);
  const references = request.references
    .filter((file) => !settings.isIgnored(file))
    .map((file) => auditReference(request, check, file))
    .sort(byPath);

  const collector = new Collector(settings);
  const project = { skills: summaries };
  const findings = collector.collect(runRules(collector.needed(PROJECT_RULES), project, { file: "." }));
  const companions = request.companions?.length
    ? (await import("./audit-companions.js")).auditCompanions(request, request.companions, collector)
    : { findings: [], count: 0 };
  const deadLinks = deadLinkFindings(request.root, request.deadLinks ?? [], collector);
  const suppressed = [...skills, ...references].reduce(
    (sum, each) => sum + each.suppressed,
    collector.suppressed + compared.suppressed,
  );
  const passedBy = (request.passedBy ?? [])
    .map(({ path: file, reason }) => ({ path: settings.show(file), reason }))
    .sort((left, right) => compareText(left.path, right.path));
  const isAnyPassedBy = passedBy.length > 0;
  const distinct = withoutTwins(skills, [
    ...findings,
    ...compared.findings,
    ...companions.findings,
    ...deadLinks,
  ]);
  return {
    skills: distinct.skills,
    references,
    companions: companions.count,
    findings: distinct.findings,
    // Copies count once, by their place alone, since what is ignored is not read.
    omitted: {
      ignored: groupByRoute([...ignored]).length,
      suppressed,
      ...(isAnyPassedBy && { passedBy: passedBy.length }),
    },
    ...(isAnyPassedBy && { passedBy }),
    // A pattern that was cut off fails in the same words for every later skill.
    failures: [
      ...new Map(audited.flatMap(({ failures }) => failures).map((each) => [each.message, each])).values(),
    ],
  };
}
