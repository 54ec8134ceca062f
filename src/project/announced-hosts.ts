import path from "node:path";
import { type FileTree, textOrEmpty } from "../fs/file-tree.js";
import type { Host } from "../hosts/host.js";
import { ALL_HOSTS, OBSERVED_HOSTS } from "../hosts/hosts.js";

/** The shared folder, the spec and its installer each reach every host. */
const FOR_ANY_HOST = /\.agents\/|agentskills\.io|\bskills(?:@\w+)? add\b|\bgoat-flow install\b/;

/** The skills folder of some agent in a user's home, or the agent that most collections outside the hosts are for. */
const FOR_SOME_AGENT = /~\/\.[\w-]+\/(?:[\w-]+\/)?skills\b|\bOpenClaw [Ss]kills\b|\b[Ss]kills for OpenClaw\b/;

const FOR_OTHERS_TOO =
  /\b(?:any|other|every)(?:[ -]\w+){0,2}[ -]agents?\b|\byour-agent\b|\bagents\/skills\b/i;

function hostsNamedIn(text: string): Host[] {
  return ALL_HOSTS.filter(({ id }) => new RegExp(`(?<![a-z])${id}(?!s)`, "i").test(text));
}

function readmeOf(tree: FileTree, root: string): string {
  const file = path.join(root, "README.md");
  return tree.kindOf(file) ? textOrEmpty(tree, file) : "";
}

function shortNameOf(title: string): string {
  return title.replace(/ .*/, "");
}

/** The hosts that the README names at all, or offers its skills to. Undefined if there is none. */
export function hostsInReadme(tree: FileTree, root: string): readonly Host[] | undefined {
  const text = readmeOf(tree, root);
  if (FOR_ANY_HOST.test(text)) return ALL_HOSTS;
  return text ? hostsNamedIn(text) : undefined;
}

function isAnnouncedIn(text: string, { id, title }: Host): boolean {
  // Further down, "Claude skills" may be someone else's.
  const inTitle = String.raw`^\s*# .*\b${shortNameOf(title)} ?(?:[Ss]kills\b|技能|スキル|스킬)`;
  const isTitled = new RegExp(inTitle).test(text) && !FOR_OTHERS_TOO.test(text);
  return (
    isTitled ||
    new RegExp(String.raw`\.${id}/skills\b|\bfor \W{0,3}${title}\b|\b${title} [Ss]kills\b`).test(text)
  );
}

function announcesHost(text: string): boolean {
  return OBSERVED_HOSTS.some((host) => isAnnouncedIn(text, host));
}

/** Whether the README offers the project's skills to some host, whatever else may load them. */
export function offersSkillsToHosts(tree: FileTree, root: string): boolean {
  const text = readmeOf(tree, root);
  return FOR_ANY_HOST.test(text) || announcesHost(text);
}

/**
 * The hosts that a collection's README says it is for. It must tell where the skills go, or whom they are for. Then
 * every host that it names at all counts. One that says nothing may be installed anywhere.
 */
export function announcedHosts(tree: FileTree, root: string): readonly Host[] {
  const text = readmeOf(tree, root);
  return announcesHost(text) && !FOR_ANY_HOST.test(text) ? hostsNamedIn(text) : OBSERVED_HOSTS;
}

/** The hosts that the README names, if it names some agent and leaves no room for others. */
export function onlyHostsOffered(tree: FileTree, root: string): readonly Host[] | undefined {
  const readme = readmeOf(tree, root);
  // The shared folder is Codex's own too, so it is how a README tells Codex's users where to put the skills.
  const text = /codex/i.test(readme) ? readme.replaceAll(".agents/", ".codex/") : readme;
  if (FOR_ANY_HOST.test(text) || FOR_OTHERS_TOO.test(text)) return undefined;
  const named = hostsNamedIn(text);
  return named.length > 0 || FOR_SOME_AGENT.test(text) ? named : undefined;
}
