import picocolors from "picocolors";

export type Colours = ReturnType<typeof picocolors.createColors>;

// Control characters, and those that reorder a line or break it.
const UNSAFE = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** One line of a user's text, made harmless. Pass all such text through this before colouring it. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => (character === "\t" ? " " : escaped(character)));
}

/** The same for text of several lines, which keeps its line breaks and tabs. Valid JSON stays valid. */
export function printableBlock(text: string): string {
  return text.replace(UNSAFE, (character) => ("\n\t".includes(character) ? character : escaped(character)));
}

export const plain: Colours = picocolors.createColors(false);

// picocolors' own default colours pipes on Windows and in CI.
export function coloursFor(stream: NodeJS.WriteStream): Colours {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR ? FORCE_COLOR !== "0" : stream.isTTY === true && TERM !== "dumb";
  return picocolors.createColors(wanted && !NO_COLOR);
}

export function printFailure(cause: string, nextStep: string): void {
  const { red } = coloursFor(process.stderr);
  process.stderr.write(`${red("error:")} ${printable(cause)}\n${printable(nextStep)}\n`);
}
