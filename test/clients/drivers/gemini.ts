import path from "node:path";
import { MOCK_URL } from "../jail/jail.js";
import type { Driver } from "./driver.js";

// It has no listing in JSON. Names and descriptions can both hold line breaks, so only the labels are relied on.
const LISTED = /^ {2}Description: (?<description>.*?)\n {2}Location: +(?<file>[^\n]+)/gms;

export const gemini: Driver = {
  npmPackage: "@google/gemini-cli",
  program: ".bin/gemini",
  env: () => ({ GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: MOCK_URL, GEMINI_CLI_NO_RELAUNCH: "true" }),
  homeFiles: (root) => ({
    ".gemini/trustedFolders.json": JSON.stringify({ [root]: "TRUST_FOLDER" }),
    ".gemini/settings.json": JSON.stringify({
      // With no model named, it first asks one to choose.
      model: { name: "gemini-2.5-flash" },
      security: { auth: { selectedType: "gemini-api-key" } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
    }),
  }),
  async listSkills(jail) {
    const listing = await jail.run(["gemini", "skills", "list"]);
    return [...listing.matchAll(LISTED)].map(({ groups: { description, file } }) => ({
      folder: path.basename(path.dirname(file)),
      description,
    }));
  },
};
