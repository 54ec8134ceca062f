const GAP = 1;
/** A character of a script that has no spaces, which counts as a word. */
const ALONE = 2;

/** For each UTF-16 unit that has been met: `GAP`, `ALONE`, or the unit in lower case. */
const folded = new Uint16Array(0x10000);
let scratch = new Int32Array(0);

function fold(unit: number): number {
  const character = String.fromCharCode(unit);
  if (unit > 127 && /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}]/u.test(character)) return ALONE;
  const inWord = unit > 127 ? /[\p{L}\p{N}\p{M}]/u : /[a-z\d]/i;
  return inWord.test(character) ? character.toLowerCase().charCodeAt(0) : GAP;
}

/** A hash for each word, whatever its letter case. The next call overwrites them. */
export function wordHashes(text: string, from = 0): Int32Array {
  const { length } = text;
  if (scratch.length <= length) scratch = new Int32Array(2 * length + 1);
  const hashes = scratch;
  let count = 0;
  let hash = 0;
  for (let at = from; at < length; at++) {
    const unit = text.charCodeAt(at);
    let letter = folded[unit] as number;
    if (letter === 0) letter = folded[unit] = fold(unit);
    if (letter > ALONE) hash = Math.imul(hash ^ letter, 0x01000193);
    else {
      if (hash !== 0) hashes[count++] = hash;
      if (letter === ALONE) hashes[count++] = Math.imul(unit, 0x01000193);
      hash = 0;
    }
  }
  if (hash !== 0) hashes[count++] = hash;
  return hashes.subarray(0, count);
}

/** Hashes that are spread evenly lie below this, where V8 needs no allocation for them. */
export const HASH_RANGE = 2 ** 30;

export function spread(hash: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 2;
}

/** Sorts `hashes`, and returns a copy that has each once. */
export function toSet(hashes: Int32Array): Int32Array {
  hashes.sort();
  let count = 0;
  for (let at = 0; at < hashes.length; at++)
    if (count === 0 || hashes[at] !== hashes[count - 1]) hashes[count++] = hashes[at] as number;
  return hashes.slice(0, count);
}

/** How many members two sorted sets have in common. */
export function countShared(left: Int32Array, right: Int32Array): number {
  let shared = 0;
  for (let one = 0, other = 0; one < left.length && other < right.length; ) {
    const difference = (left[one] as number) - (right[other] as number);
    if (difference === 0) shared++;
    if (difference <= 0) one++;
    if (difference >= 0) other++;
  }
  return shared;
}
