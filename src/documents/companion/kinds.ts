export const MANIFEST_FOLDER = ".claude-plugin";
export const PLUGIN_FILE = `${MANIFEST_FOLDER}/plugin.json`;
export const MARKETPLACE_FILE = `${MANIFEST_FOLDER}/marketplace.json`;
/** What makes a folder a plugin or a marketplace, for some host. */
export const PLUGIN_MARKS = [MANIFEST_FOLDER, ".codex-plugin", ".cursor-plugin", "gemini-extension.json"];
export const SHELL_SCRIPT = /\.(?:ba|z|k)?sh$/;

const MANIFEST = /(?:^|\/)\.claude-plugin\/(?:plugin|marketplace)\.json$/;
const DEFINITION = /(?:^|\/)(?:agent|command)s?\/.*\.(?:md|toml)$/;

export function isManifest(file: string): boolean {
  return MANIFEST.test(file);
}

/**
 * Whether a file may be a manifest, a subagent or a command, by its POSIX path alone. Whether a host reads it depends
 * on what lies around it.
 */
export function isCompanion(file: string): boolean {
  return isManifest(file) || DEFINITION.test(file);
}
