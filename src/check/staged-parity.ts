import { GitFailure, runGit } from "../disk/git.js";
import { SKILLS_FOLDERS } from "../hosts/hosts.js";
import { contentOfNode } from "../install/copies.js";
import type { Lock } from "../install/lockfile.js";
import { DOCS_NAME, DOCS_PARENT } from "../install/names.js";
import { type Copy, compareCopies, type Parity } from "../install/parity.js";
import { showFrom } from "../install/project-parity.js";
import { type FolderNode, locate, walk } from "../install/tree.js";

function copiesOf(top: FolderNode, name: string): Copy[] {
  const copies = new Map<string, Copy>();
  for (const folder of name === DOCS_NAME ? [DOCS_PARENT] : SKILLS_FOLDERS) {
    const found = locate(top, [...folder.split("/"), name]);
    if (found?.node.kind !== "folder") continue;
    const real = found.at.join("/");
    const {
      folders = [],
      files = new Map(Array.from(walk(top, found.at, []), ([file, node]) => [file, contentOfNode(node)])),
    } = copies.get(real) ?? {};
    copies.set(real, {
      name,
      files,
      folders: real === `${folder}/${name}` ? [folder, ...folders] : [...folders, folder],
    });
  }
  return [...copies.values()];
}

async function ignoredAmong(root: string, paths: readonly string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const input = `${paths.join("\0")}\0`;
  // It exits with 1 when none is ignored.
  const output = await runGit(["check-ignore", "--stdin", "-z"], { cwd: root, input }).catch((error) => {
    if (error instanceof GitFailure) return "";
    throw error;
  });
  return new Set(output.toString().split("\0"));
}

/** Parity of the named skills in git's index. A file that git ignores is not missed there. */
export async function stagedParity(
  root: string,
  top: FolderNode,
  names: readonly string[],
  lock: Lock | undefined,
): Promise<Parity> {
  const show = showFrom(root);
  const folders = SKILLS_FOLDERS.filter((folder) => locate(top, folder.split("/")));
  const parity = compareCopies({
    copies: names.flatMap((name) => copiesOf(top, name)),
    lock,
    names,
    folders,
    show,
  });
  const missing = parity.skills.flatMap(({ name, differences }) =>
    differences
      .filter(({ kind }) => kind === "missing")
      .map(({ folder, file }) => `${folder}/${name}/${file}`),
  );
  const ignored = new Set(Array.from(await ignoredAmong(root, missing), show));
  const findings = parity.findings
    .filter(({ path }) => !ignored.has(path))
    .map((finding) =>
      finding.severity === "error" ? { ...finding, hint: `${finding.hint} Then stage every copy.` } : finding,
    );
  return { ...parity, findings };
}
