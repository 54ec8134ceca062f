import { loadProblems } from "../loading/problems.js";
import type { FrontmatterRule } from "../rule.js";

export const requiredField: FrontmatterRule = {
  id: "required-field",
  severity: "error",
  check: ({ frontmatter }) => loadProblems(frontmatter, "missing"),
};
