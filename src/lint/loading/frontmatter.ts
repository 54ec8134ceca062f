import { load } from "js-yaml";
import type { Harm, HostId, Verdict } from "../../hosts/host.js";
import { ALL_HOSTS } from "../../hosts/hosts.js";
import { frontmatterEnd } from "../../markdown/frontmatter-block.js";

export interface Field {
  value: unknown;
  offset: number;
  valueOffset: number;
}

export interface LoadFault {
  offset: number;
  cause: string;
  cure: string;
  hosts: Harm;
}

export interface Frontmatter {
  fields: ReadonlyMap<string, Field>;
  name?: string;
  description?: string;
  bodyOffset: number;
  verdicts: Record<HostId, Verdict>;
  faults: readonly LoadFault[];
}

export function readFrontmatter(_bytes: Uint8Array, text: string, _folder: string): Frontmatter {
  const bodyOffset = frontmatterEnd(text);
  const fields = new Map<string, Field>();
  try {
    const block = text.slice(0, bodyOffset).replace(/^---|---\s*$/g, "");
    for (const [key, value] of Object.entries(load(block, { maxAliases: 100 }) ?? {})) {
      const offset = text.indexOf(`\n${key}:`) + 1;
      fields.set(key, { value, offset, valueOffset: offset + key.length + 2 });
    }
  } catch {
    // Broken YAML leaves the fields empty.
  }
  const textOf = (key: string): string | undefined => fields.get(key)?.value?.toString();
  const verdicts = Object.fromEntries(ALL_HOSTS.map(({ id }) => [id, "unknown"])) as Record<HostId, Verdict>;
  return {
    fields,
    name: textOf("name"),
    description: textOf("description"),
    bodyOffset,
    verdicts,
    faults: [],
  };
}
