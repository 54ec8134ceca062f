import { PLUGIN_FILE } from "../../documents/companion/kinds.js";
import { itemsOf, memberOf, placeOf, textOf } from "../../documents/manifest/json.js";
import type { Manifest } from "../../documents/manifest/manifest.js";
import { defineRule, type Problem } from "../../engine/rule.js";
import { HOOK_EVENTS, RESERVED_MARKETPLACES } from "../../hosts/claude/manifests.js";
import { quoted } from "../../text/english.js";
import { mergeAlike } from "./one-cause.js";
import { respelled } from "./spelling.js";

/** An entry that is not strict may name these only if its plugin has no plugin.json. */
const CONFLICTING_KEYS = ["skills", "commands", "agents", "hooks"];

function* misfitProblems({ misfits, isMarketplace }: Manifest): Iterable<Problem> {
  for (const { keys, label, expected, node, isHarmless } of misfits) {
    const isEntry = keys[0] === "plugins" && keys.length > 1;
    const subject = isMarketplace && !isEntry ? "marketplace" : "plugin";
    const name = label ? quoted(label) : "the file";
    const effect = isHarmless
      ? '"claude plugin validate" rejects this plugin'
      : `Claude Code cannot load this ${subject}`;
    yield {
      ...(node.children ? { offset: node.offset, end: node.offset + 1 } : placeOf(node)),
      severity: isHarmless ? "warning" : undefined,
      message: `${effect}: ${name} ${expected ? `must be ${expected}` : "is missing"}.`,
      hint: expected ? "Correct the value." : `Add ${quoted(String(keys.at(-1)))}.`,
      identity: expected?.startsWith("a path") ? expected : `${label.replace(/\[\d+\]/g, "")} ${expected}`,
    };
  }
}

function* entryProblems({ plugins, has }: Manifest): Iterable<Problem> {
  const names = new Set<string>();
  for (const { node, folder } of plugins) {
    const [nameNode, strict] = [memberOf(node, "name"), memberOf(node, "strict")];
    const name = textOf(nameNode);
    if (nameNode && name && names.size === names.add(name).size)
      yield {
        ...placeOf(nameNode),
        message: `An earlier plugin is also named ${quoted(name)}, so only one of them can be installed.`,
        hint: "Rename or remove one.",
      };
    const key = strict?.value === false && CONFLICTING_KEYS.find((each) => memberOf(node, each));
    if (strict && key && folder !== undefined && has(`${folder}/${PLUGIN_FILE}`))
      yield {
        ...placeOf(strict),
        message: `Claude Code cannot load this plugin: it has a plugin.json, which conflicts with "${key}" in an entry that is not strict.`,
        hint: 'Remove "strict": false, so that the two are merged.',
        identity: "strict",
      };
  }
}

function* unknownEvents({ plugins, isMarketplace }: Manifest): Iterable<Problem> {
  const maps = plugins.flatMap(({ node }) => itemsOf(memberOf(node, "hooks")));
  for (const { children: [key, value] = [] } of maps.flatMap((map) => map.children ?? [])) {
    const event = textOf(key) ?? "";
    const isWrapper = event === "hooks" && value?.type === "object";
    // Another host that reads this manifest has its own spelling, and no groups of hooks.
    const isGrouped = itemsOf(value).some((group) => memberOf(group, "hooks"));
    const meant = isGrouped && respelled(event, HOOK_EVENTS);
    if (!key || !(meant || isWrapper)) continue;
    yield {
      ...placeOf(key),
      severity: isMarketplace ? undefined : "warning",
      message: `Claude Code ${isMarketplace ? "cannot load this plugin" : "never runs these hooks"}: ${quoted(event)} is not one of its events.`,
      hint: meant ? `Write "${meant}".` : 'Put the events directly under the outer "hooks".',
      identity: meant ? "event" : "wrapper",
    };
  }
}

/** Where it is hosted cannot be seen, so its owner stands for that. */
function* reservedName({ root, text }: Manifest): Iterable<Problem> {
  const [name, owner] = [memberOf(root, "name"), memberOf(root, "owner")];
  if (!name || !owner || !RESERVED_MARKETPLACES.includes(textOf(name)?.toLowerCase() ?? "")) return;
  if (/anthropic/i.test(text.slice(owner.offset, owner.offset + owner.length))) return;
  yield {
    ...placeOf(name),
    severity: "warning",
    message: `Claude Code adds a marketplace named ${quoted(name.value)} only from Anthropic's own repositories.`,
    hint: "Give it another name.",
    identity: "reserved",
  };
}

export const manifestField = defineRule({
  id: "manifest-field",
  kind: "manifest",
  severity: "error",
  summary:
    "A field of a plugin.json or marketplace.json is missing, or has a value that Claude Code refuses.",
  check: (manifest) =>
    mergeAlike([
      ...misfitProblems(manifest),
      ...unknownEvents(manifest),
      ...(manifest.isMarketplace ? [...entryProblems(manifest), ...reservedName(manifest)] : []),
    ]),
});
