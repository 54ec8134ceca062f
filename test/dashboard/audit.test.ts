import fs from "node:fs";
import { expect, test } from "vitest";
import { addGit, serve } from "../support/dashboard.js";
import { startedGoal } from "../support/goal.js";
import { skillText } from "../support/lint.js";
import { createProject } from "../support/project.js";

const poll = (read: () => unknown) => expect.poll(read, { timeout: 60_000 });

test("the rows say what the audit says", async () => {
  const project = createProject({ "skills/x/SKILL.md": skillText("x", "Do it. TODO: how.\n") });
  project.run(["install"]);
  const { skills, references } = project.run(["audit", "--json"]).json();
  const { rows } = await (await serve(project)).get("skills");
  const essence = ({ name, path, copies, score, hosts }) => ({ name, path, copies, score, hosts });
  expect(references).not.toEqual([]);
  expect(new Set(rows.map(essence))).toEqual(new Set([...skills, ...references].map(essence)));
  expect(rows.find(({ name }) => name === "x").errors).toBe(1);
  expect(rows.find(({ name }) => name === "goat").parity).toBe("in-step");
});

test("the overview counts what the config leaves out", async () => {
  const project = createProject({
    "skills/x/SKILL.md": skillText("x"),
    "goat-flow.config.yaml": 'ignore: ["**"]\n',
  });
  expect(await (await serve(project)).get("skills")).toMatchObject({
    rows: [],
    summary: { ignored: 1, suppressed: 0 },
  });
});

test("a finding comes with its lines, also in a reference saved with a BOM and CRLF", async () => {
  const { get, idOf } = await serve(
    createProject({
      "skills/x/SKILL.md": skillText("x", "Read [the notes](notes.md).\n"),
      "skills/x/notes.md": "\ufeffOne.\r\n\r\nTwo.\r\nTODO: three.\r\nEnd\u202e.\r\n",
    }),
  );
  const { findings } = await get(`skills/${await idOf("x")}`);
  expect(findings.find(({ rule }) => rule === "placeholder")).toMatchObject({
    line: 4,
    excerpt: { firstLine: 2, lines: ["", "Two.", "TODO: three.", "End⟨U+202E⟩."] },
  });
});

test("no credential is sent whole: not in a source, a diff or a draft's lines", async () => {
  const token = `ghp_${"Zq7Lm2Xv9Rt4".repeat(3)}`;
  const keyLines = ["MIIEvQ", "Kc8wTn", "Pd3hYs"].map((start) => start + "Bg9kqhL2iG7w5Rz".repeat(4));
  const key = [`-----BEGIN ${"PRIVATE"} KEY-----`, ...keyLines].join("\n");
  const text = (last: string) => skillText("x", `Send ${token} along.\n\n${key}\n\n${last}\n`);
  const { call, idOf } = await serve(
    createProject({
      ".claude/skills/x/SKILL.md": text("TODO: old."),
      ".agents/skills/x/SKILL.md": text("TODO: new."),
    }),
  );
  const detail = await (await call(`skills/${await idOf("x")}`)).text();
  const draft = await (await call("evaluate", { method: "POST", body: text("TODO") })).text();
  for (const sent of [detail, draft]) {
    expect(sent).toContain("Send ghp_… along.");
    for (const secret of [token, ...keyLines]) expect(sent).not.toContain(secret);
  }
  const { parity, findings } = JSON.parse(detail);
  expect(parity).toMatchObject({ state: "drifted", diffs: [expect.stringMatching(/^[-+]TODO: old/m)] });
  expect(findings.find(({ rule }) => rule === "placeholder").excerpt.lines.at(-1)).toContain("TODO");
});

test("it follows a first skills folder, an edit, a bad config and a removal", async () => {
  const project = createProject();
  const { get, call, idOf } = await serve(project);
  const errors = async () => (await get("skills")).rows?.map((row) => row.errors);
  expect(await errors()).toEqual([]);
  project.write({ ".claude/skills/x/SKILL.md": skillText("x") });
  await poll(errors).toEqual([0]);
  project.write({ ".claude/skills/x/SKILL.md": skillText("x", "Do it. TODO: how.\n") });
  await poll(errors).toEqual([1]);
  const id = await idOf("x");

  project.write({ "goat-flow.config.yaml": "rulez: {}\n" });
  await poll(() => get("skills")).toMatchObject({ message: expect.stringContaining("rulez") });
  project.write({ "goat-flow.config.yaml": "rules:\n  placeholder: warning\n" });
  await poll(errors).toEqual([0]);

  fs.rmSync(project.at(".claude"), { recursive: true });
  await poll(errors).toEqual([]);
  expect((await call(`skills/${id}`)).status).toBe(404);
});

test.skipIf(process.platform === "win32")(
  "it follows a linked skill, and survives a loop of links",
  async () => {
    const project = createProject({
      "../team/x/SKILL.md": skillText("x"),
      "skills/y/SKILL.md": skillText("y"),
    });
    fs.symlinkSync(project.at("../team/x"), project.at("skills/x"));
    fs.symlinkSync("..", project.at("skills/y/up"));
    fs.symlinkSync("self", project.at("skills/y/self"));
    const { get, idOf } = await serve(project);
    const id = await idOf("x");
    project.write({ "../team/x/SKILL.md": skillText("x", "Other words.\n") });
    await poll(async () => (await get(`skills/${id}`)).source).toContain("Other words.");
  },
);

test("after each change, every skill stands as a fresh audit has it", async () => {
  const project = createProject({
    ".github/skills/x/SKILL.md": skillText("x", "Read [the notes](notes.md).\n"),
    ".github/skills/y/SKILL.md": skillText("y"),
  });
  const { get } = await serve(project);
  const essence = ({ path, copies, score, hosts, findings }) => ({
    path,
    copies,
    score,
    hosts,
    findings: findings.map(({ rule }) => rule),
  });
  const served = async () =>
    (await Promise.all((await get("skills")).rows.map(({ id }) => get(`skills/${id}`)))).map(essence);
  for (const change of [
    {},
    { ".github/skills/x/notes.md": "Some notes.\n" },
    { ".github/skills/x/notes.md": "TODO: this.\n" },
    { ".github/skills/y/SKILL.md": skillText("x") },
    { ".github/skills/y/SKILL.md": skillText("y") },
    { ".claude/skills/y/SKILL.md": skillText("y") },
    { "goat-flow.config.yaml": "rules:\n  placeholder: off\n" },
  ]) {
    project.write(change);
    await poll(served).toEqual(project.run(["audit", "--json"]).json().skills.map(essence));
  }
});

test("a draft gets the score and the tips of evaluate", async () => {
  const project = createProject();
  const body = skillText("x", "Read [the guide](guide.md). TODO: more.\n");
  const { skills, tips } = project.run(["evaluate", "-", "--json"], { input: body }).json();
  const { call } = await serve(project);
  const evaluate = async (query = "") => (await call(`evaluate${query}`, { method: "POST", body })).json();
  expect(await evaluate()).toMatchObject({
    score: skills[0].score,
    losses: tips,
    findings: [{ rule: "placeholder" }],
  });
  expect(await evaluate("?kind=reference")).not.toHaveProperty("hosts");
});

test("a goal that is ready to start stands as goal status has it", async () => {
  const project = createProject();
  project.run(["goal", "new", "The tests pass", "--check", "npm test"]);
  const { goal } = await (await serve(project)).get("goal");
  const { phases, instructions, blockers, ...summary } = goal;
  expect(goal.status).toBe("PLANNED");
  expect(project.run(["goal", "status", "--json"]).json()).toMatchObject(summary);
});

test("a goal is no longer blocked by a change that was undone", async () => {
  const project = startedGoal(["--protect", "src/a.txt"]);
  project.write({ "src/a.txt": "new" });
  project.goal("verify");
  addGit(project);
  const { get } = await serve(project);
  expect((await get("goal")).goal.blockers).toEqual(["src/a.txt is protected, and has changed."]);
  project.git("checkout", "--quiet", "src/a.txt");
  expect((await get("goal")).goal).toMatchObject({ blockers: [], concerns: [] });
});
