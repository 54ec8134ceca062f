import path from "node:path";
import { CannotRun } from "../../cannot-run.js";
import type { Omitted } from "../../engine/omitted.js";
import type { Environment } from "../../environment.js";
import { namesIn } from "../../fs/folders.js";
import { displayPath, isInside } from "../../fs/paths.js";
import { CONFIG_FILE, ENTRY_FILE, findProjectRoot } from "../../fs/well-known-paths.js";
import { NothingRan } from "../../result.js";
import { counted, listed } from "../../text/english.js";
import type { Workspace } from "../../workspace.js";
import { audit } from "../audit.js";
import { requestFor } from "../audit-request.js";
import { resolvePaths } from "../given-paths.js";
import type { Fix } from "../plan-fixes.js";
import { type ReadOptions, readProject } from "../project.js";
import { toAuditResult } from "./audit-result.js";
import type { AuditOptions, AuditResult } from "./types.js";

function nothingToAudit(
  paths: readonly string[],
  { ignored, passedBy = 0 }: Omitted,
  environment: Environment,
): CannotRun {
  if (ignored > 0)
    return new CannotRun(
      `Nothing was audited: ${counted(ignored, "skill")} ignored.`,
      `Narrow the "ignore" list in ${CONFIG_FILE}, or give another path.`,
    );
  if (passedBy > 0)
    return new CannotRun(
      `Nothing was audited: ${counted(passedBy, "skill")} passed by, as test fixtures, templates, ignored by git or in another repository.`,
      "To audit one all the same, give its path.",
    );
  const shown = paths.map((each) => displayPath(each, environment));
  return paths.length > 0
    ? new CannotRun(
        `There is no skill to audit in ${listed(shown, "or")}.`,
        "A skill is a folder with a SKILL.md. Check the path, and the config's ignore list.",
      )
    : new CannotRun(
        "There is no skill to audit in this project.",
        'Run "goat-flow install", or give the path of your skills.',
      );
}

/** Paths that all lie outside the project are judged by the settings of their own. */
function workspaceFor(paths: readonly string[], workspace: Workspace): Workspace {
  const [first] = paths;
  if (!first || paths.some((each) => isInside(workspace.root, each))) return workspace;
  return { ...workspace, root: findProjectRoot(workspace.environment, first) };
}

/** After a fix, a path that named skill.md may lead nowhere. */
function followRename(file: string): string {
  const folder = path.dirname(file);
  const isRenamed = /^skill\.md$/i.test(path.basename(file)) && namesIn(folder).includes(ENTRY_FILE);
  return isRenamed ? path.join(folder, ENTRY_FILE) : file;
}

/** `onFixes` hears of the repairs before the audit starts, so that they are told even if it then cannot run. */
export async function auditProject(
  given: Workspace,
  options: AuditOptions & Pick<ReadOptions, "rules">,
  onFixes?: (fixes: Fix[]) => Promise<void>,
): Promise<AuditResult> {
  const { agent: agents, rules, fix, dryRun } = options;
  if (dryRun && !fix)
    throw new CannotRun(
      "--dry-run shows what --fix would do.",
      "Add --fix. Without it, an audit changes nothing.",
    );
  const paths = await resolvePaths(options.paths ?? [], given.environment);
  const workspace = workspaceFor(paths, given);

  const unfixed: CannotRun[] = [];
  if (fix) {
    const { fixSkills } = await import("../fix.js");
    const before = await readProject(workspace, { agents, rules });
    const { fixes, failures } = fixSkills(requestFor(before, paths), { dryRun });
    unfixed.push(...failures);
    await onFixes?.(fixes);
  }

  const project = await readProject(workspace, { agents, rules });
  const request = requestFor(project, fix ? paths.map(followRename) : paths);
  const report = await audit({ ...request, minScore: options.minScore ?? request.minScore });

  const failures = [...request.failures, ...unfixed, ...report.failures];
  if (report.skills.length + report.references.length + report.findings.length + (report.companions ?? 0) > 0)
    return toAuditResult(report, failures);
  const { ignored, passedBy = 0 } = report.omitted;
  const [first = nothingToAudit(paths, report.omitted, workspace.environment), ...others] = failures;
  if (ignored + passedBy === 0) throw new NothingRan(first, ...others);
  return toAuditResult(report, [first, ...others]);
}
