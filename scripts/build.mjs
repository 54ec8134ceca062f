import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildApi } from "./build-api.mjs";
import { bundle, bundleSetAside, noFrontmatterReaders, onlyCommand, SHARED } from "./bundle.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const inDist = (file) => path.join(root, "dist", file);

const PROGRAM = 'import { runProgram } from "./src/cli/run-program.js"; await runProgram();';
const SAMPLES = "dist/warm-up";
const forCommand = (name, warmUp, input) => ({
  source: PROGRAM,
  plugins: [onlyCommand(name)],
  warmUp,
  input,
});
const BUNDLES = {
  audit: forCommand("audit", [`audit skills ${SAMPLES} --json`, "audit skills"]),
  check: forCommand("check", ["check --staged", "check", `check ${SAMPLES} --json`]),
  install: forCommand("install", [`install --dry-run --from ./${SAMPLES}`]),
  "lint-goal": forCommand(
    "lint-goal",
    ["lint-goal -"],
    "/goal `npm test` exits 0. Change only src/, show the output, and stop after 10 attempts.",
  ),
  program: { source: PROGRAM, without: ["*/dashboard/server.js", "open"], warmUp: ["goal --help"] },
  dashboard: { source: PROGRAM },
  "first-look": {
    source: 'import { lookFirst } from "./src/cli/first-look.js"; await lookFirst(process.argv[4], given);',
    plugins: [noFrontmatterReaders],
    warmUp: ["goal hook claude"],
    input: "{}",
  },
  "stop-hook": {
    source:
      'import { runStopHook } from "./src/cli/stop-hook.js"; await runStopHook(process.argv[4], given);',
    plugins: [noFrontmatterReaders],
    // With no payload it lets the agent stop at once, so a build never runs a goal's checks.
    warmUp: ["goal hook claude"],
    input: "",
  },
};

fs.rmSync(inDist(""), { recursive: true, force: true });
// It is mostly the work of other processes, which goes on meanwhile.
const api = buildApi();
await build({
  ...SHARED,
  entryPoints: ["src/cli/main.ts"],
  outfile: "dist/goat-flow.js",
  define: { "import.meta.dirname": "__dirname" },
  banner: { js: "#!/usr/bin/env node" },
});
fs.chmodSync(inDist("goat-flow.js"), 0o755);
// Node starts a CommonJS file sooner than a module.
fs.writeFileSync(inDist("package.json"), '{ "type": "commonjs" }\n');

await bundleSetAside();
await build({ ...SHARED, entryPoints: ["src/cli/launch.ts"], outfile: "dist/launch.mjs", format: "esm" });
fs.cpSync(path.join(root, "fixtures/warm-up"), path.join(root, SAMPLES), { recursive: true });
for (const skill of ["notes", "release"].map((name) => path.join(root, SAMPLES, name)))
  fs.renameSync(path.join(skill, "entry.md"), path.join(skill, "SKILL.md"));
for (const [name, { source, without, plugins, warmUp, input }] of Object.entries(BUNDLES)) {
  fs.writeFileSync(inDist(`${name}.js`), await bundle(source, without, plugins));
  if (!warmUp) continue;
  execFileSync(process.execPath, ["scripts/precompile.mjs", name, ...warmUp], {
    cwd: root,
    input,
    stdio: "pipe",
  });
}
fs.rmSync(inDist("launch.mjs"));
fs.rmSync(path.join(root, SAMPLES), { recursive: true });
await Promise.all([api, import("./build-page.mjs")]);
