// Runs the main job in a scratch project, so that trying goat-flow changes nothing of yours.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const cli = fileURLToPath(new URL("../dist/goat-flow.js", import.meta.url));
const project = fs.mkdtempSync(path.join(os.tmpdir(), "goat-flow-demo-"));
const prompt = [
  "/goal The invoice export keeps due dates in UTC, so that `npm test` exits 0 with the export tests included.",
  "Only change src/export/. Show the test output. Stop and ask after 10 attempts.",
];
fs.mkdirSync(path.join(project, ".git"));
fs.writeFileSync(path.join(project, "prompt.md"), `${prompt.join("\n")}\n`);

for (const command of ["install", "audit skills", "parity", "lint-goal prompt.md"]) {
  console.log(`\n$ goat-flow ${command}`);
  const { status } = spawnSync(process.execPath, [cli, ...command.split(" ")], {
    cwd: project,
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
fs.rmSync(project, { recursive: true });
