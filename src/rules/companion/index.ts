// The rules for the files beside a skill. A line here is all that puts one to work.

export { commandFile } from "./command-file.js";
export { manifestField } from "./manifest-field.js";
export { manifestPath } from "./manifest-path.js";
export { manifestSyntax } from "./manifest-syntax.js";
export { openaiYaml } from "./openai-yaml.js";
export { pluginScriptLineEndings } from "./plugin-script-line-endings.js";
export { subagentFile } from "./subagent-file.js";
