import { createHash } from "node:crypto";
import { isText } from "../disk/read.js";

export type Mode = "644" | "755";

export interface Fingerprint {
  hash: string;
  /** Absent on Windows, whose disks do not keep the executable bit. */
  mode?: Mode;
}

export interface Content extends Fingerprint {
  /** Absent when only the hash is known. */
  bytes?: Buffer;
}

/** Line ends do not count in text, so that a checkout on Windows agrees with the lock. */
export function hashBytes(bytes: Buffer): string {
  const hash = createHash("sha256");
  if (bytes.includes("\r\n") && isText(bytes)) hash.update(bytes.toString().replaceAll("\r\n", "\n"));
  else hash.update(bytes);
  return `sha256:${hash.digest("hex")}`;
}

export function contentOf(bytes: Buffer, mode?: Mode): Content {
  return { hash: hashBytes(bytes), mode, bytes };
}

export function same(left: Fingerprint | undefined, right: Fingerprint | undefined): boolean {
  if (!left || !right) return left === right;
  return left.hash === right.hash && (!left.mode || !right.mode || left.mode === right.mode);
}
