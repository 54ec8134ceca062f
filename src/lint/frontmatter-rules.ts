import type { FrontmatterRule } from "./rule.js";

export const FRONTMATTER_RULES: readonly FrontmatterRule[] = [];
