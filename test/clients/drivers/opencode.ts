import path from "node:path";
import { MOCK_URL } from "../jail/jail.js";
import type { Driver } from "./driver.js";

export const opencode: Driver = {
  // opencode-ai would bring this build along with three more.
  npmPackage: "opencode-linux-x64",
  program: "opencode-linux-x64/bin/opencode",
  env: () => ({
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    // It installs a package as it starts, and would wait through the retries.
    npm_config_registry: MOCK_URL,
    npm_config_fetch_retries: "0",
  }),
  homeFiles: () => ({
    ".config/opencode/opencode.json": JSON.stringify({
      model: "mock/mock",
      provider: {
        mock: {
          npm: "@ai-sdk/openai-compatible",
          options: { baseURL: `${MOCK_URL}/v1`, apiKey: "dummy" },
          models: { mock: {} },
        },
      },
    }),
  }),
  async listSkills(jail) {
    return JSON.parse(await jail.run(["opencode", "debug", "skill"]))
      .filter(({ location }) => path.isAbsolute(location))
      .map(({ location, description }) => ({
        folder: path.basename(path.dirname(location)),
        description: description ?? "",
      }));
  },
};
