import type { AgentFile } from "../../documents/companion/agent-file.js";
import { placeOfKey } from "../../documents/companion/place-of-key.js";
import type { Problem } from "../../engine/rule.js";
import { HOSTS } from "../../hosts/hosts.js";
import { spanAt } from "../../markdown/prose.js";
import { listed, quoted } from "../../text/english.js";
import { deadPaths } from "./dead-paths.js";
import { lostSettings } from "./lost-settings.js";
import { mergeAlike } from "./one-cause.js";
import { missingPluginFiles } from "./plugin-files.js";

/** JSON in the body shows how some plugin is set up. Nothing runs it. */
function isInSampleSettings({ page }: AgentFile, offset: number): boolean {
  return page !== undefined && spanAt(page.document.nodes.code, offset)?.language === "json";
}

/** What keeps the host from reading a subagent or a command as it was meant. */
export function* agentFileProblems(file: AgentFile): Iterable<Problem> {
  const { host, format, text, unparsed, readBy, cutShort, misfits, lookUp } = file;
  const { ifUnparsed, ifMisfit = ifUnparsed, survives = [] } = format;
  const { title } = HOSTS[host];
  if (unparsed) {
    const { offset, message, hint } = unparsed;
    const severity = survives.includes("unparsed") ? "warning" : "error";
    const fault = `${title} ${ifUnparsed}: ${message}.`;
    // Nothing shows that a file which works in the editor was meant for anything else.
    if (readBy) yield { offset, message: `${fault} ${readBy} reads it.`, hint, severity: "info" };
    else yield { offset, message: fault, hint, severity };
  }
  if (cutShort && misfits.length === 0) {
    const { offset, message, hint } = cutShort;
    yield {
      offset,
      message: `${title} misreads this ${format.role}: ${message}.`,
      hint,
      severity: "warning",
    };
  }
  if (misfits.length === 0) yield* lostSettings(file);
  if (lookUp) yield* missingPluginFiles(text, lookUp, (offset) => isInSampleSettings(file, offset));
  yield* deadPaths(file);
  const missing = misfits.filter(({ expected }) => !expected).map(({ label }) => quoted(label));
  if (missing.length > 0)
    yield {
      message: `${title} ${ifMisfit}: it has no ${listed(missing, "or")}.`,
      hint: `Add ${listed(missing)}.`,
      severity: survives.includes("missing") ? "warning" : "error",
    };
  yield* mergeAlike(
    misfits
      .filter(({ expected }) => expected)
      .map(({ keys, label, expected }) => ({
        ...placeOfKey(text, String(keys[0])),
        message: `${title} ${ifMisfit}: ${quoted(label)} must be ${expected}.`,
        hint: "Correct the value, or remove a key that is not needed.",
        severity: "error",
        identity: expected,
      })),
  );
}
