import { expect, test } from "vitest";
import { startedGoal } from "../../support/goal.js";

const OUT_OF_DATE = [expect.stringMatching(/^Files have changed since the checks last ran/)];

test("status drops the concern and the stray that were undone, keeps the rest, and stores nothing", () => {
  const project = startedGoal(["--scope", "src/**", "--protect", "src/*.txt"], { "src/b.txt": "b" });
  project.write({ "src/a.txt": "new", "src/b.txt": "new", "other.txt": "new" });
  project.goal("verify");
  const ledger = project.read("goals/g/ledger.json");
  expect(project.status().obstacles).toHaveLength(4);

  project.git("checkout", "--quiet", "src/a.txt", "other.txt");
  expect(project.status()).toMatchObject({
    concerns: [{ path: "src/b.txt", holdsBack: true }],
    changedFiles: ["src/b.txt"],
    obstacles: ["src/b.txt is protected, and has changed.", expect.stringMatching(/^C1 fails/)],
  });
  project.git("checkout", "--quiet", "src/b.txt");
  expect(project.goal("next").stdout).toContain("Next: Fix what makes");
  expect(project.goal("report").stdout).not.toContain("Concerns");
  expect(project.read("goals/g/ledger.json")).toBe(ledger);
});

test("status says when the work that passed has been edited or reverted, until the goal ends", () => {
  const project = startedGoal();
  project.write({ "src/done": "", "src/a.txt": "new" });
  project.goal("verify");
  expect(project.status().notices).toEqual([]);
  project.write({ "src/a.txt": "newer" });
  expect(project.status().notices).toEqual(OUT_OF_DATE);
  project.goal("verify");
  project.git("checkout", "--quiet", "src/a.txt");
  expect(project.status().notices).toEqual(OUT_OF_DATE);

  project.goal("complete");
  project.git("clean", "--quiet", "--force", "src");
  expect(project.status()).toMatchObject({ status: "COMPLETE", changedFiles: ["src/done"], notices: [] });
});
