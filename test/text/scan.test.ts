import fc from "fast-check";
import { expect, test } from "vitest";
import "../../src/rules/audit-rules.js";
import { ALL_SOUGHT, Scan, sought } from "../../src/text/scan.js";

const LOOKAROUND =
  /\(\?<?[=!](?:\\.|\[(?:\\.|[^\]\\])*\]|\((?:\\.|\[(?:\\.|[^\]\\])*\]|\((?:\\.|[^()\\])*\)|[^()[\\])*\)|[^()[\\])*\)/g;

/** Every match of the pattern, and more: the generator knows nothing of what stands around one. */
function candidatesFor({ source }: RegExp) {
  const loose = source.replace(LOOKAROUND, "").replaceAll("\\b", "");
  return fc.stringMatching(new RegExp(`^(?:${loose})$`), { size: "xsmall" });
}

const PATTERNS = ALL_SOUGHT.map((each) => [each.beginnings.slice(0, 3).join(), each] as const);
const RUNS = { seed: 5, numRuns: 1500 };

test("the rules share the scan", () => expect(PATTERNS.length).toBeGreaterThan(5));

test.each(PATTERNS)(
  "every match of the pattern for %s has one of its beginnings",
  (_, { sticky, beginnings }) => {
    const begins = (text) => beginnings.some((each) => text.toLowerCase().startsWith(each.toLowerCase()));
    fc.assert(fc.property(candidatesFor(sticky), begins), RUNS);
  },
);

test.each(PATTERNS)("the scan for %s finds what a search does", (_, pattern) => {
  const global = new RegExp(pattern.sticky, pattern.sticky.flags.replace("y", "g"));
  const candidate = candidatesFor(global);
  const gap = fc.constantFrom("", " ", "\n", ":", "a", "待", "😀");
  const pieces = fc.array(
    fc.oneof(
      gap,
      candidate,
      candidate.map((text) => text.toUpperCase()),
    ),
    { maxLength: 6 },
  );
  const shown = (matches) => matches.map((match) => [match.index, ...match]);
  fc.assert(
    fc.property(pieces, (parts) => {
      const text = parts.join("");
      expect(shown(new Scan(text).matches(pattern))).toEqual(shown([...text.matchAll(global)]));
    }),
    { ...RUNS, numRuns: 300 },
  );
});

test("a pattern that is added later is found in a text that was scanned before", () => {
  const scan = new Scan("a zebra");
  scan.matches(ALL_SOUGHT[0]);
  expect(scan.matches(sought(["zebra"], /zebra/))).toMatchObject([{ index: 2 }]);
});

test("a match is found wherever it lies among the pieces of a long text", () => {
  const pattern = sought(["okapi", "yak"], /okapi|yak/);
  for (let index = 16_378; index < 16_392; index++)
    for (const word of ["okapi", "yak", "yak and more"])
      expect(new Scan("待".repeat(index) + word).matches(pattern)).toMatchObject([{ index }]);
});
