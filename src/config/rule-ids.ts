import fs from "node:fs";
import path from "node:path";
import { packageRoot } from "../package.js";

export const RULE_PAGES = path.join(packageRoot, "rules");

/** Every rule has a page, so the pages name the rules without the rules having to be loaded. */
export const RULE_IDS: readonly string[] = fs
  .readdirSync(RULE_PAGES)
  .filter((file) => file.endsWith(".md"))
  .map((file) => file.slice(0, -".md".length))
  .sort();
