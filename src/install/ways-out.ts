import path from "node:path";
import { commandLine, type Flags } from "./command-line.js";
import { isDocs } from "./lock/lockfile.js";
import { type Plan, stepsOf } from "./plan/plan.js";
import { partTouched } from "./plan/step.js";
import type { WaysOut } from "./result.js";
import { foldersOf, type Scope } from "./scope.js";
import { BUILT_IN } from "./sources/source.js";
import { displaySource } from "./sources/source-reader.js";

export function waysOutOf(scope: Scope, { skills, lock }: Plan, invocation: Flags): WaysOut | undefined {
  const skill = skills.find(({ copies }) => copies.some(({ steps }) => steps.some((step) => step.conflict)));
  const own = skill ? stepsOf([skill]) : [];
  const first = own.find(({ step }) => step.conflict);
  if (!skill || !first) return undefined;

  // Naming the folder of a copy that we wrote would also take in its edits that are no conflict.
  const wholeFolders =
    own.length > 3 &&
    own.every(({ step }) => step.conflict === "not-ours" && !step.lock) &&
    !lock?.skills.get(skill.name)?.copies.size;
  const targets = own.map(({ place, step }) => path.join(place.path, wholeFolders ? "" : partTouched(step)));
  const paths = [...new Set(targets)].map((each) => (scope.global ? each : scope.show(each)));
  const clash = first.step.conflict === "other-source";
  const { name, source = "" } = skill;
  const ref = source === BUILT_IN ? undefined : lock?.sources.get(source)?.ref;
  // Only --from takes a name over, and the run's other skills may not be that source's.
  const flags =
    clash && !invocation.from
      ? {
          agent: invocation.agent,
          from: displaySource(scope, source) + (ref ? `#${ref}` : ""),
          skill: [name],
        }
      : invocation;
  const install = (more: Flags): string => commandLine(scope, "install", { ...flags, ...more });
  const force = typeof flags.force === "object" ? flags.force : [];
  const named = foldersOf(scope, invocation.agent ?? []);
  const withinNamed = own.every(({ place }) => place.folders.some((each) => named.includes(each)));
  const keepYours = own.some(({ step }) => step.unmerged)
    ? "Keep yours. To have both, first make the pack's change by hand: --diff --dry-run shows it"
    : "Keep yours";
  // People take the first, so those that keep the user's files come before those that replace them.
  const ways = [
    !invocation.merge &&
      own.every(({ step }) => step.conflict === "both-changed") && [
        "Merge the pack's change into yours, with a backup",
        install({ merge: true }),
      ],
    first.step.conflict !== "obstructed" && [
      clash ? "Keep the one that is installed" : keepYours,
      install({ keep: [...(flags.keep ?? []), ...paths] }),
    ],
    !clash &&
      !isDocs(name, source) &&
      lock !== undefined && [
        "Stop installing this skill",
        commandLine(scope, "uninstall", { agent: withinNamed ? invocation.agent : [], skill: [name] }),
      ],
    [
      clash ? "Take this source's skill" : "Take the pack's version, with a backup",
      install({ force: [...force, ...paths], keep: flags.keep?.filter((each) => !paths.includes(each)) }),
    ],
    skills.filter(({ held, fault }) => held && !fault).length > 1 && [
      "Take the pack's version of everything, edits too, with backups",
      commandLine(scope, "install", { ...invocation, force: true }),
    ],
  ].filter((way) => way !== false);

  return { skill: name, choices: ways.map(([description = "", command = ""]) => ({ description, command })) };
}
