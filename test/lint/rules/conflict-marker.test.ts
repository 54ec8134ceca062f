import { expect, test } from "vitest";
import { flagged } from "../../support/lint.js";

const CONFLICT = "<<<<<<< ours\na = 1\n=======\na = 2\n>>>>>>> theirs\n";

test.each([
  ["sort.py", `"""Sorts."""\n${CONFLICT}`, ["sort.py:2:1"]],
  ["sort.py", `sample = """\n${CONFLICT}"""\n`, []],
  ["sort.sh", `# It's quick.\ncat <<END\nEND\n${CONFLICT}`, ["sort.sh:4:1"]],
  ["sort.sh", `cat <<'END'\n${CONFLICT}END\n`, []],
  ["sort.js", CONFLICT, ["sort.js:1:1"]],
  ["sort.js", `const sample = \`\n${CONFLICT}\`;\n`, []],
  ["sort.sh", `a="$(cat <<'END'\nOne " here\n${CONFLICT}END\n)"\n`, []],
  ["sort.sh", `a="C:\\\\"\necho "\n${CONFLICT}"\n`, []],
  ["references/sort.js", CONFLICT, []],
  ["fixtures/sort.js", CONFLICT, []],
])("conflict-marker on %s with %j gives %j", (file, text, places) => {
  expect(flagged("conflict-marker", "Sort.", { [file]: text })).toEqual(places);
});
