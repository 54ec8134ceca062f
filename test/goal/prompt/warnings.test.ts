import { describe, expect, test } from "vitest";
import { flagged } from "./support.js";

const CASES = {
  "goal-scope": {
    warns: ["Done only when the specs pass.", "The specs pass. Stop only if blocked."],
    accepts: [
      "The specs pass; the fixtures are off limits.",
      "The specs pass and the schema stays the same.",
      "The specs pass. Do not disable a lint rule.",
      "测试通过，别碰配置",
      "テストが通ること。設定には手を入れない。",
    ],
  },
  "goal-stop-rule": {
    warns: ["Add a pause button; the specs pass.", "The specs pass. Do not stop to ask me anything."],
    accepts: [
      "The specs pass. Time box: 3 hours.",
      "The specs pass. If you can't, tell me why.",
      "The specs pass. 30 minutes max.",
      "--tokens 100K make the specs pass",
      "测试通过，做不到就告诉我",
    ],
  },
  "goal-risky-action": {
    warns: [
      "Remove the trial accounts from the production database.",
      "Refund every late order.",
      "Run `kubectl delete namespace shop`.",
      "You can drop the old tables.",
    ],
    accepts: [
      "Admins can delete user accounts from the console.",
      "Make the reset passwords spec pass.",
      "Explain how to rotate the signing keys.",
      "Delete empty rows from people.csv.",
      "Deploy to production once I approve.",
      "实现删除账号的功能",
    ],
  },
  "goal-hidden-evidence": {
    warns: ["Fix the pager; verify by watching the alerts channel."],
    accepts: ["Done when the screenshot tests pass."],
  },
  placeholder: {
    warns: ["Rename it to <a short name>; the specs pass."],
    accepts: ["No <span onClick> or <input disabled> is left."],
  },
};

describe.each(Object.entries(CASES))("%s", (id, { warns, accepts }) => {
  test.each(warns)("flags %j", (text) => expect(flagged(id, `/goal ${text}`)).toHaveLength(1));
  test.each(accepts)("accepts %j", (text) => expect(flagged(id, `/goal ${text}`)).toEqual([]));
});
