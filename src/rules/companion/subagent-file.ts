import type { AgentFile, Sibling } from "../../documents/companion/agent-file.js";
import { placeOfKey } from "../../documents/companion/place-of-key.js";
import { skillBeside } from "../../documents/companion/skill-beside.js";
import { defineRule, type Problem } from "../../engine/rule.js";
import { HOSTS } from "../../hosts/hosts.js";
import { frontmatterEnd } from "../../markdown/frontmatter-block.js";
import { listed, quoted } from "../../text/english.js";
import { agentFileProblems } from "./agent-file-problems.js";

/** Notes are kept among subagents too: in a subfolder, named as README or a.notes.md is, or named by a subagent that reads them. */
function isNote({ route, fields, text, siblings }: AgentFile): boolean {
  if (fields && ("name" in fields || "description" in fields)) return false;
  if (route.endsWith(".toml") || route.endsWith(".agent.md")) return false;
  const isPlain = /^(?!readme|index\.)[a-z][^/.]*\.md$/.test(route) && text.trim() !== "";
  const isReadBy = (sibling: Sibling): boolean =>
    sibling.route !== route && sibling.text.includes(sibling.fields ? route : `agents/${route}`);
  return !isPlain || siblings().some(isReadBy);
}

/** The words by which a file casts its reader in a role. */
const CASTS =
  /\byou(?: are|'re|r (?:role|job|task))\b|^\W*(?:role|name|tools|model)\W*(?::|$)|あなたは|你是|당신은/im;
const ROLE = /agent|エージェント|에이전트|代理|智能体|(?:er|or|ist|ect|ert|ant|yst)\.md$/i;

/** With no frontmatter, only its name, its title or its words show that a file was meant as a subagent. */
function isMeantAsSubagent({ route, text }: AgentFile): boolean {
  const [title = ""] = text.trimStart().split("\n", 1);
  // A note has a title in words, where a subagent may have the name that it is called by.
  const isNamed = !title.startsWith("#") || route === `${title.replace(/^#+ /, "")}.md`;
  return isNamed || ROLE.test(route) || ROLE.test(title) || CASTS.test(text);
}

function* ignoredKeys({ host, format, text, fields = {} }: AgentFile): Iterable<Problem> {
  const ignored = Object.entries(format.ignoredKeys ?? {}).filter(
    ([key]) => fields[key] && fields[key] !== "default" && !(key === "allowed-tools" && fields.tools),
  );
  for (const hint of new Set(ignored.map(([, each]) => each))) {
    const keys = ignored.filter(([, each]) => each === hint).map(([key]) => key);
    const message = `${HOSTS[host].title} ignores ${listed(keys.map((key) => quoted(key)))} in this subagent.`;
    yield { ...placeOfKey(text, keys[0] ?? ""), severity: "warning", message, hint };
  }
}

function* unknownTools({ host, format: { toolName }, text, fields }: AgentFile): Iterable<Problem> {
  const written = [fields?.tools].flat().filter((each) => typeof each === "string");
  const names = written
    .flatMap((each) => each.match(/[^\s,"'[\]]+/g) ?? [])
    .filter((name) => name !== "none");
  if (!toolName || names.length === 0 || names.some((name) => toolName.test(name))) return;
  yield {
    ...placeOfKey(text, "tools"),
    severity: "warning",
    message: `This subagent gets no tool, since ${HOSTS[host].title} has none named ${listed(
      names.slice(0, 3).map((name) => quoted(name)),
      "or",
    )}.`,
    hint: 'Write the names as the host does, as in "Read, Grep". To allow every tool, remove the key.',
  };
}

function* manualSkills(subagent: AgentFile): Iterable<Problem> {
  const { host, text, fields } = subagent;
  const names = [fields?.skills]
    .flat()
    .flatMap((each) => (typeof each === "string" ? each.split(/[\s,]+/) : []));
  for (const name of new Set(names)) {
    const skill = skillBeside(subagent, name) ?? "";
    if (!/^disable-model-invocation: *true\b/m.test(skill.slice(0, frontmatterEnd(skill)))) continue;
    yield {
      ...placeOfKey(text, "skills"),
      severity: "warning",
      message: `${HOSTS[host].title} starts this subagent without the skill ${quoted(name)}, which has "disable-model-invocation: true".`,
      hint: "Remove that key from the skill, or have the subagent read its SKILL.md.",
      identity: `skill ${name}`,
    };
  }
}

export const subagentFile = defineRule({
  id: "subagent-file",
  kind: "subagent",
  severity: "error",
  summary: "A host skips a subagent's file, or does not read it as it was meant.",
  *check(subagent) {
    const { host, format, route, text, fields, unparsed, misfits, siblings } = subagent;
    const isLacking = misfits.some(({ expected }) => !expected);
    if (isLacking && isNote(subagent)) return;
    if (isLacking && !fields && !unparsed) {
      const keys = listed(misfits.map(({ label }) => quoted(label)));
      yield {
        severity: isMeantAsSubagent(subagent) ? "warning" : "info",
        message: `${HOSTS[host].title} ${format.ifMisfit ?? format.ifUnparsed}: it has no frontmatter.`,
        hint: `Start it with ${keys} between two lines of ---. If it is only a note, move it out of this folder.`,
      };
      return;
    }
    // An index is named as a README is, and nobody picks it by its description.
    yield* agentFileProblems(/^[A-Z_]+\.md$/.test(route) ? { ...subagent, cutShort: undefined } : subagent);
    if (!fields || misfits.length > 0) return;
    yield* ignoredKeys(subagent);
    yield* unknownTools(subagent);
    yield* manualSkills(subagent);
    const namesake =
      format.needsUniqueName &&
      siblings().find((each) => each.fields?.name === fields.name && each.fields?.description);
    // The first of them carries the finding.
    if (namesake && namesake.route > route && namesake.text !== text)
      yield {
        ...placeOfKey(text, "name"),
        severity: "warning",
        message: `${namesake.route} is also named ${quoted(String(fields.name))}, and ${HOSTS[host].title} loads only one of the two.`,
        hint: "Rename or remove one.",
      };
  },
});
