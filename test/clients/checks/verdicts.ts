import type { Verdict } from "../../../src/hosts/host.js";
import type { Project } from "../../support/project.js";
import type { Client } from "../client.js";

const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'" };

/** HTML escapes and re-flowed white space change no word. */
export function plainText(description: string) {
  const unescaped = description.replace(/&#?\w+;/g, (entity) => ENTITIES[entity] ?? entity);
  return unescaped.replace(/[\t\n\r\p{Zs}]+/gu, " ").replace(/^ | $/g, "");
}

/** What the built command says that the client does with each skill file, by its path. */
export function ourVerdicts({ host }: Client, project: Project): Map<string, Verdict> {
  const { skills } = project.run(["audit", "skills", "--json"]).json();
  return new Map(
    skills.flatMap(({ path, copies, hosts }) => [path, ...copies].map((file) => [file, hosts[host.id]])),
  );
}

export function disagreement({ title }: Client, name: string, ours: string | undefined, theirs: string) {
  return `${title}, ${name}: our verdict is ${ours ?? "missing"}, the client's is ${theirs}`;
}

export function requireAgreement(disagreements: string[]) {
  if (disagreements.length > 0)
    throw new Error(`The audit and the client disagree:\n${disagreements.join("\n")}`);
}
