import type { Comparison, Difference, SkillCommands } from "../documents/copies/copies.js";
import type { Collector } from "../engine/collector.js";
import { type RaisedProblem, runRules } from "../engine/run.js";
import type { Finding } from "../finding.js";
import { ALL_HOSTS } from "../hosts/hosts.js";
import { commandLine } from "../install/command-line.js";
import { type Scope, showFromRoot } from "../install/scope.js";
import { once } from "../once.js";
import { PARITY_RULES } from "../rules/parity/index.js";
import { type ComparisonInput, compareCopies } from "./compare.js";
import { withoutIgnored } from "./local-files.js";
import { type Whereabouts, withoutMeantDifferences } from "./meant-differences.js";
import type { ParityStatus } from "./result.js";

export interface ParityInput extends ComparisonInput, Whereabouts {
  /** The skills folders that the project has. */
  folders: readonly string[];
  /** An edit made alike in every copy is an error too. */
  frozen?: boolean;
}

export interface SkillParity extends Comparison {
  problems: RaisedProblem[];
}

export function statusOf(differences: readonly Difference[]): ParityStatus {
  if (differences.length === 0) return "in-step";
  return differences.every(({ kind, copies }) => kind === "edited" || copies === "alike")
    ? "edited"
    : "drifted";
}

function commandsFor(scope: Scope, name: string): SkillCommands {
  const quoted: typeof commandLine = (...words) => `"${commandLine(...words)}"`;
  const skill = [name];
  return {
    install: quoted(scope, "install"),
    reinstall: quoted(scope, "install", { skill, force: true }),
    uninstall: quoted(scope, "uninstall", { skill }),
    diff: quoted(scope, "parity", { diff: true, skill }),
    installFrom: (folder) => quoted(scope, "install", { from: showFromRoot(scope, folder), skill }),
    sync: (folder) => quoted(scope, "parity", { sync: showFromRoot(scope, folder), skill }),
  };
}

/** Compares each skill's copies, from the disk or from git's index, and runs the parity rules on the outcome. */
export function judgeCopies(scope: Scope, input: ParityInput): SkillParity[] {
  const { lock, folders, frozen = false } = input;
  const locked = [...(lock?.skills.values() ?? [])].flatMap(({ agents }) => agents);
  const hostsInUse = ALL_HOSTS.filter(
    ({ id, skillsFolder }) => locked.includes(id) || folders.includes(skillsFolder),
  );
  const show = (file: string): string => showFromRoot(scope, file);
  // Frozen, a copy is as the lock has it or it is wrong.
  const compared = frozen && lock ? input.copies : withoutMeantDifferences(input.copies, lock, input);
  return withoutIgnored(compareCopies({ ...input, copies: compared }), scope).map((skill) => {
    const copies = {
      ...skill,
      hostsInUse,
      frozen,
      show,
      commands: once(() => commandsFor(scope, skill.name)),
    };
    // A rule that is off runs too: that costs little, and its problems are counted as suppressed.
    return { ...skill, problems: runRules(PARITY_RULES, copies, { file: skill.name }) };
  });
}

/** Skill by skill, so that the findings about one skill's copies stand together. */
export function parityFindings(skills: readonly SkillParity[], collector: Collector): Finding[] {
  return skills.flatMap(({ problems }) => collector.collect(problems));
}
