import type { Difference } from "../../documents/copies/copies.js";
import { defineRule } from "../../engine/rule.js";
import { changeOf, locationOf, settler } from "./wording.js";

const STANDING = { lock: ", which matches the lock", majority: ", which the other copies match", none: "" };

function describe({ kind, basis, actual }: Difference, other: string): string {
  const standard = other + STANDING[basis];
  const isKnown = basis === "lock";
  if (kind === "extra") return `This file ${isKnown ? "was added here: it " : ""}is not in ${standard}.`;
  if (kind === "mode")
    return `This file is ${actual?.mode === "755" ? "" : "not "}executable here, unlike in ${standard}.`;
  return `This copy ${isKnown ? "was changed: it " : ""}differs from the one in ${standard}.`;
}

export const copyDiffers = defineRule({
  id: "copy-differs",
  kind: "copies",
  severity: "error",
  summary: "A file's content or executable bit is not the same in every host's copy of a skill.",
  *check(copies) {
    const settle = settler(copies);
    for (const difference of copies.differences) {
      const { kind, against, build } = difference;
      if (kind === "stale")
        yield {
          ...locationOf(copies, difference),
          message: "This file is as an earlier install left it: git ignores it, so a pull did not update it.",
          hint: `Run ${copies.commands().install} to bring it up to date.`,
        };
      else if (kind === "unreadable")
        yield {
          ...locationOf(copies, difference),
          message: "This cannot be read, or is too large, so it was not compared.",
          hint: "Check its permissions and its size.",
        };
      else if (build && kind !== "missing")
        yield {
          ...locationOf(copies, difference),
          message: `This file was ${changeOf(difference)} here, so this copy differs from its own build, ${build} in the source.`,
          hint: `Make the change in every build's copy, or undo every edit to this skill, with a backup: ${copies.commands().reinstall}.`,
        };
      else if (against && (kind === "content" || kind === "mode" || kind === "extra"))
        yield {
          ...locationOf(copies, difference),
          message: describe(difference, copies.show(against.folder)),
          hint: settle(difference, against.folder),
          ...(difference.basis !== "lock" && {
            between: [difference.folder, against.folder] as const,
            sharedCause: `${difference.folder} and ${against.folder}`,
          }),
        };
    }
  },
});
