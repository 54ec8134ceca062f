import fs from "node:fs";
import { expect, test } from "vitest";
import { createProject } from "../support/project.js";
import {
  actions,
  installed,
  isExecutable,
  LOCK,
  link,
  onWindows,
  PACK,
  remove,
  skill,
  snapshot,
} from "./support.js";

const ENTRY = ".claude/skills/alpha/SKILL.md";
const GUIDE = ".claude/skills/alpha/references/guide.md";
const BACKUPS = ".goat-flow/local/backups/1";

test("an update keeps edits and added files, and removes only what is unchanged", () => {
  const project = installed(
    { "pack/alpha/old.md": "Old.\n", "pack/alpha/older.md": "Older.\n" },
    "--agent",
    "claude",
  );
  remove(project, "pack/alpha/old.md");
  remove(project, "pack/alpha/older.md");
  project.write({
    "pack/alpha/SKILL.md": skill("alpha", "New."),
    [GUIDE]: "Mine.\n",
    ".claude/skills/alpha/older.md": "Mine.\n",
    ".claude/skills/alpha/added.md": "Mine.\n",
  });
  expect(actions(project.run(["install", "--json"]).json())).toEqual([
    `update ${ENTRY}`,
    "remove .claude/skills/alpha/old.md",
    "leave .claude/skills/alpha/older.md",
    `keep ${GUIDE}`,
  ]);
  project.run(["uninstall"]);
  expect(snapshot(project.at(".claude/skills"))).toEqual({
    alpha: "folder",
    "alpha/added.md": "- Mine.\n",
    "alpha/older.md": "- Mine.\n",
    "alpha/references": "folder",
    "alpha/references/guide.md": "- Mine.\n",
  });
});

function inConflict() {
  const project = installed();
  project.write({
    [GUIDE]: "Mine.\n",
    "pack/alpha/references/guide.md": "Theirs.\n",
    "pack/alpha/SKILL.md": skill("alpha", "New."),
    "pack/beta/SKILL.md": skill("beta", "New."),
  });
  return project;
}

test("a conflict holds back that skill in every folder, and the others go on", () => {
  const project = inConflict();
  const { status, stdout } = project.run(["install"]);
  expect(status).toBe(1);
  expect(stdout).toContain(`goat-flow install --force ${GUIDE}`);
  expect(stdout).toContain(`goat-flow install --keep ${GUIDE}`);
  expect(project.read(".agents/skills/alpha/SKILL.md")).toBe(skill("alpha"));
  expect(project.read(".agents/skills/beta/SKILL.md")).toBe(skill("beta", "New."));
});

test("--force with a path backs that file up, says where, and touches no other edit", () => {
  const project = inConflict();
  project.run(["install"]);
  project.write({ ".claude/skills/beta/SKILL.md": "Unrelated.\n" });
  const { status, stdout } = project.run(["install", "--force", "references/guide.md"], {
    cwd: ".claude/skills/alpha",
  });
  expect(status).toBe(0);
  expect(stdout).toContain(BACKUPS);
  expect([project.read(GUIDE), project.read(`${BACKUPS}/${GUIDE}`)]).toEqual(["Theirs.\n", "Mine.\n"]);
  expect(project.read(".claude/skills/beta/SKILL.md")).toBe("Unrelated.\n");
});

test("--keep settles a conflict for good, and wins over --force", () => {
  const project = inConflict();
  expect(project.run(["install", "--force", "--keep", GUIDE]).status).toBe(0);
  expect(project.run(["install"]).status).toBe(0);
  expect([project.read(GUIDE), project.read(ENTRY)]).toEqual(["Mine.\n", skill("alpha", "New.")]);
});

test("a file that was there first is backed up before it is changed or removed", () => {
  const project = installed({ [ENTRY]: skill("alpha"), [GUIDE]: "Guide.\n" });
  project.write({ "pack/alpha/SKILL.md": skill("alpha", "New.") });
  project.run(["install"]);
  project.run(["uninstall"]);
  expect(project.read(`${BACKUPS}/${ENTRY}`)).toBe(skill("alpha"));
  expect(project.read(`.goat-flow/local/backups/2/${GUIDE}`)).toBe("Guide.\n");
  expect(project.exists(".goat-flow/local/backups/2/.agents")).toBe(false);
});

test("a run with nothing to do writes nothing, even after a checkout with CRLF and a BOM", () => {
  const project = installed();
  const crlf = (file) => project.read(file).replaceAll("\n", "\r\n");
  project.write({ [ENTRY]: crlf(ENTRY), [LOCK]: `\uFEFF${crlf(LOCK)}` });
  const before = snapshot(project.root);
  expect(actions(project.run(["install", "--json"]).json())).toEqual([]);
  expect(project.run(["parity", "--frozen"]).status).toBe(0);
  expect(snapshot(project.root)).toEqual(before);
});

test("a release may turn a file into a folder, a folder into a file, or change a name's case", () => {
  const project = installed({ "pack/alpha/notes": "File.\n", "pack/alpha/Forms.md": "Forms.\n" });
  for (const each of ["notes", "references", "Forms.md"]) remove(project, `pack/alpha/${each}`);
  project.write({
    "pack/alpha/notes/a.md": "A.\n",
    "pack/alpha/references": "File.\n",
    "pack/alpha/forms.md": "Forms.\n",
  });
  expect(project.run(["install"]).status).toBe(0);
  expect(snapshot(project.at(".claude/skills"))).toEqual(snapshot(project.at("pack")));
});

test.each([
  ["a folder", `${GUIDE}/mine.md`],
  ["a file where a folder should be", ".claude/skills/alpha/references"],
  ["a name in another case", ".claude/skills/alpha/references/GUIDE.md"],
])("%s is a conflict, and --force moves it to the backups", (_, mine) => {
  const project = createProject({ ...PACK, [mine]: "Mine.\n" });
  expect(project.run(["install", "--from", "pack"]).status).toBe(1);
  expect(project.exists(ENTRY)).toBe(false);
  expect(project.run(["install", "--force"]).status).toBe(0);
  expect([project.read(GUIDE), project.read(`${BACKUPS}/${mine}`)]).toEqual(["Guide.\n", "Mine.\n"]);
});

test.skipIf(onWindows)("nothing is written or removed through a link in a copy", () => {
  const project = installed({ "elsewhere/guide.md": "Guide.\n" });
  remove(project, ".claude/skills/alpha/references");
  link(project, ".claude/skills/alpha/references", "../../../elsewhere");
  project.write({ "pack/alpha/references/guide.md": "New.\n" });
  expect(project.run(["install"]).stdout).toContain(".claude/skills/alpha/references  a link is in the way");
  project.run(["uninstall"]);
  expect(project.read("elsewhere/guide.md")).toBe("Guide.\n");
});

test.skipIf(onWindows)("a new executable bit is an update", () => {
  const project = installed();
  fs.chmodSync(project.at("pack/alpha/references/guide.md"), 0o755);
  project.run(["install"]);
  expect(isExecutable(project.at(GUIDE))).toBe(true);
});

test.each([
  ["refs", "refs"],
  ["refs", "Refs/guide.md"],
  ["Refs", "refs/mine.md"],
])("--force backs up all of %s/ when a release puts %s in its place", (folder, next) => {
  const files = { "alpha/SKILL.md": skill("alpha"), [`alpha/${folder}/guide.md`]: "Guide.\n" };
  // Already in place, so that install adopts them and backs each up before it goes.
  const project = createProject(
    Object.fromEntries(
      ["pack", ".claude/skills"].flatMap((top) =>
        Object.entries(files).map(([file, text]) => [`${top}/${file}`, text]),
      ),
    ),
  );
  project.run(["install", "--from", "pack", "--agent", "claude"]);
  remove(project, `pack/alpha/${folder}`);
  project.write({ [`pack/alpha/${next}`]: "New.\n", [`.claude/skills/alpha/${folder}/mine.md`]: "Mine.\n" });
  expect(project.run(["install", "--force"])).toMatchObject({ status: 0, stderr: "" });
  expect(snapshot(project.at(".claude/skills"))).toEqual(snapshot(project.at("pack")));
  expect(snapshot(project.at(`${BACKUPS}/.claude/skills/alpha/${folder}`))).toEqual({
    "guide.md": "- Guide.\n",
    "mine.md": "- Mine.\n",
  });
});
