import type { Document } from "../../markdown/document.js";
import { lineAround, spanAt } from "../../markdown/prose.js";
import { matchesIn } from "../../text/matches.js";

// Which of `$0` to `$9` in a page are something other than its arguments.

/** The client leaves $1.50, $2,000, $1k and \$1 alone, and $10 unless it is given eleven arguments. */
export const REPLACED = /(?<!\\)\$\d(?!\w|[.,]\d)/g;

const OTHER_PRICE = /\$\d(?:\d|[.,]\d|[kKM]\b)/;
const PRICE_BEFORE =
  /(?:\b(?:costs?|costing|priced? (?:at|is)|fee (?:is|of)|pays?|charges?|spend|cuesta|custa|kostet|coûte)|(?:收费|费用|价格|售价|料金|価格)[为是は:：]?|\b(?:cost|price|fee)\W*:\W*|[~≈])\s*$/i;
const LINK_BEFORE = /(?:\b(?:is|are|at|from|to|or)|\|)\s*$/;
const RATE_AFTER =
  /^(?:\s?\/\s?(?:mo|month|yr|year|day|hr|hour|user|seat)\b|[-–]\d| [mb]illion| ?(?:dollars?\b|美元|ドル))/;
const IN_PATH_OR_RANGE = /(?:\/|\b(?:lines?|pages?|rows?|steps?) )$/i;
/** These follow an argument just as well, as in "sum up $1 per team", so they prove nothing alone. */
const UNIT_AFTER = /^ (?:each|apiece|per \w|an? (?:month|year|day|hour)|USD)/;

const IN_AWK = /\b[gm]?awk\b[^'\n]*(?:'[^'\n]*'[^'|\n]+)?'[^']*$/;
/** The client spares a program that only prints fields, with at most -F before it. */
const SPARED_AWK =
  /awk +(?:-F ?(?:'[^'\n]*'|"[^"\n]*"|[^\s'"]+) +)?'\{ *print[ ,]*(?:\$\d+[ ,]*)*\0\$\d+(?:[ ,]*\$\d+)* *\}'/;
const IN_FUNCTION = /^([ \t]*)(?:function +[\w-]+(?: *\(\))?|[\w-]+ *\(\)) *\{(?![\s\S]*^\1\})(?!.*\}\s*$)/m;
const HAS_OWN_NUMBERS =
  /^(?:sql|pgsql|postgres(?:ql)?|swift|perl|awk|nginx|go|rust|[jt]sx?|javascript|typescript|python|ruby|php|java)$/i;
/** A pattern, and the start of what replaces it: in JavaScript, Perl and nginx. sed writes \1, so it is not here. */
const IN_REPLACEMENT = [
  /\.replace(?:All)?\(\s*\/(?<pattern>.+)\/[a-z]*,\s*(?:"[^"]*|'[^']*|`[^`]*)$/,
  /(?:\b(?:perl|rename)\b[^|;']*'|=~ *)s([/|#])(?<pattern>(?:\\.|(?!\1)[^\\])+)\1(?:\\.|(?!\1)[^\\])*$/,
  /^\s*rewrite +(?<pattern>\S+) +\S*$/,
];
const CAPTURING_GROUP = /(?<!\\)\((?!\?(?!<\w))/g;
/** A page may take the first arguments as a whole, with $ARGUMENTS, and name only this one. */
const MAX_LONE_ARGUMENT = 2;
const MAX_CODE_BEFORE = 2000;

/** What a page shows of the arguments that it takes. */
interface Signature {
  /** How many its frontmatter names. Undefined if it names none. */
  count: number | undefined;
  /** Those that are written, as `$1` or `$ARGUMENTS[1]`. */
  digits: readonly number[];
}

function countOfArguments(frontmatter: string): number | undefined {
  const hint = /^argument-hint:(.*)/m.exec(frontmatter)?.[1]?.trim();
  const isOpen = /^arguments:/m.test(frontmatter) || (hint !== undefined && /^[>|]?-?$|\.\.\.|…/.test(hint));
  return isOpen ? Infinity : hint?.match(/<[^<>]*>|\[[^[\]]*\]|[^\s<["']+/g)?.length;
}

function signatureOf({ text, bodyOffset }: Document): Signature {
  const written = [...matchesIn(text, REPLACED), ...matchesIn(text, /\$ARGUMENTS\[\d/g)];
  return {
    count: countOfArguments(text.slice(0, bodyOffset)),
    digits: [...new Set(written.map(([each]) => Number(each.at(-1))))],
  };
}

function meaningInProse(
  { count, digits }: Signature,
  digit: number,
  before: string,
  after: string,
): string | undefined {
  const isNamed = PRICE_BEFORE.test(before);
  const hasUnit = UNIT_AFTER.test(after);
  const isAmongPrices = OTHER_PRICE.test(before + after) && !/argument/i.test(before + after);
  if ((RATE_AFTER.test(after) && !IN_PATH_OR_RANGE.test(before)) || (isNamed && hasUnit)) return "price";
  if (isAmongPrices && (isNamed || hasUnit || LINK_BEFORE.test(before))) return "price";
  // Authors count their arguments from 0 or from 1, so both are allowed for.
  if (count !== undefined && digit <= count) return undefined;
  if (isNamed || (hasUnit && (count !== undefined || /\b(?:is|are) $/.test(before)))) return "price";
  // In any language, nobody takes a fifth argument and leaves those before it unused.
  return digit > MAX_LONE_ARGUMENT && digits.filter((each) => each < digit).length < digit - 1
    ? "literal text"
    : undefined;
}

function isBackReference(digit: number, before: string): boolean {
  const pattern = IN_REPLACEMENT.map((each) => each.exec(before)?.groups?.pattern).find(Boolean) ?? "";
  return digit > 0 && digit <= matchesIn(pattern, CAPTURING_GROUP).length;
}

function meaningAt(document: Document, signature: Signature, start: number): string | undefined {
  const digit = Number(document.text[start + 1]);
  const { before, after } = lineAround(document.text, { start, end: start + 2 });
  if (before.includes("awk") && SPARED_AWK.test(`${before}\0$${digit}${after}`)) return undefined;
  const code = spanAt(document.nodes.code, start);
  if (!code) return meaningInProse(signature, digit, before, after);
  const earlier = document.text.slice(Math.max(code.start, start - MAX_CODE_BEFORE), start);
  if (IN_AWK.test(earlier)) return "awk field";
  if (IN_FUNCTION.test(earlier) || /^#!/m.test(earlier) || (digit === 0 && /\bdirname "?$/.test(before)))
    return "shell parameter";
  // In quotes by itself, it may well be an argument that is handed to a program.
  const isHandedOver = /["']$/.test(before) && /^["']/.test(after);
  if (HAS_OWN_NUMBERS.test(code.language) && !isHandedOver && /[(=,{]\s*$/.test(before))
    return "parameter of the code";
  return isBackReference(digit, before) ? "back-reference" : undefined;
}

/** Tells what the `$1` at an offset stands for, where the text proves that it is no argument of the skill. */
export function meaningsIn(document: Document): (start: number) => string | undefined {
  const signature = signatureOf(document);
  return (start) => meaningAt(document, signature, start);
}
