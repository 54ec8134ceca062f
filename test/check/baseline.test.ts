import fs from "node:fs";
import path from "node:path";
import { format } from "prettier";
import { expect, test } from "vitest";
import { defineRule } from "../../src/index.js";
import { open } from "../support/api.js";
import { skillText } from "../support/lint.js";
import { createProject, type Project, REPOSITORY } from "../support/project.js";
import { BROKEN, commitAll, GOOD } from "./support.js";

const FILE = "goat-flow.baseline.txt";
const X = "skills/x/SKILL.md";
const broken = (...names: string[]) =>
  Object.fromEntries(
    names.map((name) => [`skills/${name}/SKILL.md`, skillText(name, "Read [it](gone.md).\n")]),
  );
const mended = (name: string) => ({ [`skills/${name}/SKILL.md`]: skillText(name) });
const recorded = (project: Project) => project.read(FILE).match(/(?<=^skills\/)\w+/gm);

async function baselined(files: Record<string, string>) {
  const project = createProject(files);
  const api = await open(project);
  await api.baseline();
  // These skills all have one description.
  const messages = async (options = {}) =>
    (await api.check(options)).findings
      .filter(({ rule }) => rule !== "overlapping-trigger")
      .map(({ message }) => message);
  return { project, api, messages };
}

test("check passes over old findings and counts them, and --no-baseline shows them", () => {
  const project = createProject(broken("x"));
  expect(project.run(["baseline"], { cwd: "skills" })).toMatchObject({ status: 0 });
  expect(project.run(["check", "--strict"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("1 old finding in the baseline passed over"),
  });
  expect(project.run(["check", "--no-baseline"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("gone.md"),
  });
});

test.each([
  ["on a line above", "See [new](new.md).\n\nRead [it](gone.md).\n", "new.md does not exist."],
  ["on the same line", "Read [it](gone.md) and [new](new.md).\n", "new.md does not exist."],
  ["to the same file", "Read [it](gone.md).\n\nRead [it](gone.md).\n", "gone.md does not exist."],
])("a second dead link %s is the only finding", async (_, body, message) => {
  const { project, messages } = await baselined({ [X]: BROKEN });
  project.write({ [X]: skillText("x", body) });
  expect(await messages()).toEqual([message]);
});

test("entries survive moved lines, Prettier and CRLF", async () => {
  const body = "* Read [it](gone.md) *now*.\n* TODO: write *this* step\n";
  const { project, api } = await baselined({ [X]: skillText("x", body) });
  const formatted = await format(skillText("x", `First look.\n\n${body}`), { parser: "markdown" });
  project.write({
    [X]: formatted.replaceAll("\n", "\r\n"),
    [FILE]: `\ufeff${project.read(FILE).replaceAll("\n", " \r\n")}`,
  });
  expect(await api.check()).toMatchObject({ findings: [], summary: { baselined: 2, mended: 0 } });
});

test("an entry survives a reworded message, and a run without its rule", async () => {
  const project = createProject({ [X]: GOOD });
  const saying = (message: string) =>
    open(project, [
      defineRule({
        id: "team/a",
        kind: "skill",
        severity: "error",
        summary: "A.",
        check: () => [{ message, hint: "B." }],
      }),
    ]);
  await (await saying("One.")).baseline();
  await (await open(project)).baseline({ prune: true });
  expect(await (await saying("Two.")).check()).toMatchObject({ findings: [], summary: { baselined: 1 } });
});

test("an entry covers a new copy of its skill", async () => {
  const { project, api } = await baselined({ ".claude/skills/x/SKILL.md": BROKEN });
  project.write({ ".agents/skills/x/SKILL.md": BROKEN });
  await api.baseline({ prune: true });
  expect(await api.check()).toMatchObject({ findings: [], summary: { baselined: 1 } });
});

test.each(["skills", ".agents/skills", ".claude/skills"])(
  "a dead link added to the copy in %s brings back no old finding of any copy",
  async (edited) => {
    const files = ["skills", ".agents/skills", ".claude/skills"].map((each) => [
      `${each}/x/SKILL.md`,
      BROKEN,
    ]);
    const { project, messages } = await baselined(Object.fromEntries(files));
    commitAll(project);
    project.write({ [`${edited}/x/SKILL.md`]: `${BROKEN}\nSee [new](new.md).\n` });
    project.git("add", "--all");
    for (const options of [{}, { staged: true }])
      expect((await messages(options)).filter((each) => each.endsWith("not exist."))).toEqual([
        "new.md does not exist.",
      ]);
  },
);

test("a copy that is out of step in the baseline excuses no other", async () => {
  const saying = (body: string) => skillText("x", `${body}\n`);
  const { project, api } = await baselined({
    ".agents/skills/x/SKILL.md": saying("Run one."),
    ".claude/skills/x/SKILL.md": saying("Run two."),
  });
  project.write({ ".github/skills/x/SKILL.md": saying("Run three.") });
  expect((await api.check()).findings.map(({ rule }) => rule)).toContain("copy-differs");
});

test("entries follow a skill that is moved, and cover neither a namesake nor a new name", async () => {
  const { project, api, messages } = await baselined({ [X]: BROKEN });
  project.write({ "plugins/a/skills/x/SKILL.md": BROKEN });
  expect(await messages()).toEqual(["gone.md does not exist."]);
  fs.rmSync(project.at("skills"), { recursive: true });
  await api.baseline({ prune: true });
  expect(await messages()).toEqual([]);
  fs.rmSync(project.at("plugins"), { recursive: true });
  project.write(broken("y"));
  expect(project.run(["check"])).toMatchObject({ status: 1, stdout: expect.stringContaining("renamed") });
});

test("entries follow a renamed folder whose skill keeps its name, and cover no copy and no new fault", async () => {
  const { project, api } = await baselined({ [X]: BROKEN });
  const deadLinks = async () =>
    (await api.check()).findings
      .filter(({ rule }) => rule === "broken-reference")
      .map(({ message }) => message);
  project.write({ "skills/y/SKILL.md": BROKEN });
  expect(await deadLinks()).toEqual(["gone.md does not exist."]);
  fs.rmSync(project.at("skills/x"), { recursive: true });
  expect(await deadLinks()).toEqual([]);
  project.write({ "skills/y/SKILL.md": `${BROKEN}\nSee [new](new.md).\n` });
  expect(await deadLinks()).toEqual(["new.md does not exist."]);
});

test("--prune drops what is mended, and never adds", async () => {
  const { project, api } = await baselined(broken("a", "b"));
  project.write({ ...mended("a"), ...broken("c") });
  expect((await api.check()).summary).toMatchObject({ errors: 1, baselined: 1, mended: 1 });
  expect((await api.baseline({ prune: true })).summary).toEqual({
    baselined: 1,
    added: 0,
    dropped: 1,
    unrecorded: 1,
  });
  expect(recorded(project)).toEqual(["b"]);
  fs.rmSync(project.at(FILE));
  await expect(api.baseline({ prune: true })).rejects.toThrow("no baseline");
});

test.each([false, true])(
  "in a sparse checkout, prune: %s keeps the entries of hidden skills",
  async (prune) => {
    const { project, api } = await baselined(broken("a", "b"));
    commitAll(project);
    project.git("sparse-checkout", "set", "skills/a");
    expect((await api.baseline({ prune })).summary.dropped).toBe(0);
    expect(recorded(project)).toEqual(["a", "b"]);
  },
);

test("--staged reads the baseline in the index, and a change to it judges every skill", async () => {
  const { project, messages } = await baselined({ [X]: BROKEN });
  project.git("add", X);
  expect(await messages({ staged: true })).toHaveLength(1);
  project.git("add", FILE);
  expect(await messages({ staged: true })).toEqual([]);
  commitAll(project);
  project.git("rm", "--cached", FILE);
  expect(await messages({ staged: true })).toHaveLength(1);
});

async function twoBranches(ours: Record<string, string>, theirs: Record<string, string>) {
  const made = await baselined(broken("b", "d", "f", "h"));
  const { project, api } = made;
  commitAll(project);
  for (const [branch, files] of Object.entries({ theirs, ours })) {
    project.git("checkout", "--quiet", "-b", branch, "main");
    project.write(files);
    await api.baseline();
    commitAll(project);
  }
  return made;
}

test("git merges two branches that each added and dropped entries", async () => {
  const { project, messages } = await twoBranches(
    { ...broken("a"), ...mended("b") },
    { ...broken("z"), ...mended("f") },
  );
  project.git("merge", "theirs");
  expect(recorded(project)).toEqual(["a", "d", "h", "z"]);
  expect(await messages()).toEqual([]);
});

test.each(["merge", "diff3"])(
  "--prune settles a conflict between neighbours, in the style %s",
  async (style) => {
    const { project, api, messages } = await twoBranches(
      { ...broken("c"), ...mended("b") },
      { ...broken("cc"), ...mended("d") },
    );
    expect(() => project.git("-c", `merge.conflictStyle=${style}`, "merge", "theirs")).toThrow();
    await expect(api.check()).rejects.toThrow("merge conflict");
    await api.baseline({ prune: true });
    expect(recorded(project)).toEqual(["c", "cc", "f", "h"]);
    expect(await messages()).toEqual([]);
  },
);

test.each([
  ["version 2\n", "newer goat-flow"],
  ["version 1\nskills/x/SKILL.md\n", `${FILE}:2`],
  ["", "lacks its line"],
])("the baseline %j is refused, and left as it is", async (text, cause) => {
  const project = createProject({ [X]: BROKEN, [FILE]: text });
  const api = await open(project);
  await expect(api.check()).rejects.toThrow(cause);
  await expect(api.baseline()).rejects.toThrow(cause);
  expect(project.read(FILE)).toBe(text);
});

test("the frozen sample of version 1 still covers its findings, and is what is written", async () => {
  const sample = fs.readFileSync(path.join(REPOSITORY, "fixtures/formats/baseline-1.txt"), "utf8");
  const project = createProject({
    [X]: skillText("x", "Read [it](gone.md), then [again](gone.md).\n\nTODO: write this step\n"),
    "skills/my group/long/SKILL.md": skillText("long", "Run the next step.\n".repeat(600)),
    [FILE]: sample,
  });
  const api = await open(project);
  await api.baseline({ prune: true });
  expect(project.read(FILE)).toBe(sample);
  expect((await api.check()).summary).toMatchObject({ errors: 0, baselined: 3 });
});

test("old findings are counted as they were reported, once for each cause", async () => {
  const text = skillText("x", "Read [it](gone.md).\n");
  const { api } = await baselined({ [X]: text, ".claude/skills/x/SKILL.md": `${text}\nOne more line.\n` });
  const { errors, warnings } = (await api.check({ baseline: false })).summary;
  expect(errors).toBeGreaterThan(0);
  expect((await api.check()).summary.baselined).toBe(errors + warnings);
});
