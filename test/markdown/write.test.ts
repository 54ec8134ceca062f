import fc from "fast-check";
import { expect, test } from "vitest";
import { parseWithRemark } from "../../src/markdown/remark.js";
import { escapeAroundCode, markdownTable } from "../../src/markdown/write.js";

test("a command in a cell stays as it was typed", () => {
  expect(escapeAroundCode("`test ! -e a && b` <passes>")).toBe("`test ! -e a && b` &lt;passes&gt;");
});

test("whatever a cell holds, it stays one cell of text and code", () => {
  const piece = fc.constantFrom("`", "``", "\\", "|", "<b>", "[a](b)", "*", "a", " ", "\n");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 10 }), (pieces) => {
      const [table] = parseWithRemark(
        markdownTable(["a"], [[pieces.join("")]], escapeAroundCode).join("\n"),
      ).children;
      const cells = table.children[1].children;
      expect(cells).toHaveLength(1);
      expect(cells[0].children.filter(({ type }) => type !== "text" && type !== "inlineCode")).toEqual([]);
    }),
    { seed: 6, numRuns: 1000 },
  );
});
