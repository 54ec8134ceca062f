import fs from "node:fs";
import path from "node:path";
import { CannotRun } from "../cannot-run.js";

function isProgram(file: string): boolean {
  if (!fs.existsSync(file)) return false;
  const stats = fs.statSync(file);
  return stats.isFile() && (process.platform === "win32" || (stats.mode & 0o111) !== 0);
}

/** Every file that a shell would accept for this name, in the order of PATH. */
export function findOnPath(name: string): string[] {
  const endings = process.platform === "win32" ? (process.env.PATHEXT ?? ".EXE;.CMD").split(";") : [""];
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders
    .flatMap((folder) => endings.map((ending) => path.join(folder, name + ending)))
    .filter(isProgram);
}

export const PROJECT_COMMAND = "node_modules/.bin/goat-flow";

/** A hook runs long after a download by npx has gone, and must never start one. Says where it will find goat-flow. */
export function requireLastingCommand(root: string): "project" | "path" {
  if (fs.existsSync(path.join(root, PROJECT_COMMAND))) return "project";
  if (findOnPath("goat-flow").some((file) => !file.split(path.sep).includes("_npx"))) return "path";
  throw new CannotRun(
    "A hook needs goat-flow installed in this project or on the PATH, and it is in neither.",
    `Run "npm install --save-dev ${process.env.npm_config_package || "<goat-flow's git URL or tarball>"}", then try again.`,
  );
}
