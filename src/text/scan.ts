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
const UNUSUAL = /[^ -~\t\n]+/g;

/** For the hash of each window, a bit for every pattern that can begin so. */
const patternsByHash = new Uint16Array(0x10000);
/**
 * Holds a piece of the text, since bytes are read twice as fast as a string's characters. It is made on first use,
 * because the Skills page loads this module too, and a browser has no Buffer.
 */
let piece: Buffer | undefined;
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

/** An offset, then the bits of the patterns that may start there, and so on. */
function startsIn(text: string): number[] {
  const starts: number[] = [];
  piece ??= Buffer.allocUnsafeSlow(16 * 1024);
  const lowBytes = piece;
  const table = patternsByHash;
  const { length } = text;
  let hash = 0;
  for (let done = 0; done < length; done += lowBytes.length) {
    const count = lowBytes.write(text.slice(done, done + lowBytes.length), "latin1");
    for (let at = 0; at < count; at++) {
      hash = roll(hash, lowBytes[at] as number);
      const bits = table[hash] as number;
      if (bits !== 0 && done + at >= WINDOW - 1) starts.push(done + at - WINDOW + 1, bits);
    }
  }
  // A short beginning may end the text.
  if (length >= WINDOW - 1) starts.push(length - WINDOW + 1, table[roll(hash, 0)] as number);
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
