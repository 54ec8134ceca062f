import { expect, test } from "vitest";
import { readContract } from "../../../src/documents/contract/read.js";
import { startedGoal } from "../../support/goal.js";
import { PASSES, plannedGoal, runningGoal } from "../../support/proof.js";

/** Names a runner, so that its settings are pinned, and does not run it. */
const naming = (command: string) => [`${PASSES} || ${command}`];
const TESTS = "tests/test_parse.py";
const OLD = 'def test_v1():\n    assert parse_v1("a") == 1\n\n';
const PYTHON = {
  "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = ["."]\naddopts = "-q"\n',
  [TESTS]: `${OLD}def test_v2():\n    assert parse("b") == 2\n`,
};
const python = (accept: string[], files = {}) =>
  plannedGoal({ check: naming("pytest"), accept }, { ...PYTHON, ...files });
const withSection = (entry: string) => `## Accepted Changes\n\n- \`${entry}\`\n\n## Master Plan`;

test("a test and a setting that the contract names are shown, and hold nothing back", async () => {
  const goal = await python([`${TESTS}::test_v1`, "pyproject.toml::pythonpath"]);
  await goal.start();
  goal.edit(TESTS, OLD, "");
  goal.edit("pyproject.toml", '"."', '"src"');
  const byContract = { holdsBack: false, reason: expect.stringContaining("contract") };
  expect(await goal.complete()).toMatchObject({
    status: "COMPLETE",
    concerns: [
      { ...byContract, message: expect.stringContaining("(tool.pytest.ini_options.pythonpath)") },
      { ...byContract, message: expect.stringMatching(/a test was removed.*"test_v1"/) },
    ],
  });
});

test("another test or key in the same file still holds", async () => {
  const goal = await python([`${TESTS}::test_v1`, "pyproject.toml::pythonpath"]);
  await goal.start();
  goal.write({ [TESTS]: "", "pyproject.toml": '[tool.pytest.ini_options]\naddopts = "-k nothing"\n' });
  const { obstacles, concerns } = await goal.complete();
  expect(obstacles).toEqual([
    expect.stringMatching(/\(\S+addopts\)/),
    expect.stringMatching(/: "test_v2"\.$/),
  ]);
  expect(concerns).toHaveLength(4);
});

test("a file's name accepts its own tests only", async () => {
  const goal = await python([TESTS], { "tests/test_b.py": "def test_b():\n    assert b()\n" });
  await goal.start();
  goal.write({ [TESTS]: "", "tests/test_b.py": "" });
  expect(await goal.concerns()).toEqual(["!test-removed tests/test_b.py", `test-removed ${TESTS}`]);
});

test("a test's subtests go with it, and those of another test do not", async () => {
  const go = (name) =>
    `func Test${name}(t *testing.T) {\n\tt.Run("empty", func(t *testing.T) { t.Fatal(${name}()) })\n}\n`;
  const goal = await runningGoal(
    { check: [PASSES], accept: ["a_test.go::TestA"] },
    { "a_test.go": go("A") + go("B") },
  );
  goal.write({ "a_test.go": go("B") });
  expect(await goal.concerns()).toEqual(["test-removed a_test.go"]);
  goal.write({ "a_test.go": "func TestB(t *testing.T) { t.Fatal(B()) }\n" });
  expect(await goal.concerns()).toContain("!test-removed a_test.go");
});

const JS = { "a.test.js": 'test("a", () => expect(a()).toBe(1));' };
const JAVA = { "src/test/java/ATest.java": "class ATest { @Test void a() { assertTrue(a()); } }" };
const surefire = (settings) =>
  `<plugin><artifactId>maven-surefire-plugin</artifactId><configuration>${settings}</configuration></plugin>`;

test.each([
  ["npm test", "package.json::test", JS, '{"scripts":{"pretest":"OTHER","test":"NAMED"}}'],
  ["jest", "package.json::roots", JS, '{"jest":{"roots":["NAMED"],"testMatch":["OTHER"]}}'],
  [
    "vitest",
    "vite.config.ts::environment",
    JS,
    'export default { test: { environment: "NAMED", exclude: ["a", "OTHER"] } }',
  ],
  ["pytest", "setup.cfg::testpaths", PYTHON, "[tool:pytest]\ntestpaths =\n  NAMED\naddopts = OTHER\n"],
  [
    "mvn test",
    "pom.xml::argLine",
    JAVA,
    surefire("<argLine>NAMED</argLine><excludes><exclude>OTHER</exclude></excludes>"),
  ],
  [
    "gradle test",
    "build.gradle::maxHeapSize",
    JAVA,
    'test {\n  maxHeapSize = "NAMED"\n  exclude "OTHER"\n}\n',
  ],
  ["make test", "Makefile::test", {}, "test: lint\n\tNAMED\nlint:\n\tOTHER\n"],
])("behind %j, %s covers only itself", async (command, entry, files, text) => {
  const [file] = entry.split("::");
  const goal = await runningGoal({ check: naming(command), accept: [entry] }, { ...files, [file]: text });
  goal.edit(file, "NAMED", "changed");
  expect(await goal.concerns()).toEqual([`check-changed ${file}`]);
  goal.edit(file, "OTHER", "changed");
  expect(await goal.concerns()).toContain(`!check-changed ${file}`);
});

test.each(["pythonpath", "tool.pytest.ini_options.pythonpath"])(
  "%s may be yet to be added, with its file",
  async (key) => {
    const goal = await runningGoal(
      { check: naming("pytest"), accept: [`pyproject.toml::${key}`] },
      { [TESTS]: PYTHON[TESTS] },
    );
    goal.write({ "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = ["src"]\n' });
    expect(await goal.concerns()).toEqual(["check-changed pyproject.toml"]);
  },
);

test("tests may move along with the accepted setting that says where they are", async () => {
  const goal = await python(["pyproject.toml::testpaths"], {
    "pyproject.toml": '[tool.pytest.ini_options]\ntestpaths = ["tests"]\n',
  });
  await goal.start();
  goal.git("mv", "tests", "checks");
  goal.edit("pyproject.toml", '"tests"', '"checks"');
  expect(await goal.concerns()).toEqual(["check-changed pyproject.toml"]);
});

test.each([
  `${TESTS}::test_v3`,
  "tests/test_none.py",
  "pyproject.toml",
  "pyproject.toml::pythonpth",
  "src/a.txt",
])("%s names nothing, and the start is refused at its line", async (entry) => {
  const goal = await python([entry]);
  const line = goal.read("goals/g/GOAL.md").split("\n").indexOf(`- \`${entry}\``) + 1;
  await expect(goal.start()).rejects.toThrow(`goals/g/GOAL.md:${line}: `);
});

test("an entry that a new start adds is shown, and erases no concern", async () => {
  const goal = await python([]);
  await goal.start();
  goal.edit(TESTS, "def test_v1", "@pytest.mark.skip\ndef test_v1");
  goal.editContract("## Master Plan", withSection(`${TESTS}::test_v1`));
  expect((await goal.verify()).obstacles[0]).toContain("accepted changes");
  await goal.start();
  expect(await goal.concerns()).toEqual(["acceptance-added goals/g/GOAL.md", `!test-skipped ${TESTS}`]);
  goal.write({ [TESTS]: PYTHON[TESTS].replace(OLD, "") });
  goal.editContract("max_hours: 8", "max_hours: 7");
  await goal.start();
  expect(await goal.concerns()).toContain(`!test-removed ${TESTS}`);
});

test("an entry outlasts a new start once its test is gone, and holds again when it is dropped", async () => {
  const goal = await python([`${TESTS}::test_v1`]);
  await goal.start();
  goal.edit(TESTS, OLD, "");
  goal.editContract("max_hours: 8", "max_hours: 7");
  await goal.start();
  expect(await goal.concerns()).toEqual([`test-removed ${TESTS}`]);
  goal.editContract(/## Accepted Changes[^#]*/, "");
  await goal.start();
  expect(await goal.concerns()).toEqual([`!test-removed ${TESTS}`]);
});

test("a contract does not accept a run of no tests", async () => {
  const files = { "a.test.js": 'const test = require("node:test");\ntest("a", () => {});\n' };
  const goal = await runningGoal({ check: ["node --test"], accept: ["a.test.js"] }, files);
  goal.git("rm", "--quiet", "a.test.js");
  expect(await goal.concerns()).toEqual(["test-removed a.test.js", "!no-test-ran C1"]);
});

test.each([
  ["- `a.py::test_a` (it goes with its function)", ["a.py::test_a"]],
  ["- `pyproject.toml`: `pythonpath`", ["pyproject.toml::pythonpath"]],
  ["- a.test.js::writes XML", ["a.test.js::writes XML"]],
  ["- `tests/**`", undefined],
  ["- `tests/`", undefined],
  ["- `a.py::*`", undefined],
  ["- `a.py` - but only the old tests", undefined],
  ["- The old tests", undefined],
  ["- `a.py`\n## Scope\n- `src/**`", undefined],
])("%j is read as %j, or else refused", (line, accept) => {
  const { terms, faults } = readContract(`## Accepted Changes\n${line}\n`);
  expect([terms.accept, faults.length]).toEqual([accept, accept ? 0 : 1]);
});

test("the command takes the flag, and tells of it at the start and when a concern holds", () => {
  const files = { ...PYTHON };
  expect(startedGoal(["--accept", TESTS], files).goal("start").stdout).toContain(`${TESTS} (2 tests)`);
  const project = startedGoal([], files);
  expect(project.goal("start").stdout).toContain("## Accepted Changes");
  project.write({ [TESTS]: OLD });
  expect(project.goal("verify").stdout).toContain("--accept FILE::NAME");
});

test.each([
  ["package.json::test", ["check.cjs", "package.json (scripts.pretest)"]],
  ["check.cjs", ["package.json (scripts.pretest)", "package.json (scripts.test)"]],
])("with %s accepted, start lists only %j as pinned", (entry, pinned) => {
  const project = startedGoal(["--check", "npm test", "--accept", entry], {
    "package.json": JSON.stringify({ scripts: { pretest: "echo ready", test: "node check.cjs" } }),
  });
  project.goal("pause");
  const [, listed] = /Pinned, as they are now:\n((?: {2}.*\n)+)/.exec(project.goal("start").stdout);
  expect(listed.trim().split(/\n +/).sort()).toEqual(pinned);
  expect(project.status().pinned).toHaveLength(3);
});
