import fs from "node:fs";
import path from "node:path";
import type { CannotRun } from "../cannot-run.js";
import { writeAtomic } from "../disk/atomic-write.js";
import { ENTRY_FILE } from "../disk/project.js";
import { isText } from "../disk/read.js";
import { expectedFailure } from "../disk/system-error.js";
import { createLocator } from "../markdown/locate.js";
import type { AuditRequest } from "./audit.js";
import type { Observation } from "./inspect.js";
import { groupCopies } from "./layout/copies.js";
import { repairFrontmatter } from "./loading/repair.js";
import { inspectFile } from "./read-skill.js";
import { entryFile } from "./rules/entry-file.js";
import type { SkillSite } from "./walk.js";

export interface Fix {
  file: string;
  change: string;
}

type Edit = NonNullable<Observation["edit"]>;

/** Edits are placed by line and column, which a BOM and CRLF leave alone. */
function applyEdits(bytes: Buffer, edits: readonly Edit[]): Buffer | undefined {
  if (!isText(bytes)) return undefined;
  const raw = bytes.toString();
  const bom = raw.startsWith("\ufeff") ? "\ufeff" : "";
  const lines = raw.slice(bom.length).split(/(?<=\n|\r(?!\n))/);
  const locate = createLocator(raw.slice(bom.length).replaceAll("\r\n", "\n"));
  for (const { start, end, text } of [...edits].sort((left, right) => right.start - left.start)) {
    const { line, column } = locate(start);
    const source = lines[line - 1] ?? "";
    lines[line - 1] = source.slice(0, column - 1) + text + source.slice(column - 1 + end - start);
  }
  return Buffer.from(bom + lines.join(""));
}

function rewrite(file: string, change: (bytes: Buffer) => Uint8Array | undefined): boolean {
  const bytes = fs.readFileSync(file);
  const changed = change(bytes);
  if (!changed || bytes.equals(changed)) return false;
  // Through a link rather than over it, and not past a file that its owner made read-only.
  fs.accessSync(file, fs.constants.W_OK);
  writeAtomic(fs.realpathSync.native(file), changed, { durable: true });
  return true;
}

function* fixCopy({ tree, settings }: AuditRequest, { folder, entry, files }: SkillSite): Iterable<Fix> {
  const problems = (): Observation[] =>
    inspectFile(tree, folder, entry.name, files, true).observations.filter(
      ({ rule, file, suppressed }) =>
        !suppressed && settings.levels.get(rule) !== "off" && !settings.isIgnored(path.join(folder, file)),
    );
  const entryPath = path.join(folder, entry.name);
  // A linked copy was renamed along with the folder that it leads to.
  if (tree.kindOf(entryPath) !== "file") return;

  let found = problems();
  const repair = (bytes: Buffer): Uint8Array | undefined => repairFrontmatter(bytes, path.basename(folder));
  if (found.some(({ hosts }) => hosts) && rewrite(entryPath, repair)) {
    yield { file: entryPath, change: "repaired the frontmatter" };
    found = problems();
  }
  for (const file of new Set(found.filter(({ edit }) => edit).map((problem) => problem.file))) {
    const edits = found.flatMap((problem) => (problem.file === file && problem.edit) || []);
    const target = path.join(folder, file);
    if (rewrite(target, (bytes) => applyEdits(bytes, edits)))
      yield { file: target, change: "corrected the letter case of a path" };
  }
  if (entry.name !== ENTRY_FILE && settings.levels.get(entryFile.id) !== "off") {
    fs.renameSync(entryPath, path.join(folder, ENTRY_FILE));
    yield { file: entryPath, change: `renamed it to ${ENTRY_FILE}` };
  }
}

/** Makes the mechanical repairs, in the audited skills and in every copy identical to one of them. */
export function fixSkills(request: AuditRequest): { fixes: Fix[]; failures: CannotRun[] } {
  const { tree, settings, sites, neighbours = [] } = request;
  const audited = new Set(
    sites.filter(({ folder, entry }) => !settings.isIgnored(path.join(folder, entry.name))),
  );
  const groups = groupCopies(tree, [...audited, ...neighbours]).filter((copies) =>
    copies.some(({ site }) => audited.has(site)),
  );
  const fixes: Fix[] = [];
  const failures: CannotRun[] = [];
  for (const { site } of groups.flat()) {
    try {
      for (const fix of fixCopy(request, site)) fixes.push(fix);
    } catch (error) {
      failures.push(expectedFailure(error));
    }
  }
  return { fixes, failures };
}
