import type { DocumentReport } from "../engine/report.js";
import type { Finding } from "../finding.js";

/**
 * Several skills may reach one file: that of a skill inside another, or a script of their plugin. Its finding stays
 * with the innermost of them, or else among the `others`.
 */
export function withoutTwins(
  skills: readonly DocumentReport[],
  others: readonly Finding[],
): { skills: DocumentReport[]; findings: Finding[] } {
  const placeOf = ({ rule, path, line, column }: Finding): string => [rule, path, line, column].join("\0");
  const depthOf = ({ path }: DocumentReport): number => path.split(/[/\\]/).length;
  const owners = new Map<string, DocumentReport>();
  for (const skill of skills)
    for (const place of skill.findings.map(placeOf)) {
      const owner = owners.get(place);
      if (!owner || depthOf(skill) > depthOf(owner)) owners.set(place, skill);
    }
  return {
    skills: skills.map((skill) => ({
      ...skill,
      findings: skill.findings.filter((finding) => owners.get(placeOf(finding)) === skill),
    })),
    findings: others.filter((finding) => !owners.has(placeOf(finding))),
  };
}
