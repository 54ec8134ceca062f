import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const PRELOAD = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));

function environment(scratch) {
  // Extra certificates double Node's start-up, which would flatter every ratio.
  const { NODE_EXTRA_CA_CERTS: _, NODE_OPTIONS: __, ...inherited } = process.env;
  const home = path.join(scratch, "home");
  fs.mkdirSync(home, { recursive: true });
  const quiet = { DISABLE_TELEMETRY: "1", DO_NOT_TRACK: "1", NO_UPDATE_NOTIFIER: "1", CI: "1" };
  return { ...inherited, ...quiet, HOME: home, USERPROFILE: home };
}

function runOnce({ name, args, cwd, input, before, verify }, scratch, nodeFlags = []) {
  before?.();
  const outputFile = path.join(scratch, "output");
  const output = fs.openSync(outputFile, "w");
  const env = { ...environment(scratch), PEAK_MEMORY_FILE: path.join(scratch, "memory") };
  const start = performance.now();
  const { status } = spawnSync(process.execPath, [...nodeFlags, ...args], {
    cwd,
    env,
    input,
    stdio: ["pipe", output, output],
  });
  const elapsed = performance.now() - start;
  fs.closeSync(output);
  // A command that fails early would look fast.
  const text = fs.readFileSync(outputFile, "utf8");
  if (![0, 1].includes(status) || verify?.(text) === false)
    throw new Error(`${name} did not do the work:\n${text.slice(0, 2000)}`);
  return elapsed;
}

/** Runs the commands in turn, round after round, so that a busy moment costs them all alike. */
export function measure(commands, rounds, scratch) {
  const results = commands.map((command) => {
    const file = path.join(scratch, "memory");
    fs.writeFileSync(file, "");
    runOnce(command, scratch, ["--require", PRELOAD]);
    const kilobytes = Math.max(...fs.readFileSync(file, "utf8").split("\n").map(Number));
    return { name: command.name, mebibytes: kilobytes / 1024, times: [] };
  });
  for (let round = 0; round < rounds; round++) {
    for (const [index, command] of commands.entries()) results[index].times.push(runOnce(command, scratch));
  }
  return results.map(({ times, ...result }) => ({
    ...result,
    milliseconds: times.sort((left, right) => left - right)[rounds >> 1],
  }));
}
