import { expect, test } from "vitest";
import { createProject } from "../support/project.js";

test.each([
  [["evaluate", "-"], "Standard input is empty."],
  [["audit", "skills", "--agent", "claude", "skills/a"], "Put paths before --agent"],
  [["goal", "run", "--runner", "nope"], '"goat-flow goal run --help"'],
  [["goal", "nope"], '"goat-flow goal --help"'],
])("%j says what to mend", (args, message) => {
  const { status, stderr } = createProject().run(args, { input: "" });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
