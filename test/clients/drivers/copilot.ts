import path from "node:path";
import { MOCK_URL } from "../jail/jail.js";
import type { Driver } from "./driver.js";

export const copilot: Driver = {
  npmPackage: "@github/copilot",
  program: "@github/copilot-linux-x64/copilot",
  env: (cache) => ({
    COPILOT_PROVIDER_API_KEY: "dummy",
    COPILOT_PROVIDER_BASE_URL: `${MOCK_URL}/v1`,
    COPILOT_MODEL: "mock",
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    // It would otherwise unpack itself into every scratch HOME.
    XDG_CACHE_HOME: cache,
  }),
  homeFiles: (root) => ({ ".copilot/config.json": JSON.stringify({ trustedFolders: [root] }) }),
  async listSkills(jail) {
    return JSON.parse(await jail.run(["copilot", "skill", "list", "--json"]))
      .filter(({ source }) => source !== "builtin")
      .map((skill) => ({ folder: path.basename(skill.path), description: skill.description ?? "" }));
  },
};
