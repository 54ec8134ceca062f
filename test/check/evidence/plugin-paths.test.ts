import { expect, test } from "vitest";
import { at, block, type Case, CLAUDE, faultsIn, LOOSE } from "./support.js";

const ROOT = `\${CLAUDE_PLUGIN_ROOT}`;
const inPlugin = (body: string) => ({
  ".claude-plugin/plugin.json": '{ "name": "post" }',
  ...at(LOOSE, body),
});
const RUNS = inPlugin(block("sh", `python ${ROOT}/scripts/weigh.py`));
const MISSING = ["warning broken-reference"];

test.each<Case>([
  ["a skill runs a script that its plugin lacks", RUNS, MISSING],
  ["or that lies in the skill instead", { ...RUNS, [`${LOOSE}/scripts/weigh.py`]: "" }, MISSING],
  ["or links to a page that is gone", inPlugin(`See [the rates](${ROOT}/docs/rates.md).`), MISSING],
  ["the plugin has it", { ...RUNS, "scripts/weigh.py": "" }, []],
  ["it is built", { ...RUNS, ".gitignore": "scripts/\n" }, []],
  ["it is written", inPlugin(`Save the weight to \`${ROOT}/weight.json\`.`), []],
  ["the page teaches plugins", inPlugin(`In hooks.json, run \`${ROOT}/scripts/weigh.py\`.`), []],
  [
    "a project's own skill is in no plugin",
    { ...at(CLAUDE, `Run \`${ROOT}/weigh.py\`.`), [`${CLAUDE}/weigh.py`]: "" },
    ["warning install-path"],
  ],
])("%s", async (_, files, expected) => {
  expect(await faultsIn(files)).toEqual(expected);
});
