import { PROJECT_COMMAND } from "../../disk/programs.js";
import type { HostId, Launchers } from "../../hosts/host.js";

/**
 * Both take the nearest node_modules/.bin/goat-flow from the hook's folder upward, else the one on PATH.
 * Both exit 0 whatever happens, because hosts read exit 2 as "keep going", and Codex would do so for ever.
 * `--remove` takes out only a hook with exactly this text, and Codex asks for approval again when it changes.
 */
export function launchersFor(host: HostId): Launchers {
  const hook = `goal hook ${host}`;
  const inShell = [
    "d=$PWD",
    `until [ -z "$d" ] || [ -x "$d/${PROJECT_COMMAND}" ]; do d=\${d%/*}; done`,
    `\${d:+"$d/node_modules/.bin/"}goat-flow ${hook}`,
    "exit 0",
  ];
  // No $, %, ! or backtick, which some shell would expand between double quotes.
  const inNode = [
    "f=module.paths.map(p=>path.join(p,'.bin','goat-flow')).find(fs.existsSync)",
    `child_process.spawnSync((f?path.relative('.',path.dirname(f))+path.sep:'')+'goat-flow ${hook}',{shell:true,stdio:'inherit'})`,
  ];
  // Codex uses the login shell, which may be fish.
  return { posix: `sh -c '${inShell.join("; ")}'`, portable: `node -e "${inNode.join(";")}"` };
}
