import { expect, test } from "vitest";
import { addProgram, isRunnerAlive, RUNS, replyOf, serve, VERDICT } from "../support/dashboard.js";
import { skillText } from "../support/lint.js";
import { createProject } from "../support/project.js";

const poll = (read: () => unknown) => expect.poll(read, { timeout: 60_000 });

async function withRunner(script: string) {
  const project = createProject({ "skills/x/SKILL.md": skillText("x") });
  addProgram(project, "codex", script);
  const server = await serve(project);
  const id = await server.idOf("x");
  const start = (runner = "codex") => server.call(`skills/${id}/run?runner=${runner}`, { method: "POST" });
  return { ...server, project, id, start, review: () => server.get(`skills/${id}/review`) };
}

test("a run stores the verdict that the command line reads, from the same prompt", async () => {
  const { project, id, start, review, get, call } = await withRunner(RUNS.answers());
  const assessed = () =>
    project.run(["assess", "x", "--json"], { env: { PATH: project.at("../bin") } }).json();
  expect(await (await call(`skills/${id}/prompt`)).text()).toBe(assessed().prompt);
  await start();
  await poll(review).toMatchObject({ assessment: { runner: "codex", verdict: VERDICT } });
  expect(assessed().assessment).toEqual((await review()).assessment);

  project.write({ "skills/x/run.py": "print(1)\n" });
  const gates = { [id]: { gate: "revise", stale: true } };
  await poll(() => get("reviews")).toEqual({ runners: ["codex"], running: [], gates });
});

test("a failed run, a missing runner and a malformed reply each say why", async () => {
  const { id, start, review, call } = await withRunner(RUNS.fails);
  const failure = async () => (await review()).failure?.message;
  await start();
  await poll(failure).toContain('Codex failed (exit 4): "Please sign in"');
  await start("gemini");
  await poll(failure).toContain('"gemini" is not on the PATH');
  expect((await start("node")).status).toBe(422);

  const paste = (body: string) => call(`skills/${id}/review`, { method: "POST", body });
  expect((await (await paste("Fine by me.")).json()).message).toContain("no JSON block");
  await paste(replyOf(VERDICT));
  expect(await review()).toEqual({ assessment: expect.objectContaining({ verdict: VERDICT }) });
});

test.skipIf(process.platform === "win32").each(["cancelling", "stopping the server"])(
  "%s ends the runner and stores nothing",
  async (way) => {
    const { project, id, start, review, call, stop } = await withRunner(RUNS.hangs);
    await start();
    await poll(async () => (await review()).running?.output).toContain("Thinking it over");
    expect((await start()).status).toBe(422);
    expect(isRunnerAlive(project)).toBe(true);
    if (way === "cancelling") {
      await call(`skills/${id}/run`, { method: "DELETE" });
      expect(await review()).toEqual({});
    } else expect(await stop()).toBe(0);
    expect([isRunnerAlive(project), project.exists(".goat-flow")]).toEqual([false, false]);
  },
);
