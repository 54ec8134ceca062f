import { createHash } from "node:crypto";
import path from "node:path";
import { maskCredentials } from "../credentials.js";
import type { FileTree } from "../disk/file-tree.js";
import { requireText } from "../disk/read.js";
import { unlessUnusable } from "../disk/system-error.js";
import { hashBytes } from "../install/fingerprint.js";
import { isLeftOut } from "../install/names.js";
import { MAX_FILE_BYTES } from "../install/tree.js";
import { openBundle } from "../lint/bundle.js";
import { isHousekeeping } from "../lint/page.js";
import type { DocumentReport } from "../lint/report.js";
import { isMarkdown, walk } from "../lint/walk.js";

/** References beyond this are named and not shown, so that the prompt fits any model's context. */
const MAX_SHOWN_CHARACTERS = 200_000;

export interface Subject {
  report: DocumentReport;
  /** Of every file of the skill. Line ends do not count. */
  hash: string;
  /** What the reviewer is shown, SKILL.md first, with credentials masked. */
  shown: { path: string; text: string }[];
  notShown: string[];
}

/** `folder` holds the skill or shared reference that `report` is about. */
export function readSubject(tree: FileTree, folder: string, report: DocumentReport): Subject {
  const entry = path.posix.basename(report.path);
  const all = (report.hosts && walk(tree, folder).sites[0]?.files) || [entry];
  const files = all.filter((file) => !isLeftOut(path.posix.basename(file)));
  const hashOf = (file: string): string =>
    unlessUnusable(() => hashBytes(tree.read(path.join(folder, file), MAX_FILE_BYTES))) ?? "unreadable";
  const hash = `sha256:${createHash("sha256")
    .update(JSON.stringify(files.map((file) => [file, hashOf(file)])))
    .digest("hex")}`;

  const bundle = openBundle(tree, { folder, files });
  const shown = [
    { path: entry, text: maskCredentials(requireText(tree.read(path.join(folder, entry)), report.path)) },
  ];
  const notShown: string[] = [];
  let room = MAX_SHOWN_CHARACTERS - (shown[0]?.text.length ?? 0);
  for (const file of files.filter((each) => each !== entry && !isHousekeeping(each))) {
    const text = isMarkdown(file) ? bundle.textOf(file) : undefined;
    if (text === undefined || text.length > room) {
      notShown.push(file);
      continue;
    }
    shown.push({ path: file, text: maskCredentials(text) });
    room -= text.length;
  }
  return { report, hash, shown, notShown };
}
