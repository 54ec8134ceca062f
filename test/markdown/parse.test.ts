import fs from "node:fs";
import path from "node:path";
import glob from "fast-glob";
import { expect, test } from "vitest";
import { PastLimit } from "../../src/markdown/limits.js";
import { parse } from "../../src/markdown/parse.js";
import { parseWithRemark } from "../../src/markdown/remark.js";
import { parseWithSatteri } from "../../src/markdown/satteri.js";
import { REPOSITORY } from "../support/project.js";

/** Every node but text, which the two parsers split differently and no rule reads. */
function outline(node, inTask = false) {
  const { type, position, children = [], url, lang, depth, ordered, value } = node;
  const start = type === "root" || (inTask && type === "paragraph") ? undefined : position?.start.offset;
  const end = type === "root" ? undefined : position?.end.offset;
  const inner = children
    .filter((child) => child.type !== "text")
    .map((child) => outline(child, typeof node.checked === "boolean"));
  return { type, start, end, url, lang, depth, ordered, value, inner };
}

const SAMPLES = [
  "---\nname: a\n---\n# 😀 漢字 `code` [a](b.md)\n",
  "---\nnever closed\n\ntext",
  "| a | b |\n|---|---|\n| `x` | <name> |\n\n- [ ] task\n1. step\n\n<!-- c -->\n\n[d]: e.md\n",
  "> - ```sh\n>   ls\n>   ```\n\n```\nopen",
];

const OWN_PAGES = glob.sync("{skills,rules,docs}/**/*.md", { cwd: REPOSITORY });

test.each(SAMPLES)("both parsers read %j alike", (text) => {
  expect(outline(parseWithSatteri(text))).toEqual(outline(parseWithRemark(text)));
});

test("both parsers read the project's own pages alike", () => {
  expect(OWN_PAGES.length).toBeGreaterThan(20);
  for (const page of OWN_PAGES) {
    const text = fs.readFileSync(path.join(REPOSITORY, page), "utf8");
    expect(outline(parseWithSatteri(text)), page).toEqual(outline(parseWithRemark(text)));
  }
});

test.each([">".repeat(4096), `${"- ".repeat(2048)}x`, "*".repeat(16_384), "[".repeat(100_000)])(
  "a shape that would hang or crash a parser is refused (%#)",
  (text) => expect(() => parse(text)).toThrow(PastLimit),
);
