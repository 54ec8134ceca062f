import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const PEERS = { "skill-check": "1.2.0", "claude-code-lint": "0.5.0", skills: "1.5.18" };

const folder = path.join(os.homedir(), ".cache", "goat-flow-bench");

/** The script behind a peer's command. Peers are installed here, outside the project, on first use. */
export function peerScript(name) {
  const prefix = path.join(folder, `${name}-${PEERS[name]}`);
  const root = path.join(prefix, "node_modules", name);
  if (!fs.existsSync(root)) {
    const install = ["install", "--prefix", prefix, "--ignore-scripts", `${name}@${PEERS[name]}`];
    execFileSync(process.execPath, [process.env.npm_execpath, ...install], { stdio: ["ignore", 2, 2] });
  }
  const { bin } = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8"));
  return path.join(root, typeof bin === "string" ? bin : Object.values(bin)[0]);
}
