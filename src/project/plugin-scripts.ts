import type { Finding } from "../finding.js";
import { scriptLineEndings } from "../rules/skill/script-line-endings.js";

/** A plugin's script may be reached through several skills, and through its manifest. Only the first keeps the finding. */
export function firstReportFilter(): (finding: Finding) => boolean {
  const seen = new Set<string>();
  return ({ rule, path }) => rule !== scriptLineEndings.id || seen.size < seen.add(path).size;
}
