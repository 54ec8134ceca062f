import { loadProblems } from "../loading/problems.js";
import type { FrontmatterRule } from "../rule.js";

export const frontmatterSyntax: FrontmatterRule = {
  id: "frontmatter-syntax",
  severity: "error",
  check: ({ frontmatter }) => loadProblems(frontmatter, "syntax"),
};
