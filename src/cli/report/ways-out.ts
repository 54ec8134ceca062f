import path from "node:path";
import { displayPath } from "../../disk/paths.js";
import { displaySource } from "../../install/offers.js";
import { type Plan, stepsOf } from "../../install/outcome.js";
import { partTouched } from "../../install/plan.js";
import type { Scope } from "../../install/scope.js";
import { BUILT_IN, withoutPassword } from "../../install/source.js";
import { printable } from "../../printable.js";
import { shellWord } from "../../shell-word.js";
import type { ChangeOptions } from "../changes.js";
import type { Colours } from "../terminal.js";

export interface Invocation extends ChangeOptions {
  dir?: string;
  from?: string;
  update?: boolean;
}

function commandLine(
  command: string,
  { dir, global, from, update, agent = [], skill = [] }: Partial<Invocation>,
): string {
  const list = (flag: string, values: readonly string[]): string[] =>
    values.length > 0 ? [flag, ...values.map(shellWord)] : [];
  const flags = [
    global && "--global",
    ...list("--from", from ? [withoutPassword(from)] : []),
    update && "--update",
  ];
  return [
    "goat-flow",
    command,
    dir && shellWord(dir),
    ...flags,
    ...list("--agent", agent),
    ...list("--skill", skill),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Commands that settle the first conflict, ready to paste. */
export function describeWaysOut(
  { skills }: Plan,
  scope: Scope,
  invocation: Invocation,
  colours: Colours,
): string[] {
  const skill = skills.find((each) => stepsOf([each]).some(({ step }) => step.conflict));
  const conflicts = stepsOf(skills).filter(({ step }) => step.conflict);
  const [first] = conflicts;
  if (!skill || !first) return [];

  const own = stepsOf([skill]);
  const targets = own.map(({ place, step }) =>
    path.join(place.path, own.length > 3 ? "" : partTouched(step)),
  );
  const paths = [...new Set(targets)]
    .map((each) => shellWord(scope.global ? each : displayPath(each)))
    .join(" ");
  const clash = first.step.conflict === "other-source";
  const install = commandLine("install", {
    ...invocation,
    from: invocation.from ?? (clash ? displaySource(scope, skill.source ?? "") : undefined),
  });
  const { dir, global } = invocation;
  const ways = [
    [
      clash ? "Take this source's skill" : "Take the pack's version, with a backup",
      `${install} --force ${paths}`,
    ],
    first.step.conflict !== "obstructed" && [
      clash ? "Keep the one that is installed" : "Keep yours",
      `${install} --keep ${paths}`,
    ],
    !clash && ["Stop installing this skill", commandLine("uninstall", { dir, global, skill: [skill.name] })],
    skills.filter(({ held }) => held).length > 1 && [
      "Take the pack's version of everything, edits too, with backups",
      `${install} --force`,
    ],
  ].filter((way) => way !== false);

  const namesakes = skills.some(
    (each) => each.source === BUILT_IN && stepsOf([each]).some(({ step }) => step.conflict === "not-ours"),
  );
  return [
    "",
    `Nothing in a skill that is held back is changed. To settle ${printable(skill.name)}:`,
    ...ways.flatMap(([what = "", how = ""]) => [`  ${what}`, `    ${colours.cyan(printable(how))}`]),
    ...(namesakes
      ? [
          "If these skills came from @blundergoat/goat-flow, --force moves you over and backs up what it replaces.",
        ]
      : []),
  ];
}
