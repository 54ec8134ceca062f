import path from "node:path";
import { isInApplication } from "../documents/skill/application-skill.js";
import type { Audience } from "../documents/skill/layout/audience.js";
import { surroundingsOf } from "../documents/skill/surroundings.js";
import { harmsMost } from "../engine/harm.js";
import { narrowTo } from "../engine/narrow.js";
import type { RaisedProblem } from "../engine/run.js";
import type { FileTree } from "../fs/file-tree.js";
import { hostsAtHomeIn } from "../hosts/home-layout.js";
import type { Host, HostId } from "../hosts/host.js";
import { likelyMeant, unknownKey } from "../rules/skill/unknown-key.js";
import { offersSkillsToHosts, onlyHostsOffered } from "./announced-hosts.js";
import { isSampleSkill } from "./sample-skill.js";
import { hostsShown, speaksOfNoHost } from "./targets.js";

// A skill outside the hosts' folders and plugins is only assumed to be for them. What lies around it may say otherwise.

/** Their findings hold by the hosts' and the spec's conventions alone, though they name no host. */
const CONVENTIONS = [
  "missing-trigger",
  "empty-body",
  "field-length",
  "field-type",
  "frontmatter-block",
  "required-field",
];

/** A form's blanks are meant, and a sample's links lead from wherever it is put. */
const GAPS = ["placeholder", "broken-reference"];

function concernsLoading({ rule, hosts }: RaisedProblem): boolean {
  return hosts !== undefined || CONVENTIONS.includes(rule);
}

function dependsOnHosts(problem: RaisedProblem): boolean {
  return problem.severity !== "info" && (concernsLoading(problem) || problem.onlyFor !== undefined);
}

/** YAML that most parsers refuse is likely to fail in the program too. */
function inApplication(problem: RaisedProblem): RaisedProblem[] {
  const likely = problem.rule === "frontmatter-syntax" && problem.hosts ? narrowTo([], [problem]) : [];
  return likely.length > 0 ? likely : [{ ...problem, severity: "info" }];
}

/** What most hosts fail on is likely to fail in any other agent too. */
function sparesAll(users: readonly HostId[], { hosts, onlyFor }: RaisedProblem): boolean {
  if (hosts) return !harmsMost(hosts) && !users.some((id) => hosts[id]);
  return onlyFor?.length === 1 && !users.some((id) => onlyFor.includes(id));
}

/** Whom the skills are for, where the project shows it: by being a host's folder in a home, or in its README. */
function hostsMeant(tree: FileTree, root: string): readonly Host[] | undefined {
  const atHome = hostsAtHomeIn((name) => tree.kindOf(path.join(root, name)) !== undefined);
  return atHome.length > 0 ? atHome : onlyHostsOffered(tree, root);
}

/** A key that is no slip may be one of whichever tool the skills are for. */
function mayBeOtherToolsKey({ rule, identity = "" }: RaisedProblem): boolean {
  return rule === unknownKey.id && likelyMeant(identity) === undefined;
}

/** Leaves of a skill's problems what concerns its audience, at the level that the evidence for that audience bears. */
export function forAudience(
  { tree, root }: { tree: FileTree; root: string },
  folder: string,
  { meets, isAssumed }: Audience,
  all: readonly RaisedProblem[],
): RaisedProblem[] {
  const problems = narrowTo(meets, all);
  const isMeantInSample = (each: RaisedProblem): boolean => concernsLoading(each) || GAPS.includes(each.rule);
  // Some host may load a sample all the same, so what it would then do is still reported.
  if (problems.some(isMeantInSample) && isSampleSkill(tree, root, folder))
    return problems.map((each) => (isMeantInSample(each) ? { ...each, severity: "info" } : each));
  if (!isAssumed || !problems.some(dependsOnHosts)) return problems;
  if (isInApplication(surroundingsOf(tree, root, folder)) && !offersSkillsToHosts(tree, root))
    return problems.flatMap((each) => (dependsOnHosts(each) ? inApplication(each) : each));
  const offered = problems.some((each) => sparesAll([], each)) ? hostsMeant(tree, root) : undefined;
  const users = offered && [...offered.map(({ id }) => id), ...hostsShown(tree, root)];
  const isForNoHost = problems.some(mayBeOtherToolsKey) && speaksOfNoHost(tree, root);
  const isAdvice = (problem: RaisedProblem): boolean =>
    (isForNoHost && mayBeOtherToolsKey(problem)) || (users !== undefined && sparesAll(users, problem));
  return problems.map((each) => (isAdvice(each) ? { ...each, severity: "info" } : each));
}
