// npm runs this after an install in a clone, before `npm pack`, and when installing from a git URL.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));

/** `npm install -g <git url>` and the pre-commit framework leave devDependencies out. */
function fetchBuildTools() {
  if (fs.existsSync(path.join(root, "node_modules", "esbuild"))) return;
  const flags = ["--global=false", "--prefix=.", "--include=dev", "--ignore-scripts", "--dry-run=false"];
  execFileSync(process.execPath, [process.env.npm_execpath, "ci", ...flags], {
    cwd: root,
    stdio: ["ignore", process.stderr, process.stderr],
  });
}

/** Under `npm install -g <git url>`, npm 11 links the global package to this clone, which it then deletes. */
function unlinkFromGlobalFolder() {
  const { _PACOTE_NO_PREPARE_, npm_config_global, npm_config_global_prefix: prefix } = process.env;
  if (!_PACOTE_NO_PREPARE_ || npm_config_global !== "true" || !prefix) return;
  const installed = path.join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "goat-flow");
  if (!fs.existsSync(installed) || fs.realpathSync(installed) !== fs.realpathSync(root)) return;
  if (!fs.lstatSync(installed).isSymbolicLink()) return;
  fs.unlinkSync(installed);
  fs.mkdirSync(installed);
}

fetchBuildTools();
await import("./build.mjs");
unlinkFromGlobalFolder();
