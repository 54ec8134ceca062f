import fs from "node:fs";
import { createProject, type Files } from "./project.js";

/** Passes once src/done exists. It says nothing that a shell would read differently on another system. */
export const CHECK = "node check.cjs";
const CHECK_SCRIPT =
  'if (!require("fs").existsSync("src/done")) { console.error("src/done is missing"); process.exit(3); }';

/** A committed project with the goal "g", written by `goal new` with these flags and started. */
export function startedGoal(flags: string[] = [], files: Files = {}) {
  const project = createProject({
    "check.cjs": CHECK_SCRIPT,
    "src/a.txt": "a",
    "other.txt": "other",
    ".gitignore": "ignored\n",
    ...files,
  });
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message", "Start");
  const goal = (...args: string[]) => project.run(["goal", ...args]);
  goal(
    "new",
    "The work is done",
    "--id",
    "g",
    ...(flags.includes("--check") ? [] : ["--check", CHECK]),
    ...flags,
  );
  goal("start");
  return {
    ...project,
    goal,
    status: (...id: string[]) => goal("status", ...id, "--json").json(),
    finish: () => project.write({ "src/done": "" }),
    editContract(from: string | RegExp, to: string) {
      fs.writeFileSync(project.at("goals/g/GOAL.md"), project.read("goals/g/GOAL.md").replace(from, to));
    },
  };
}
