import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { commit, onWindows, PACK, repository, skill } from "../install/support.js";
import { startedGoal } from "../support/goal.js";
import { createProject, type Project } from "../support/project.js";

/** A title change, a colour, a bell, a backspace, a C1 introducer, an override and an isolate. */
const CONTROLS = "q\u001b]0;x\u0007\u001b[31m\b\u009b2J\u202e\u2066q";
/** What git and the lock allow in a name. */
const OVERRIDE = "q\u202eq";
const RAW = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/u;
const FINDING_FORMATS = ["text", "json", "sarif", "github", "markdown"];

/** Runs each command in each format, and requires that the characters were shown, and only ever as escapes. */
function expectEscaped(project: Pick<Project, "run">, commands: string[][], formats = ["text", "json"]) {
  const outputs = commands.flatMap((args) =>
    formats.map((format) => {
      const { stdout, stderr } = project.run([...args, "--format", format]);
      expect(stdout + stderr, `${args[0]} ${args[1]} as ${format}`).not.toMatch(RAW);
      expect(stderr).not.toMatch(/unknown option|a bug in goat-flow/);
      return stdout + stderr;
    }),
  );
  expect(outputs.join("")).toContain("\\u202e");
}

describe.skipIf(onWindows)("control characters never reach the terminal", () => {
  test("from a prompt, a Goal Gate block, a contract or their names", () => {
    const files = {
      [`goals/${CONTROLS}\r.md`]: `/goal Make ${CONTROLS} better in [your ${CONTROLS} here]\rnow`,
      "goals/block.md": `Goal Gate\n- Decision: ${CONTROLS}\n`,
      [`goals/${CONTROLS}/GOAL.md`]: `---\nstatus: ${CONTROLS}\nmax_iterations: ${CONTROLS}\n---\n`,
    };
    const project = createProject(files);
    project.git("add", "--all");
    const lint = ["lint-goal", ...Object.keys(files), `${CONTROLS}.txt`];
    expectEscaped(project, [lint, ["check"], ["check", "--staged"]], FINDING_FORMATS);
    expectEscaped(project, [
      ["goal", "status"],
      ["goal", "start"],
      ["gate", "--objective", CONTROLS, "--prompt", `a\n${CONTROLS}`],
      ["gate", "--host", CONTROLS],
    ]);
  });

  test("from a goal's objective, checks, output, steps or stray files", () => {
    const project = startedGoal(["--check", `node noisy.cjs '${CONTROLS}'`, "--scope", "src", OVERRIDE], {
      "noisy.cjs": 'console.log(process.argv[2] + "\\r" + process.argv[2]); process.exit(1)',
    });
    project.editContract("The work is done", CONTROLS);
    project.goal("start");
    project.write({ [`${CONTROLS}\r`]: "" });
    const { stdout, stderr, json } = project.run(["goal", "hook", "claude"], { input: "{}" });
    expect(stdout + stderr + json().reason).not.toMatch(RAW);
    expect(json().reason).toContain("\\u202e");
    const steps = [
      ["start"],
      ["log", CONTROLS],
      ["verify"],
      ["complete"],
      ["next"],
      ["block", "--reason", `${CONTROLS}\r`, "--option", CONTROLS],
      ["status"],
      ["report"],
      ["resume"],
      ["abandon"],
      ["status", CONTROLS],
      ["new", CONTROLS, "--check", CONTROLS],
    ];
    expectEscaped(
      project,
      steps.map((step) => ["goal", ...step]),
    );
    expect(project.read("goals/g/SESSION_TIME_REPORT.md")).not.toMatch(RAW);
  });

  test.each([
    ["goat-flow.config.yaml", `${JSON.stringify(CONTROLS).replace("\u009b", "\\x9b")}: 1`],
    ["goat-flow.lock.json", JSON.stringify({ schemaVersion: 1, sources: { [CONTROLS]: {} } })],
  ])("from %s", (file, text) => {
    expectEscaped(createProject({ ...PACK, [file]: text }), [["check"], ["parity"], ["goal", "setup"]]);
  });

  test("from a pack's names and text, a git ref or a project's folder", () => {
    const source = repository({
      [`${OVERRIDE}/SKILL.md`]: skill(OVERRIDE),
      [`${OVERRIDE}/${OVERRIDE}.md`]: "a\n",
      [`${CONTROLS}/SKILL.md`]: skill("a"),
      "b/SKILL.md": skill("b"),
      [`b/${CONTROLS}.md`]: "",
    });
    source.git("branch", OVERRIDE);
    const project = createProject({ [`${CONTROLS}/goat-flow.config.yaml`]: "" });
    const from = (ref: string) => ["install", CONTROLS, "--from", `${source.url}#${ref}`];
    expectEscaped(project, [
      from(CONTROLS),
      from(`${OVERRIDE}x`),
      [...from(OVERRIDE), "--dry-run"],
      from(OVERRIDE),
    ]);

    const edit = () =>
      project.write({ [`${CONTROLS}/.claude/skills/${OVERRIDE}/${OVERRIDE}.md`]: `${CONTROLS}\rb\n` });
    edit();
    expectEscaped(project, [["parity", CONTROLS, "--diff"]], FINDING_FORMATS);
    const sync = ["parity", CONTROLS, "--sync", ".agents/skills"];
    expectEscaped(project, [sync], ["github"]);
    edit();
    fs.appendFileSync(source.at(`${OVERRIDE}/${OVERRIDE}.md`), "c\n");
    commit(source);
    expectEscaped(project, [from("main"), [...from("main"), "--force"], ["uninstall", CONTROLS]]);
  });
});
