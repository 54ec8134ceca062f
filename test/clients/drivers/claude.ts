import { MOCK_URL } from "../jail/jail.js";
import type { Driver } from "./driver.js";

export const claude: Driver = {
  npmPackage: "@anthropic-ai/claude-code",
  program: "@anthropic-ai/claude-code-linux-x64/claude",
  env: () => ({
    ANTHROPIC_API_KEY: "dummy",
    ANTHROPIC_BASE_URL: MOCK_URL,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
  }),
  // The SDK's handshake names the slash commands, so a skill that a user cannot invoke is not among them.
  async listSkills(jail) {
    const handshake = { type: "control_request", request_id: "skills", request: { subtype: "initialize" } };
    const output = await jail.run(
      ["claude", "--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json"],
      `${JSON.stringify(handshake)}\n`,
    );
    const messages = output
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const { commands } = messages.find(({ type }) => type === "control_response").response.response;
    return commands
      .filter(({ source }) => ["project", "user"].includes(source))
      .map(({ name, aliases: [folder = name] = [], description, descriptionEnding = "" }) => ({
        folder,
        // The ending is its own label, such as " (project)".
        description: description.slice(0, description.length - descriptionEnding.length),
      }));
  },
};
