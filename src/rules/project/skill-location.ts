import path from "node:path";
import { type Obstacle, stoppedBy } from "../../documents/skill/layout/search.js";
import type { SkillSummary } from "../../documents/skill/summary.js";
import { defineRule } from "../../engine/rule.js";

const MOVE_UP = "Move its folder directly into the skills folder.";

/** Where a skill keeps its material. A SKILL.md there is a sample or a source, and was not put there to load. */
const IN_MATERIAL = /^(?:references?|resources?|assets|examples?|templates?)\//;

/** A skill is moved there so that it does not load. `.system` is where Codex keeps its own, when that is its home. */
const PUT_AWAY = /\/skills\/(?:\.system|[_.]archive|[_.]?(?:archived|disabled))\/[^/]+\//i;

const WORDING: [Obstacle, message: string, hint: string][] = [
  [
    "inside-skill",
    "it lies inside another skill's folder",
    `${MOVE_UP} If it is only a reference, rename the file.`,
  ],
  ["too-deep", "it lies too many folders down", MOVE_UP],
  [
    "dot-folder",
    "a folder on its path starts with a dot",
    "Rename that folder, or move it out of the skills folder.",
  ],
  [
    "no-folder",
    "SKILL.md lies in the skills folder itself",
    "Give it a folder of its own, named as the skill.",
  ],
  [
    "flat-file",
    "it is a file with no folder of its own",
    "Move it to SKILL.md in a folder that is named as the skill.",
  ],
];

export const skillLocation = defineRule({
  id: "skill-location",
  kind: "layout",
  severity: "error",
  summary: "The skill lies where a host does not look.",
  *check({ skill, namesakes, isAlias, outer, instructions, show }) {
    // The outer skill or the project sends the agent there, so the text is read as its author meant.
    const isReached = (): boolean =>
      Boolean(outer?.linksTo.includes(skill.copies[0].site.folder) || instructions?.().includes(skill.file));
    // A host that passes the folder by may still come to it through a link.
    const withAliases = (): SkillSummary => ({
      ...skill,
      copies: [
        ...skill.copies,
        ...namesakes.filter((each) => isAlias?.(each)).flatMap(({ copies }) => copies),
      ],
    });
    for (const [obstacle, message, hint] of WORDING) {
      const hosts = stoppedBy(obstacle, skill) && stoppedBy(obstacle, withAliases());
      const pack = obstacle === "inside-skill" && outer ? path.posix.dirname(outer.file) : undefined;
      // A repository that is one skill holds all of its project's files, which are not installed one by one.
      const isMaterial =
        pack !== undefined && (pack === "." || IN_MATERIAL.test(path.posix.relative(pack, skill.file)));
      const severity = obstacle === "flat-file" ? "warning" : undefined;
      if (hosts)
        yield {
          identity: obstacle,
          hosts,
          message: pack ? `${message}, ${show(pack)}` : message,
          hint,
          sharedCause: obstacle === "too-deep" ? path.posix.join(skill.file, "../..") : pack,
          severity: isMaterial || PUT_AWAY.test(skill.file) || isReached() ? "info" : severity,
        };
    }
  },
});
