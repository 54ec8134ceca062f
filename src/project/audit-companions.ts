import path from "node:path";
import { isMarkdown } from "../discovery/walk.js";
import { type Companion, openCompanions } from "../documents/companion/companions.js";
import { isManifest } from "../documents/companion/kinds.js";
import { openMarkdown } from "../documents/skill/read-pages.js";
import type { Collector } from "../engine/collector.js";
import { type DocumentKinds, type Kind, ofKind } from "../engine/rule.js";
import { type Origin, type RaisedProblem, runRules } from "../engine/run.js";
import type { Settings } from "../engine/settings.js";
import { readSuppressions, type Suppressions, suppresses, suppressionsOf } from "../engine/suppressions.js";
import { compareText, type Finding } from "../finding.js";
import { type FileTree, textOrEmpty } from "../fs/file-tree.js";
import { toPosix } from "../fs/paths.js";
import { expectedFailure } from "../fs/system-error.js";
import { AUDIT_RULES } from "../rules/audit-rules.js";
import { RULE_IDS } from "../rules/catalog.js";
import { checkAsSkill, SHARED_RULES } from "../rules/companion/as-skill.js";
import { fromRoot } from "./neighbours.js";

/** Checks the manifests, subagents and commands among `files`, and counts them. */
export function auditCompanions(
  { root, tree, settings }: { root: string; tree: FileTree; settings: Settings },
  files: readonly string[],
  collector: Collector,
): { findings: Finding[]; count: number } {
  const rules = collector.needed(AUDIT_RULES);
  const sharedRules = rules.filter(({ id }) => SHARED_RULES.includes(id));
  const companions = openCompanions(tree, root);
  const run = <OfKind extends Kind>(
    kind: OfKind,
    document: DocumentKinds[OfKind],
    origin: Origin,
  ): RaisedProblem[] => runRules(ofKind(rules, kind), document, origin);
  const seen = new Set<string>();

  /** For a script that a manifest runs. */
  const suppressionsIn = (script: string): Suppressions =>
    suppressionsOf(readSuppressions(textOrEmpty(tree, path.join(root, script)), () => undefined, RULE_IDS));

  function check({ kind, document }: Companion, file: string): Finding[] {
    const { text } = document;
    const asMarkdown = () => (isMarkdown(file) ? openMarkdown(file, text, []) : undefined);
    const comments = kind === "manifest" ? [] : readSuppressions(text, asMarkdown, RULE_IDS);
    const suppressions = suppressionsOf(comments);
    const asSkill = kind === "manifest" ? [] : checkAsSkill(sharedRules, document, { file });
    // A manifest's rules may name a script of its plugin, by a path from the manifest's folder.
    const origin =
      kind === "manifest" ? { folder: path.posix.dirname(file), file: path.posix.basename(file) } : { file };
    return collector.collect(
      [
        ...run(kind, document, origin),
        ...asSkill,
        ...run("suppressions", { comments, ruleIds: RULE_IDS }, { file }),
      ],
      {
        textOf: () => text,
        isSuppressed: (at, rule, line) =>
          suppresses(at === file ? suppressions : suppressionsIn(at), rule, line),
      },
    );
  }

  /** Nothing for a file that no host reads, or that was checked under another path. */
  function findingsOf(file: string): Finding[] | undefined {
    try {
      const companion = companions.open(file);
      if (!companion) return undefined;
      const { kind, document } = companion;
      const reader = "host" in document ? document.host : file;
      if (seen.size === seen.add(`${kind} ${reader} ${tree.realPath(file)}`).size) return undefined;
      return check(companion, fromRoot(root, file));
    } catch (error) {
      const { message, nextStep: hint } = expectedFailure(error, tree.environment);
      const name = fromRoot(root, file);
      return collector.collect(run("gaps", [{ file: name, message, hint, isMinor: true }], { file: name }));
    } finally {
      tree.release();
    }
  }

  const listed = files.filter((file) => isManifest(toPosix(file))).flatMap(companions.listedBy);
  const results = [...new Set([...files, ...listed])]
    .filter((file) => !settings.isIgnored(file))
    .sort(compareText)
    .map(findingsOf)
    .filter((findings) => findings !== undefined);
  return { findings: results.flat(), count: results.length };
}
