import { expect, test } from "vitest";
import { at, type Case, faultsIn, LOOSE } from "../../check/evidence/support.js";
import { open } from "../../support/api.js";
import { flagged, skillText } from "../../support/lint.js";
import { createProject } from "../../support/project.js";

test.each([
  ["Run `./bin/sort.py`.", "#!/usr/bin/env python3\r\n", ["bin/sort.py:1:23"]],
  ["Run `python3 bin/sort.py`.", "#!/usr/bin/env python3\r\n", []],
  ["Run `./bin/sort.py`.", "#!/usr/bin/env python3\npass\r\n", []],
  ["Run `./bin/sort.py`.", "#!/usr/bin/env -S python3 -u\r\n", []],
])("script-line-endings on %j with %j gives %j", (body, script, places) => {
  expect(flagged("script-line-endings", body, { "bin/sort.py": script })).toEqual(places);
});

const RUN = '"$CLAUDE_PLUGIN_ROOT"/bin/sort.sh';
const hooks = { Stop: [{ hooks: [{ type: "command", command: RUN }] }] };
const manifest = (fields = {}) => ({
  ".claude-plugin/plugin.json": JSON.stringify({ name: "post", ...fields }),
});
const PLUGIN = { ...manifest(), ...at(LOOSE, "Sort the post."), "bin/sort.sh": "ls\r\n" };
const FOUND = ["warning script-line-endings"];

test.each<Case>([
  ["a skill runs", { ...PLUGIN, ...at(LOOSE, `Run \`${RUN}\`.`) }, FOUND],
  ["the manifest runs", { ...PLUGIN, ...manifest({ hooks }) }, FOUND],
  ["the hooks file runs", { ...PLUGIN, "hooks/hooks.json": JSON.stringify({ hooks }) }, FOUND],
  ["nothing runs", PLUGIN, []],
  ["has LF line ends", { ...PLUGIN, ...manifest({ hooks }), "bin/sort.sh": "ls\n" }, []],
])("a plugin's script that %s", async (_, files, expected) => {
  expect(await faultsIn(files)).toEqual(expected);
});

test("a plugin's script is reported once, on itself, whatever runs it", async () => {
  const project = createProject({
    ...PLUGIN,
    ...manifest({ hooks }),
    ...at(LOOSE, `Run \`${RUN}\`.`),
    "skills/second/SKILL.md": skillText("second", `Then \`${RUN}\`.`),
  });
  const { findings } = await (await open(project)).check();
  expect(findings.filter(({ rule }) => rule === "script-line-endings")).toMatchObject([
    { path: "bin/sort.sh", line: 1 },
  ]);
});

test("a comment in the script suppresses it, whatever runs it", async () => {
  const script = "# goat-flow-disable-file script-line-endings\r\nls\r\n";
  expect(await faultsIn({ ...PLUGIN, ...manifest({ hooks }), "bin/sort.sh": script })).toEqual([]);
});

const RUNNERS = [
  ["a hook", { "hooks/hooks.json": JSON.stringify({ hooks }) }],
  ["a skill", at(LOOSE, `Run \`${RUN}\`.`)],
];

test.each(RUNNERS)("a script that %s runs is checked by its own path", async (_, runner) => {
  const project = await open(createProject({ ...PLUGIN, ...runner }));
  const { findings } = await project.check({ paths: ["bin/sort.sh"] });
  expect(findings).toMatchObject([{ rule: "script-line-endings", path: "bin/sort.sh" }]);
});

test.each(RUNNERS)("a commit that only changes a script that %s runs is checked", async (_, runner) => {
  const project = createProject({ ...PLUGIN, ...runner, "bin/sort.sh": "ls\n" });
  project.git("add", ".");
  project.git("commit", "-m", "Add the plugin");
  project.write({ "bin/sort.sh": "ls\r\n" });
  project.git("-c", "core.autocrlf=false", "add", ".");
  const { findings } = await (await open(project)).check({ staged: true });
  expect(findings).toMatchObject([{ rule: "script-line-endings", path: "bin/sort.sh" }]);
});

test("the path of a sound script brings none of its plugin's faults", async () => {
  const project = await open(createProject({ ...PLUGIN, ...at(LOOSE, "TODO"), "bin/sort.sh": "ls\n" }));
  expect((await project.check({ paths: ["bin/sort.sh"] })).findings).toEqual([]);
});
