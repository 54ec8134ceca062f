import type { Span } from "./phrases.js";
import { BLANKS } from "./words.js";

/** A bracketed run of text and its surroundings on the line. */
interface Bracket {
  open: string;
  inner: string;
  before: string;
  after: string;
}

const BRACKETED =
  /\{\{[^{}]{0,200}\}\}|\$?\{[^{}]{1,300}\}|\[\[[^[\]]{1,200}\]\]|\[[^[\]]{1,500}\]|<[^<>]{1,500}>|【[^【】]{1,200}】|［[^［］]{1,200}］|[＜〈][^＜＞〈〉]{1,200}[＞〉]|«[^«»]{1,200}»|[(（][^()（）[<{]{1,120}[)）]/g;
const REACH = 60;
const CHECKBOX_PLACE = /^[\s\d.)>*+|-]*$|\b(?:marked|checked|ticked|is|as) $/;
const LETTER = /[A-Za-z\u00c0-\u052f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/;

function spoken(text: string): string {
  return text
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .replace(/[\s_*-]+/g, " ")
    .trim();
}

/** Indexing, generics, or one part of a path, an address, a flag or an assignment. */
function isPartOfName({ before, after }: Bracket): boolean {
  return /(?:[\w/\\=@#\])>]|[\w>}\]][.:-])$/.test(before) || /^(?:[/\\]|[._-]\w|:\w)/.test(after);
}

function isMarkup({ open, inner, before, after }: Bracket, known: ReadonlySet<string>): boolean {
  if (open === "[")
    return (
      /^[([]/.test(after) ||
      before.endsWith("]") ||
      /^(?:[ x~-]$|[\^!])/.test(inner) ||
      known.has(inner.toLowerCase())
    );
  if (open !== "<") return false;
  const [name = ""] = inner.split(/\s/, 1);
  const isTag =
    /^[/!?]|\/$|^[\w:-]+\s+[\w:-]+=/.test(inner) || known.has(name.toLowerCase()) || BLANKS.htmlTag.is(inner);
  const isComparison =
    /^[\s=-]|[\s=-]$|^\$?[\d.]+ ?(?:[a-z%]{0,3}|[^\s]{0,2})(?:[\s,，]|$)/i.test(inner) &&
    !/^\d\S* (?:sentence|line|word|bullet)/.test(inner);
  return isTag || isComparison || /^(?:\w+:\/\/|\S+@\S+$)/.test(inner);
}

/** A list, an object, a range or a citation. */
function isData({ open, inner }: Bracket): boolean {
  if (/^\s*["'\d$#.-]/.test(inner) && open !== "<" && !/[a-z]{3} [a-z]{3}|[\u3040-\u9fff]{3}/.test(inner))
    return true;
  if (open === "{") return /^\s|^"|^\w+ ?[:=]|^\w+(?:, ?\w+)+$/.test(inner);
  return (
    open === "[" && /^"|^\w+(?:\.\w+)+$|^\w-\w|^\w{1,6}(?:, ?\w{1,6})+$|^[A-Z]+-?\d+$|\d{4}$/.test(inner)
  );
}

/** The sentence shows that the brackets are themselves the subject: a button, a prefix, a format. */
function isMentioned({ before, after }: Bracket): boolean {
  return (
    BLANKS.notationBefore.ends(spoken(before).replace(/[ :：]+$/, "")) ||
    BLANKS.notationAfter.starts(spoken(after))
  );
}

function isQuoted({ before, after }: Bracket): boolean {
  const opened = (before.match(/"/g)?.length ?? 0) % 2 === 1 || /[“「][^”」]*$|(?:^|\s)'[^']*$/.test(before);
  return opened && /["”」']/.test(after);
}

function isBlank(bracket: Bracket, known: ReadonlySet<string>): boolean {
  const { open, inner, before, after } = bracket;
  const words = spoken(inner);
  if (open === "(" || open === "（")
    return (
      (BLANKS.instruction.starts(words) && !/[\w\]]$/.test(before)) ||
      (/[:：]\**\s*$/.test(before) && !after.trim() && BLANKS.slot.starts(words))
    );
  if (isMarkup(bracket, known)) return false;
  if (BLANKS.instruction.in(words) || BLANKS.addressed.in(words))
    return !isMentioned(bracket) || words.includes(" ");
  // Capitals in square brackets are a blank even inside a path or after a sign.
  if (open === "[" && /^[A-Z_ ]+$/.test(inner) && BLANKS.slot.in(words) && !/\w$/.test(before))
    return !CHECKBOX_PLACE.test(before) || inner !== "X";
  if (/(?:^|\s)[#$]$/.test(before) && BLANKS.slot.in(words)) return true;
  // The agent can fill in the name of a file that it writes, but not of one that it must read.
  if (open === "<" && BLANKS.reading.ends(spoken(before.replace(/\S*\/$/, ""))) && before.endsWith("/"))
    return true;
  if (isPartOfName(bracket) || isData(bracket) || BLANKS.tag.is(words)) return false;
  if (/^(?:\.{3}|…+|_+|\?+)$/.test(inner)) return /^\s*$|[:：] ?$|\b(?:when|by|until|with) $/.test(before);
  const namesSlot = BLANKS.slot.in(words);
  if (!LETTER.test(inner)) return false;
  if (isMentioned(bracket)) return namesSlot && open === "[" && /^[a-z]/.test(inner);
  if (isQuoted(bracket)) return namesSlot && /["“「']$/.test(before) && /^["”」']/.test(after);
  if (open === "${") return namesSlot;
  if (open === "[[") return namesSlot && !/^[A-Z][a-z]/.test(inner);
  // 【】 is also how Chinese and Japanese mark a title or a button.
  if (open === "【")
    return namesSlot && (/\S/.test(before.replace(/^\s*[-*\d.]+/, "")) || /^[\u3040-\u309f的]/.test(after));
  if (open === "«") return namesSlot;
  const isComponent = open === "<" && /^[A-Z][a-z]+(?:[A-Z]\w*)*$/.test(inner);
  if (isComponent) return BLANKS.slot.is(words);
  const isLineTag = /^[\s\d.)*-]*$/.test(before) && /^\S+$/.test(inner) && /^ [A-Z\u3040-\u9fff]/.test(after);
  return namesSlot || !isLineTag;
}

/** Tags that are closed and links that are defined, whose brackets are markup wherever they stand. */
function markupNames(prose: string): Set<string> {
  const names = prose.match(/(?<=<\/)[^<>\s]{1,40}(?=>)|(?<=^\[)[^\]\n]{1,60}(?=\]: \S+$)/gm) ?? [];
  return new Set(names.map((name) => name.toLowerCase()));
}

/** Bracketed blanks, told from links, checkboxes, generics, tags, comparisons and other notation. */
export function* bracketedBlanks(prose: string): Iterable<Span> {
  const known = markupNames(prose);
  const pattern = new RegExp(BRACKETED);
  for (let match = pattern.exec(prose); match; match = pattern.exec(prose)) {
    const { 0: whole, index: start } = match;
    const end = start + whole.length;
    const open = /^(?:\{\{|\[\[|\$\{|.)/.exec(whole)?.[0] ?? "";
    const bracket = {
      open,
      inner: whole.slice(open.length, open === "{{" || open === "[[" ? -2 : -1),
      before:
        prose
          .slice(Math.max(0, start - REACH), start)
          .split("\n")
          .at(-1) ?? "",
      after: prose.slice(end, end + REACH).split("\n", 1)[0] ?? "",
    };
    if (open === "{{" && bracket.before.endsWith("$")) continue;
    if (!/\n\s*\n/.test(whole) && isBlank(bracket, known)) yield { start, end };
    // "< 5 ms on [page] and >" is no bracket, but holds one.
    else if (open === "<") pattern.lastIndex = start + 1;
  }
}

/** In code, brackets are notation unless they address the reader or stand for a whole command. */
export function isBlankCode(code: string): boolean {
  const [whole, inner = ""] =
    /(?<![\w$])[<[{]{1,2}([A-Za-z\u3040-\u9fff][\w\u3040-\u9fff /-]{0,60})[>\]}]{1,2}/.exec(code) ?? [];
  if (!whole) return false;
  const words = spoken(inner);
  if (BLANKS.addressed.in(words) && words.includes(" ")) return true;
  return whole === code && BLANKS.commandSlot.ends(words) && !/^[A-Z][a-z]/.test(inner);
}
