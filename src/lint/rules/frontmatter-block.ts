import { loadProblems } from "../loading/problems.js";
import type { FrontmatterRule } from "../rule.js";

export const frontmatterBlock: FrontmatterRule = {
  id: "frontmatter-block",
  severity: "error",
  check: ({ frontmatter }) => loadProblems(frontmatter, "block"),
};
