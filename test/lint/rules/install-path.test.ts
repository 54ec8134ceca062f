import { expect, test } from "vitest";
import { flagged } from "../../support/lint.js";

const HOME = "~/.claude/skills/example";

test.each([
  [`\`cd ${HOME} && sh ./bin/weigh.sh\``, "", ["1:5"]],
  [`\`\`\`sh\nAT="${HOME}"\nsh "$AT/bin/weigh.sh"\n\`\`\``, "", ["2:5"]],
  [`Look in ${HOME}/bin for weigh.sh.`, "", ["1:9"]],
  [`\`cd ${HOME} && git pull\``, "", []],
  [`This lies in ${HOME}. Run bin/weigh.sh.`, "", []],
  [`\`cd ${HOME}-data && sh bin/weigh.sh\``, "", []],
  [`Do not write \`${HOME}/bin/weigh.sh\`.`, "", []],
  [`Do not guess, run \`${HOME}/bin/weigh.sh\`.`, "", ["1:20"]],
  ["Sort.", `sh ${HOME}/bin/weigh.sh`, ["bin/sort.sh:1:4"]],
  ["Sort.", `# sh ${HOME}/bin/weigh.sh\necho "Try ${HOME}/bin/weigh.sh"`, []],
  ["Sort.", `at=$(dirname "$0")\nsh ${HOME}/bin/weigh.sh`, []],
])("install-path on %j with the script %j gives %j", (body, script, places) => {
  expect(flagged("install-path", body, { "bin/weigh.sh": "wc", "bin/sort.sh": script })).toEqual(places);
});
