import fs from "node:fs";
import path from "node:path";
import { errorCode } from "./system-error.js";

export interface WriteOptions {
  /** Left out, a file that is there keeps its permissions. */
  executable?: boolean;
  /** An existing folder for the temporary file, so that a killed run leaves none beside the target. */
  staging?: string;
  /** Flush before the rename. It costs milliseconds, so ask only for what cannot be made again. */
  durable?: boolean;
}

function writeThrough(folder: string, file: string, data: string | Uint8Array, options: WriteOptions): void {
  const { executable, durable = false } = options;
  const temporary = path.join(folder, `.goat-flow-${process.pid}-${process.hrtime.bigint()}.tmp`);
  try {
    const earlier = executable === undefined ? fs.statSync(file, { throwIfNoEntry: false }) : undefined;
    const mode = earlier?.mode ?? (executable ? 0o777 : 0o666);
    fs.writeFileSync(temporary, data, { flag: "wx", mode, flush: durable });
    // The umask may have taken some away.
    if (earlier) fs.chmodSync(temporary, earlier.mode);
    fs.renameSync(temporary, file);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    // The user knows nothing of the temporary name.
    throw Object.assign(error as Error, { path: file });
  }
}

/**
 * Leaves `file` wholly old or wholly new, and makes its folder. A link there is replaced, not followed.
 * write-file-atomic cannot stage elsewhere, and takes a short write on a full disk for a whole one.
 */
export function writeAtomic(file: string, data: string | Uint8Array, options: WriteOptions = {}): void {
  const folder = path.dirname(file);
  fs.mkdirSync(folder, { recursive: true });
  try {
    writeThrough(options.staging ?? folder, file, data, options);
  } catch (error) {
    if (errorCode(error) !== "EXDEV") throw error;
    writeThrough(folder, file, data, options);
  }
}
