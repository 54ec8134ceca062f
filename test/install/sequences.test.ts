import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CannotRun } from "../../src/cannot-run.js";
import { planInstall } from "../../src/install/install.js";
import { Offers } from "../../src/install/offers.js";
import { carryOut } from "../../src/install/run.js";
import { projectScope } from "../../src/install/scope.js";
import { planSync } from "../../src/install/sync.js";
import { planUninstall } from "../../src/install/uninstall.js";
import { createProject } from "../support/project.js";
import { FOLDERS, PACK, snapshot } from "./support.js";

const name = fc.constantFrom("alpha", "beta");
const file = fc.constantFrom("SKILL.md", "SKILL.md", "references", "references/guide.md", "b.md");
const folder = fc.constantFrom(...FOLDERS);
const source = fc.constantFrom("./pack", "./pack", "./other");
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const selection = {
  agents: maybe(fc.subarray(["claude", "codex", "copilot"], { minLength: 1 })),
  skills: maybe(fc.tuple(name)),
};
const step = (kind, fields) => fc.record({ kind: fc.constant(kind), ...fields });

const action = fc.oneof(
  step("install", {
    ...selection,
    from: maybe(source),
    update: fc.boolean(),
    force: maybe(fc.constant(true)),
  }),
  step("install", { from: source, keep: maybe(folder) }),
  step("uninstall", selection),
  step("sync", { folder }),
  step("write", { folder, name, file }),
  step("write", { folder: source, name, file }),
  step("delete", { folder: fc.oneof(folder, source), name, file }),
);

function planner(scope, { kind, from, keep, folder, ...request }) {
  if (kind === "sync") return (lock) => planSync(scope, lock, path.join(scope.root, folder));
  if (kind === "uninstall") return (lock) => planUninstall(scope, lock, request);
  const offers = new Offers(() => {});
  return (lock) => {
    const id = from ?? (lock ? undefined : "./pack");
    return planInstall(
      scope,
      lock,
      { ...request, from: id && { id }, keep: keep && [path.join(scope.root, keep)] },
      offers,
    );
  };
}

function edit(project, { kind, folder, name, file }, index) {
  const target = project.at(`${folder}/${name}/${file}`);
  if (fs.statSync(path.dirname(target), { throwIfNoEntry: false })?.isFile()) fs.rmSync(path.dirname(target));
  fs.rmSync(target, { recursive: true, force: true });
  if (kind === "write")
    project.write({ [target]: `${FOLDERS.includes(folder) ? "User" : "Release"} ${index}` });
}

test("no sequence of commands loses a byte that a user wrote", async () => {
  let changingRuns = 0;
  const property = fc.asyncProperty(fc.array(action, { minLength: 8, maxLength: 20 }), async (actions) => {
    const project = createProject({ ...PACK, "other/beta/SKILL.md": "Other." }, { git: false });
    const scope = projectScope(project.root);
    const usersWork = () => [
      new Set(Object.values(snapshot(project.root)).filter((content) => content.includes("User"))),
      snapshot(project.at("pack")),
      snapshot(project.at("other")),
    ];
    for (const [index, each] of actions.entries()) {
      if (each.file) {
        edit(project, each, index);
        continue;
      }
      const before = usersWork();
      try {
        const { lockAction, backups } = await carryOut(scope, planner(scope, each), {});
        if (lockAction !== "unchanged" || backups) changingRuns++;
      } catch (error) {
        if (!(error instanceof CannotRun) || error.message.includes("cannot be used")) throw error;
      }
      expect(usersWork()).toEqual(before);
    }
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 60) });
  expect(changingRuns).toBeGreaterThan(60);
});
