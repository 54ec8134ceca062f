import { isLinkExcused } from "../../documents/skill/references/link-wording.js";
import { leavesSkill, localLinks } from "../../documents/skill/references/links.js";
import { madeFiles } from "../../documents/skill/references/made-files.js";
import {
  isInProjectTemplate,
  isInSkillBeside,
  isProvedAbsent,
  isUsedInProject,
  staysWithSkill,
} from "../../documents/skill/references/outside.js";
import { isPlacedByInstaller, isShippedAlong } from "../../documents/skill/references/own-installer.js";
import { defineRule } from "../../engine/rule.js";

export const outsideReference = defineRule({
  id: "outside-reference",
  kind: "bundle",
  severity: "warning",
  summary:
    "A link leaves the skill's folder, for a file that is not there or is not installed with the skill.",
  *check({ bundle, pages }) {
    const { surroundings } = bundle;
    const isMade = madeFiles(pages);
    for (const page of pages.filter(({ role }) => role !== "template" && role !== "shared")) {
      for (const link of localLinks(page).filter(({ target }) => leavesSkill(target))) {
        const { start, end, written, target } = link;
        // Such a link is like any other, and broken-reference checks it.
        if (staysWithSkill(surroundings, target) || isInProjectTemplate(surroundings)) continue;
        if (!surroundings.has(target) && (isLinkExcused(page.document, link) || isMade(written))) continue;
        if (!surroundings.has(target) && isPlacedByInstaller(surroundings, target)) continue;
        const place = {
          file: page.path,
          offset: start,
          end,
          cause: target,
          sharedCause: surroundings.fromRoot(target),
        };
        yield isProvedAbsent(page, link)
          ? {
              ...place,
              severity: "error",
              message: `${written} is outside the skill's folder, and does not exist.`,
              hint: "Correct the path, or remove the link.",
            }
          : {
              ...place,
              // The skills of a pack are mostly installed together.
              severity:
                isInSkillBeside(surroundings, target) ||
                isUsedInProject(bundle) ||
                isShippedAlong(surroundings, target)
                  ? "info"
                  : undefined,
              message: `${written} is outside the skill's folder, so it is not installed with the skill.`,
              hint: "Move the file into the skill, or name the other skill in words.",
            };
      }
    }
  },
});
