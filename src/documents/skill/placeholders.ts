import type { Document } from "../../markdown/document.js";
import { lineAround, matchProse, type ProseMatch, type Sides } from "../../markdown/prose.js";
import { type Sought, sought } from "../../text/scan.js";
import { isQuoted } from "./context.js";
import { isInTemplate } from "./forms.js";
import { isBlankLeft } from "./left-blanks.js";
import { isMarkerLeft } from "./left-markers.js";
import { isSpilledSample } from "./spilled-sample.js";

const CJK_MARKER =
  /待(?:补充|補充|填写|填寫|填充|完善|编写|撰写|添加|定|填|补)|(?:此处|此處|在此|这里)(?:填写|填寫|填入|补充|插入)|後で(?:書く|記入|追記)|要記入|ここに記入/g;
const CJK_BLANK =
  /[[【（(<](?:请填写|请补充|请输入|填写|占位符?(?=[\]】>]))[^\]】）)>\n]{0,40}[\]】）)>](?![([])/g;
const HAN = /[\u4e00-\u9fff]/;

// Case-sensitive: "todo list" is ordinary prose.
const MARKERS = [
  sought(
    ["TODO", "TBD", "TBA", "FIXME", "XXX", "REPLACE", "CHANGE", "FILL", "PLACEHOLDER", "INSERT", "YOUR"],
    /(?:TODO|TBD|TBA|FIXME|XXX(?=:)|(?:REPLACE|CHANGE|FILL)[-_]?(?:ME|THIS)|PLACEHOLDER|(?:INSERT|YOUR)_[A-Z_]{1,40}_HERE)(?![A-Za-z\d])/g,
  ),
  sought(["todo", "fixme", "tbd", "lorem"], /(?:[Tt]odo|[Ff]ixme)(?=[:：])|tbd\b|[Ll]orem [Ii]psum/g),
  sought(
    ["replace", "insert", "coming", "to be", "a brief"],
    /(?<![a-z\d])(?:replace with description of the skill|insert instructions below|(?<=^description: )a brief description of what this skill does\.?$|(?:coming soon|to be (?:determined|written|added|completed|filled in))(?=[.!…*_)]{0,4}$))/gim,
  ),
];

const BLANKS = [
  /[[<{]{1,2} ?(?:insert(?= )|fill[ -](?:in|me|this|out)|replace (?:with|this|me)|placeholder|todo(?![ -]\w)|to be (?:determined|written|added|filled|completed))\b[^\]>}\n]{0,100}[\]>}]{1,2}(?![([:])|[[<{]{1,2} ?(?:your|add|describe|enter|write|put|list|\w+ goes) [^\]>}\n]{0,80}(?:(?<![a-z])here|this skill [\w ]{1,30})[\]>}]{1,2}(?![([:])/gi,
];

/** With only dots for a note, and a dash after it, it is a term that its line explains. */
const EXPLAINED_FORM = /^\W?TODO[:：] ?(?:\.{3}|…)\W?\** [-–—] /;

function isInBackticks({ before, after }: Sides): boolean {
  return /(?:^|[\s(])`[^`]*$/.test(before) && /^[^`]*`(?!\w)/.test(after);
}

function isLeft(document: Document, match: ProseMatch, isBlank: boolean): boolean {
  const { text, offset } = match;
  const line = lineAround(document.text, { start: offset, end: offset + text.length });
  // Quotes around a whole frontmatter value are YAML's, not the author's.
  const isYamlQuoted = offset < document.bodyOffset && /^[\w-]+:\s*["'][^"']*$/.test(line.before);
  if (!isYamlQuoted && isQuoted(line.before, text + line.after)) return false;
  // Frontmatter is not parsed as Markdown, but an agent reads its backticks so.
  if (offset < document.bodyOffset && isInBackticks(line)) return false;
  if (isBlank && offset < document.bodyOffset && /^argument-hint:/.test(line.before)) return false;
  if (EXPLAINED_FORM.test(text + line.after)) return false;
  const isBracketed = text.startsWith("[") || line.before.endsWith("[");
  if (isBracketed && isInTemplate(document, offset)) return false;
  return (isBlank ? isBlankLeft : isMarkerLeft)(document, match, line) && !isSpilledSample(document, offset);
}

/** On a page that keeps using the marker as a word, a heading or an item's bold label is that word too. */
function isTermOfPage({ text: page }: Document, { text, offset }: ProseMatch, left: ProseMatch[]): boolean {
  const { before, after } = lineAround(page, { start: offset, end: offset + text.length });
  const isLabel = /^\s*(?:[-*+]|\d+\.) +\*\*$/.test(before) || (/^#+ $/.test(before) && !after.trim());
  return isLabel && page.split(text).length - 1 - left.filter((each) => each.text === text).length >= 2;
}

/** Markers and blanks left for the author to fill in, as against words about them. */
export function findPlaceholders(document: Document): ProseMatch[] {
  const hasHan = HAN.test(document.scan.unusual);
  const leftOf = (patterns: (RegExp | Sought)[], isBlank: boolean): ProseMatch[] =>
    patterns
      .flatMap((pattern) => matchProse(document, pattern))
      .filter((match) => isLeft(document, match, isBlank));
  const markers = leftOf(hasHan ? [...MARKERS, CJK_MARKER] : MARKERS, false);
  const notes = markers.filter((match) => !isTermOfPage(document, match, markers));
  const blanks = leftOf(hasHan ? [...BLANKS, CJK_BLANK] : BLANKS, true);
  const matches = [...notes, ...blanks].sort((left, right) => left.offset - right.offset);
  // "TODO: [insert steps]" is one thing to mend.
  return matches.filter(({ offset }, index) => {
    const previous = matches[index - 1];
    const between = previous && document.text.slice(previous.offset + previous.text.length, offset);
    return between === undefined || !/^[ :：-]*$/.test(between);
  });
}
