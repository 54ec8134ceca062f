// What "goal start" tells of the terms that it has pinned.
import { readContract } from "../documents/contract/read.js";
import { remarksIn, unboundWords } from "../documents/contract/remarks.js";
import { globMatcher } from "../fs/globs.js";
import { type OpenGoal, readContractText } from "../goal/loop/open.js";
import { termsOf } from "../goal/loop/state.js";
import type { GoalSummary } from "../goal/loop/status.js";
import { isAcceptedWhole } from "../goal/proof/accepted.js";
import { type Accepted, nameOf, type Pin } from "../goal/proof/pins/schema.js";
import { counted, listed, quoted } from "../text/english.js";
import { printable } from "../text/printable.js";

type Describe = (goal: OpenGoal, report: GoalSummary) => string[];

const MAX_UNBOUND = 12;
const MAX_LISTED = 40;

export function indented(lines: readonly string[]): string[] {
  const more = lines.length > MAX_LISTED ? [`and ${lines.length - MAX_LISTED} more, which --json lists`] : [];
  return [...lines.slice(0, MAX_LISTED), ...more].map((line) => `  ${printable(line)}`);
}

export const pins: Describe = (goal, { pinned }) => {
  const { protect, scope } = termsOf(goal);
  const isInScope = globMatcher(scope);
  // In a scope that only forbids, a path that is named would become the only one allowed.
  const remedy = scope.every((glob) => glob.startsWith("!"))
    ? 'add it and "**" to the scope'
    : "name it exactly in the scope";
  const { files = [], accepted } = goal.ledger.proof?.pins ?? {};
  const isHeld = (pin: Pin): boolean => !isAcceptedWhole(pin, accepted);
  const heldNames = new Set([...files, ...(goal.ledger.private?.pins ?? [])].filter(isHeld).map(nameOf));
  const held = pinned.filter((name) => heldNames.has(name));
  const scripts = files
    .filter(isHeld)
    .filter(({ path, reader, hash }) => scope.length > 0 && reader === "whole" && hash && isInScope(path))
    .map(({ path }) => path);
  const described = protect?.map((glob) => {
    const isProtected = globMatcher([glob]);
    return glob.startsWith("!") || pinned.some((file) => isProtected(file))
      ? glob
      : `${glob} (no such file, so nothing is protected)`;
  });
  return [
    ...(described ? [printable(`Protected: ${described.join(", ")}`)] : []),
    ...(held.length > 0 ? ["Pinned, as they are now:", ...indented(held)] : []),
    ...(scripts.length > 0
      ? [
          printable(
            `If changing ${listed(scripts.slice(0, MAX_LISTED), "or")} is the work, ${remedy} and start again.`,
          ),
        ]
      : []),
  ];
};

function describeAccepted({ entry, tests, isNew, isLate }: Accepted): string {
  if (isLate) return `${entry} (added after the change, which still needs "goal accept")`;
  if (isNew) return `${entry} (not there yet)`;
  return tests.length > 1 ? `${entry} (${counted(tests.length, "test")})` : entry;
}

export const acceptedChanges: Describe = ({ ledger: { proof } }, { status }) => {
  const { accepted, tools = [], files = [] } = proof?.pins ?? {};
  if (accepted) return ["Accepted beforehand:", ...indented(accepted.map(describeAccepted))];
  return status === "ACTIVE" && tools.length + files.length > 0
    ? [
        "Removing or skipping a test, or changing what is pinned, holds COMPLETE back. If that is the work, list it now in GOAL.md",
        'under "## Accepted Changes", as "- `FILE::TEST`" or "- `FILE::KEY`", and start again.',
      ]
    : [];
};

export const unenforced: Describe = ({ root, id, written }) => {
  if (!written) return [];
  const contract = readContract(readContractText(root, id));
  const demands = remarksIn(contract).map(
    ({ line, message, hint }) => `GOAL.md:${line.index + 1}: ${message} ${hint}`,
  );
  const unbound = unboundWords(contract);
  const others = unbound
    .slice(0, MAX_UNBOUND)
    .map(({ line, text }) => `GOAL.md:${line.index + 1}: ${quoted(text, 120)}`);
  const next = unbound[MAX_UNBOUND];
  if (next) others.push(`and ${unbound.length - MAX_UNBOUND} more, from line ${next.line.index + 1} on`);
  return [
    ...(demands.length > 0 ? ["Not enforced:", ...indented(demands)] : []),
    ...(others.length > 0
      ? ["These words are only read by the agent, and add no check:", ...indented(others)]
      : []),
  ];
};
