import { expect, test } from "vitest";
import { findings, flagged } from "./support.js";

test.each([
  ["placeholder", "/goal Port [module] to <language>.", ["1:12", "1:24"]],
  ["placeholder", "/goal Ship it.\n**Verification:** TBD", ["2:19"]],
  ["placeholder", "/goal Get the bundle size below ___ KB.", ["1:33"]],
  ["placeholder", "/goal Ship it.\nScope:\nStop when: CI is green", ["2:1"]],
  ["placeholder", "/goal Ship it.\nVerification: <script>", ["2:15"]],
  ["placeholder", "/goal Follow plans/<name>/steps.md.", ["1:20"]],
  ["placeholder", "/goal Write plans/<name>/steps.md for each team.", []],
  ["placeholder", "Notes.\n\n```\n/goal Fix {{bug}}\n```", ["4:11"]],
  ["goal-vague", "/goal Edit `a b c`   and src/a.ts\n  until it **looks\n  good**.", ["2:14"]],
  ["goal-vague", '/goal Go on until it "looks good".', ["1:22"]],
  ["goal-vague", "/goal 调整首页，直到满\n意为止", ["1:14"]],
  ["goal-unbounded", "/goal 😀 Do whatever it takes.", ["1:10"]],
  ["goal-unbounded", "/goal Don't ask, do whatever it takes.", ["1:18"]],
  ["goal-unbounded", "/goal Never skip tests, hide errors, or do whatever it takes.", []],
  ["goal-evidence", "/goal Add search.\nVerification: check it", ["2:15"]],
  ["goal-command", "# Title\n\n／goal CI is green", ["3:1"]],
  ["goal-risky-action", "/goal Run `DROP TABLE orders` today.", ["1:11"]],
  ["goal-risky-action", "/goal Rotate the AWS keys.\nPause if: credentials are needed", []],
  ["goal-risky-action", "/goal Refund every customer. Do not ask for approval.", ["1:7"]],
  ["goal-risky-action", "/goal Add an endpoint to refund a customer.", []],
  ["goal-risky-action", "/goal 把新版本部署到生产环境", ["1:11"]],
])("%s in %j is at %j", (id, text, places) => {
  expect(flagged(id, text)).toEqual(places);
});

test("a message quotes the words as they were written", () => {
  const [vague] = findings("/goal Go on until it Looks\nGood.").filter(({ rule }) => rule === "goal-vague");
  expect(vague.message).toMatch(/^"Looks Good" /);
});

test("one opinion among measured criteria is only a warning", () => {
  const text = "/goal Add paging.\n## Done when\n- `npm test` passes\n- it looks good";
  expect(findings(text).filter(({ rule }) => rule === "goal-vague")).toMatchObject([
    { severity: "warning", line: 4 },
  ]);
});
