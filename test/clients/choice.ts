import type { Host } from "../../src/hosts/host.js";
import { OBSERVED_HOSTS } from "../../src/hosts/hosts.js";

export interface Choice {
  host: Host;
  /** Exact, or a tag such as "latest". */
  version: string;
}

// npm would also take a URL, a folder or an alias as a version, and so install something else.
const ENTRY = /^(?<id>[a-z]+)(?:@(?<version>\d+\.\d+\.\d+(?:-[\w.-]+)?|[a-z]+))?$/;

/** Reads a list such as "claude,codex@latest". The pinned version is the one that the host's file calls observed. */
export function chooseClients(list = ""): Choice[] {
  return (list.match(/[^\s,]+/g) ?? ["all"]).flatMap((entry) => {
    const { id, version } = ENTRY.exec(entry)?.groups ?? {};
    const hosts = OBSERVED_HOSTS.filter((host) => id === "all" || id === host.id);
    if (hosts.length > 0) return hosts.map((host) => ({ host, version: version ?? host.observed }));
    const ids = OBSERVED_HOSTS.map((host) => host.id).join(", ");
    throw new Error(
      `GOAT_FLOW_CLIENTS holds "${entry}". Name ${ids} or all, and add @latest or an exact @version if you like.`,
    );
  });
}
