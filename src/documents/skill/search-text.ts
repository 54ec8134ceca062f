import type { FileTree } from "../../fs/file-tree.js";
import { decodeText } from "../../fs/read.js";
import { expectedFailure } from "../../fs/system-error.js";

const MAX_SEARCHED_FILE = 16 * 1024 * 1024;
const MAX_SEARCHED_SKILL = 64 * 1024 * 1024;
const SAMPLE_BYTES = 4096;
export const PAST_SKILL_LIMIT = `The skill is past the limit of ${MAX_SEARCHED_SKILL / 2 ** 20} MB.`;

/** As much of a file as can be searched, whatever it is saved as. */
interface SearchText {
  text: string;
  /** Why some of a text file, or all of it, is not in `text`. */
  gap?: string;
}

/** Text that is full of NUL bytes, as UTF-16 is, has hardly any other control characters. A binary file has many. */
function isOddText(bytes: Buffer): boolean {
  if (!bytes.includes(0)) return false;
  if (/^(?:fffe|feff)/.test(bytes.toString("hex", 0, 2))) return true;
  const sample = bytes.subarray(0, SAMPLE_BYTES).filter((byte) => byte !== 0);
  // A stray NUL, as in a script's string, hides nothing from a search.
  if (sample.length > Math.min(bytes.length, SAMPLE_BYTES) * 0.9) return false;
  const controls = sample.filter((byte) => byte < 9 || (byte > 13 && byte < 32 && byte !== 27));
  return controls.length < sample.length / 100;
}

/** For one skill. It keeps no text, since these files may be large. */
export function searchReader(tree: FileTree): (file: string) => SearchText {
  const searched = new Set<string>();
  let total = 0;
  return (file) => {
    if (total > MAX_SEARCHED_SKILL && !searched.has(file)) return { text: "", gap: PAST_SKILL_LIMIT };
    try {
      const bytes = tree.read(file, MAX_SEARCHED_FILE);
      if (!searched.has(file)) total += bytes.length;
      searched.add(file);
      const gap = isOddText(bytes) ? "It is saved as UTF-16, or is full of NUL bytes." : undefined;
      return { text: decodeText(bytes), gap };
    } catch (error) {
      return { text: "", gap: expectedFailure(error, tree.environment).message };
    }
  };
}
