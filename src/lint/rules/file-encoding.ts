import { loadProblems } from "../loading/problems.js";
import type { FrontmatterRule } from "../rule.js";

export const fileEncoding: FrontmatterRule = {
  id: "file-encoding",
  severity: "error",
  check: ({ frontmatter }) => loadProblems(frontmatter, "encoding"),
};
