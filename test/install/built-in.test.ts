import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { hashBytes } from "../../src/fs/fingerprint.js";
import { isOlder } from "../../src/install/sources/release.js";
import { createProject, REPOSITORY } from "../support/project.js";
import { actions, commit, FOLDERS, LOCK, snapshot } from "./support.js";

const SKILLS = path.join(REPOSITORY, "skills");
const [first, second] = fs
  .readdirSync(SKILLS)
  .filter((name) => fs.existsSync(path.join(SKILLS, name, "SKILL.md")));

test("installs the pack in three folders and the shared documents once, then takes it all back", () => {
  const project = createProject();
  expect(project.run(["install"])).toMatchObject({ status: 0, stderr: "" });
  for (const folder of FOLDERS)
    expect(snapshot(project.at(folder))).toEqual(snapshot(SKILLS, ["skill-docs"]));
  expect(snapshot(project.at(".goat-flow/skill-docs"))).toEqual(snapshot(path.join(SKILLS, "skill-docs")));
  expect(project.git("status", "--porcelain", "--untracked-files")).not.toContain(".goat-flow/local");
  expect(project.run(["parity", "--frozen"]).status).toBe(0);

  expect(project.run(["uninstall"]).status).toBe(0);
  expect(snapshot(project.root)).toEqual({});
});

test("a dry run writes nothing and lists what the real run does", () => {
  const project = createProject();
  const dry = project.run(["install", "--dry-run", "--json"]).json();
  const text = project.run(["install", "--dry-run"]).stdout;
  expect(snapshot(project.root)).toEqual({});
  expect(project.run(["install", "--json"]).json()).toEqual({ ...dry, dryRun: false });

  const written = Object.entries(snapshot(project.root, [LOCK, ".goat-flow/local"])).filter(
    ([, is]) => is !== "folder",
  );
  expect(actions(dry).sort()).toEqual(written.map(([file]) => `create ${file}`).sort());
  for (const [file] of written) expect(text).toContain(file);
});

test("an edited and committed skill survives a fresh clone and an install", () => {
  const project = createProject();
  const file = `.claude/skills/${first}/SKILL.md`;
  project.run(["install"]);
  project.write({ [file]: "Ours.\n" });
  commit(project);

  const clone = createProject({}, { git: false });
  clone.git("clone", "--quiet", project.root, ".");
  const { status, stdout } = clone.run(["install"]);
  expect(status).toBe(0);
  expect(stdout).toContain(`${file}  your edit stays`);
  expect(clone.read(file)).toBe("Ours.\n");
  expect(clone.git("status", "--porcelain", "--ignored")).toBe("");
});

test("hosts and skills that were left out stay out until they are named", () => {
  const project = createProject();
  project.run(["install", "--agent", "claude", "--skill", first]);
  project.run(["install", "--update"]);
  expect(fs.readdirSync(project.at(".claude/skills"))).toEqual([first]);
  expect(project.exists(".agents")).toBe(false);

  project.run(["install", "--skill", second]);
  project.run(["install", "--agent", "codex"]);
  expect(fs.readdirSync(project.at(".agents/skills"))).toEqual([first, second]);
  expect(project.exists(".github")).toBe(false);
});

test("--global works in the home folder alone", () => {
  const project = createProject();
  const options = { env: { PATH: "" } };
  expect(project.run(["install", "--global"], options).stdout).toContain("~/.claude/skills");
  expect(fs.readdirSync(project.home).sort()).toEqual([".agents", ".claude", ".copilot", ".goat-flow"]);
  expect(project.exists(path.join(project.home, ".goat-flow", LOCK))).toBe(true);
  expect(snapshot(project.root)).toEqual({});

  project.run(["uninstall", "--global"], options);
  expect(snapshot(project.home)).toEqual({});
});

test("finds the root from a subfolder, and takes a named folder as it is", () => {
  const project = createProject({ "a/b/file": "" });
  const report = project.run(["install", "--agent", "claude", "--json"], { cwd: "a/b" }).json();
  expect(actions(report)).toContain(`create ../../.claude/skills/${first}/SKILL.md`);
  project.run(["install", "a"]);
  expect(project.exists(`a/${LOCK}`)).toBe(true);
});

test("someone with skills of the same names gets conflicts and a way over", () => {
  const file = `.claude/skills/${first}/SKILL.md`;
  const project = createProject({ [file]: "Theirs.\n", ".goat-flow/.gitignore": "*\n" });
  const { status, stdout, stderr } = project.run(["install"]);
  expect(status).toBe(1);
  expect(stdout).toContain("@blundergoat/goat-flow");
  expect(stderr).toContain("the ignore rule at .goat-flow/.gitignore:1");

  expect(project.run(["install", "--force"]).status).toBe(0);
  expect(project.read(`.goat-flow/local/backups/1/${file}`)).toBe("Theirs.\n");
  expect(project.run(["parity", "--frozen"]).status).toBe(0);
});

test.each([
  [["install", "--skill", `${first}x`], `Did you mean ${first}?`],
  [["install", "missing"], "missing does not exist"],
  [["install", ".", "--global"], "Give one or the other"],
  [["install", "--force", "README.md"], "names no file"],
  [["install", "--from", "nowhere"], "neither a folder nor a git URL"],
  [["install", "--from", "."], "holds no skill"],
  [["uninstall", "--skill", "nothing"], "No skill named"],
  [["parity"], "There is no skill"],
])("%j cannot run, and writes nothing", (args, message) => {
  const project = createProject();
  const { status, stderr } = project.run(args);
  expect(stderr).toContain(message);
  expect([status, stderr.trimEnd().split("\n").length]).toEqual([2, 2]);
  expect(snapshot(project.root)).toEqual({});
});

test("a first install follows the config's agents, and later ones the lock", () => {
  const project = createProject({ "goat-flow.config.yaml": "agents: [claude]\n" });
  project.run(["install", "--skill", first]);
  project.write({ "goat-flow.config.yaml": "agents: [codex]\n" });
  project.run(["install", "--skill", second]);
  expect(FOLDERS.filter(project.exists)).toEqual([".claude/skills"]);
});

test("an older goat-flow takes the pack backwards only when it is named", () => {
  const project = createProject();
  project.run(["install", "--agent", "claude"]);
  const lock = JSON.parse(project.read(LOCK));
  const release = lock.sources.builtin.ref;
  // As a later release would leave it, with one skill changed and one dropped.
  const file = `.claude/skills/${first}/SKILL.md`;
  const newer = `${project.read(file)}Newer.\n`;
  lock.sources.builtin.ref = "999.0.0";
  lock.skills[first].files["SKILL.md"].hash = hashBytes(Buffer.from(newer));
  delete lock.skills[second];
  fs.rmSync(project.at(`.claude/skills/${second}`), { recursive: true });
  project.write({ [file]: newer, [LOCK]: JSON.stringify(lock) });

  const before = snapshot(project.root);
  const { status, stdout } = project.run(["install", "--update"]);
  expect([status, stdout]).toEqual([1, expect.stringContaining("goat-flow install --from builtin")]);
  expect(snapshot(project.root)).toEqual(before);

  expect(project.run(["install", "--from", "builtin"]).status).toBe(0);
  expect(project.read(file)).not.toContain("Newer.");
  expect(JSON.parse(project.read(LOCK)).sources.builtin.ref).toBe(release);
});

test.each([
  ["0.9.0", "0.10.0"],
  ["1.0.0-rc.2", "1.0.0-rc.10"],
  ["1.0.0-rc.1", "1.0.0"],
  [undefined, "0.1.0"],
])("release %s is older than %s", (older, newer) => {
  expect([isOlder(older, newer), isOlder(newer, older), isOlder(newer, newer)]).toEqual([true, false, false]);
});

test("the folders that gain files include that of the shared documents", () => {
  const project = createProject();
  expect(project.run(["install", "--agent", "claude"]).stdout).toContain(
    "New files are in .claude/skills and .goat-flow/skill-docs.",
  );
  expect(project.run(["install", "--agent", "codex", "--json"]).json().newFilesIn).toEqual([
    ".agents/skills",
  ]);
});
