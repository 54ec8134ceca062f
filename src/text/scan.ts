// A search for one pattern reads every character, and the rules have many patterns. So one pass over a text notes
// where any of them could start, and a pattern is then tried only there.

/** A pattern whose matches all begin with one of a few known words. */
export interface Sought {
  readonly sticky: RegExp;
  readonly beginnings: readonly string[];
  readonly bit: number;
}

/** How many characters of a beginning are compared. One fewer is enough. */
const WINDOW = 4;
const MAX_PATTERNS = 16;
const PIECE_BYTES = 8 * 1024;
const UNUSUAL = /[^ -~\t\n]+/g;

/** For the hash of each window, a bit for every pattern that can begin so. */
const patternsByHash = new Uint16Array(0x10000);
/**
 * Holds a piece of the text, since bytes are read twice as fast as a string's characters. It is made on first use,
 * because the Skills page loads this module too, and a browser has no Buffer.
 */
let piece: Buffer | undefined;
/** For each window of a piece at which a pattern may begin: where it ends in the upper half, and its hash in the lower. */
const sightings = new Int32Array(PIECE_BYTES + WINDOW);
export const ALL_SOUGHT: Sought[] = [];

/** Drops the oldest of the window's characters. Five bits of each count, which leaves out an ASCII letter's case. */
function roll(hash: number, unit: number): number {
  return ((hash << 4) ^ (unit & 31)) & 0xffff;
}

function hashesOf(beginning: string): number[] {
  const hash = [...beginning.slice(0, WINDOW)].reduce((sum, letter) => roll(sum, letter.charCodeAt(0)), 0);
  return beginning.length >= WINDOW ? [hash] : Array.from({ length: 32 }, (_, next) => roll(hash, next));
}

/** Every match must begin with one of `beginnings`, in any letter case. A test holds each pattern to that. */
export function sought(beginnings: readonly string[], pattern: RegExp): Sought {
  if (ALL_SOUGHT.length === MAX_PATTERNS || beginnings.some(({ length }) => length < WINDOW - 1))
    throw new RangeError(`${pattern} cannot share the scan.`);
  const bit = 1 << ALL_SOUGHT.length;
  for (const hash of beginnings.flatMap(hashesOf)) patternsByHash[hash] = (patternsByHash[hash] ?? 0) | bit;
  const made = { sticky: new RegExp(pattern, `${pattern.flags.replace("g", "")}y`), beginnings, bit };
  ALL_SOUGHT.push(made);
  return made;
}

/** Fills `sightings`, and gives their number. The loop uses only locals, which lets V8 keep it in registers. */
function sightWindows(bytes: Uint8Array, count: number): number {
  const table = patternsByHash;
  const sighted = sightings;
  let found = 0;
  for (let at = 0, hash = 0; at < count; at++) {
    hash = roll(hash, bytes[at] as number);
    if (table[hash] !== 0) sighted[found++] = (at << 16) | hash;
  }
  return found;
}

/** An offset, then the bits of the patterns that may start there, and so on. */
function startsIn(text: string): number[] {
  const starts: number[] = [];
  piece ??= Buffer.allocUnsafeSlow(PIECE_BYTES + WINDOW);
  for (let done = 0; done < text.length; done += PIECE_BYTES) {
    // Pieces overlap, so that each window lies whole in one.
    const count = piece.write(text.slice(done, done + PIECE_BYTES + WINDOW - 1), "latin1");
    // A short beginning may end the text.
    piece[count] = 0;
    const found = sightWindows(piece, Math.min(count + 1, PIECE_BYTES + WINDOW - 1));
    for (let index = 0; index < found; index++) {
      const sighting = sightings[index] as number;
      const start = (sighting >> 16) - WINDOW + 1;
      if (start >= 0) starts.push(done + start, patternsByHash[sighting & 0xffff] as number);
    }
  }
  return starts;
}

/** A text that is read once, when it is first searched, for all the patterns. */
export class Scan {
  readonly text: string;
  #starts: number[] = [];
  #patternsSeen = 0;
  #unusual?: string;

  constructor(text: string) {
    this.text = text;
  }

  /** All but its printable ASCII, tabs and line ends. That is little of most texts, and so quick to search. */
  get unusual(): string {
    this.#unusual ??= this.text.match(UNUSUAL)?.join("") ?? "";
    return this.#unusual;
  }

  /** What a global search would find. */
  matches({ sticky, bit }: Sought): RegExpExecArray[] {
    // A module that is loaded late may have added a pattern.
    if (this.#patternsSeen < ALL_SOUGHT.length) this.#starts = startsIn(this.text);
    this.#patternsSeen = ALL_SOUGHT.length;
    const starts = this.#starts;
    const matches: RegExpExecArray[] = [];
    for (let index = 0, searched = 0; index < starts.length; index += 2) {
      const start = starts[index] as number;
      if (((starts[index + 1] as number) & bit) === 0 || start < searched) continue;
      sticky.lastIndex = start;
      const match = sticky.exec(this.text);
      if (!match) continue;
      matches.push(match);
      searched = sticky.lastIndex;
    }
    return matches;
  }
}
