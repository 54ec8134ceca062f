import fs from "node:fs";
import path from "node:path";
import { displayPath } from "../disk/paths.js";
import { SKILLS_FOLDERS } from "../hosts/hosts.js";
import { readCopies } from "./copies.js";
import { readLock } from "./lockfile.js";
import { compareCopies, type Parity, type ParityInput } from "./parity.js";

export function showFrom(root: string): (path: string) => string {
  return (relative) => displayPath(path.join(root, relative));
}

/** Parity of the project as it is on disk. */
export function projectParity(
  root: string,
  { names, frozen }: Pick<ParityInput, "names" | "frozen"> = {},
): Parity {
  const lock = readLock(root);
  const folders = SKILLS_FOLDERS.filter((folder) => fs.existsSync(path.join(root, folder)));
  return compareCopies({
    copies: readCopies(root, lock, names),
    lock,
    names,
    frozen,
    folders,
    show: showFrom(root),
  });
}
