import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { npm } from "../support/npm.js";
import type { Driver } from "./drivers/driver.js";

const CACHE = path.resolve(
  process.env.GOAT_FLOW_CLIENTS_CACHE ||
    path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"), "goat-flow", "clients"),
);

export function exactVersion({ npmPackage }: Driver, version: string): string {
  if (/^\d/.test(version)) return version;
  return npm(os.tmpdir(), "view", `${npmPackage}@${version}`, "version").trim();
}

/** Each version has a folder of its own, which appears only once it is whole. */
export function install({ npmPackage, program }: Driver, version: string) {
  const release = `${npmPackage}@${version}`;
  const folder = path.join(CACHE, release.replace("/", "+"));
  if (!fs.existsSync(folder)) {
    fs.mkdirSync(CACHE, { recursive: true });
    const staging = fs.mkdtempSync(path.join(CACHE, "unfinished-"));
    try {
      // An install script would be the client's code, running outside the jail.
      npm(staging, "install", "--prefix", staging, "--ignore-scripts", "--no-audit", "--no-fund", release);
      if (!fs.existsSync(path.join(staging, "node_modules", program)))
        throw new Error(`${release} has no ${program}. Correct "program" in test/clients/drivers.`);
      fs.renameSync(staging, folder);
    } finally {
      fs.rmSync(staging, { recursive: true, force: true });
    }
  }
  return { program: path.join(folder, "node_modules", program), cache: path.join(folder, "cache") };
}
