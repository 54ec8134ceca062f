import { createProject, type Files } from "../../support/project.js";

const CHECK = `
const fs = require("fs");
fs.appendFileSync(process.env.HOME + "/runs", "x");
console.log("2 tests failed");
if (fs.existsSync(process.env.HOME + "/hang")) setInterval(() => {}, 1000);
else process.exit(fs.statSync(process.env.HOME + "/runs").size >= Number(process.argv[2]) ? 0 : 1);
`;

/** A project with the goal "g", not yet started, whose check first passes on the given run. */
export function projectWithGoal(passesOn: number, flags: string[] = [], files: Files = {}) {
  const project = createProject({ "check.cjs": CHECK, ...files });
  const objective = "The parser handles $(touch pwned) in quotes";
  project.run(["goal", "new", objective, "--id", "g", "--check", `node check.cjs ${passesOn}`, ...flags]);
  return {
    ...project,
    runs: () => (project.exists("../home/runs") ? project.read("../home/runs").length : 0),
    state: () => project.run(["goal", "status", "g", "--json"]).json(),
  };
}
