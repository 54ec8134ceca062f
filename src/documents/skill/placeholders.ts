import type { Document } from "../../markdown/document.js";
import {
  lastStartingBy,
  lineAround,
  matchProse,
  type ProseMatch,
  sectionTitleAt,
  spanAt,
} from "../../markdown/prose.js";
import { type Sought, sought } from "../../text/scan.js";
import { isQuoted } from "./context.js";
import { callsForm, isInForm, isInTemplate } from "./forms.js";
import { isSpilledSample } from "./spilled-sample.js";

// A marker is a placeholder only where it stands as a note does: alone, or at the head of what is left to do.
// One that is part of a sentence is a word of that sentence, in whichever language.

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

/** These are also what a plan or a schedule really says of something that is not settled. */
const UNSETTLED = /^(?:TB[DA]|待定|to be determined|coming soon)$/i;
/** These are no words of any sentence. */
const STAND_IN = /^(?:REPLACE|CHANGE|FILL|INSERT_|YOUR_)/;
const OPENS =
  /(?:^[\s>#]*(?:(?:[-*+]|\d+[.)])\s+(?:\[ \]\s+)?)?|[.!?]\s+|[。！？]\s*|<!--\s*|\s(?:#|\/\/) )(?:[\s*_[(（【]|\p{Extended_Pictographic}|\ufe0f)*$/u;
const CLOSES = /^[\s*_\])）】]*(?:[.!…。]+(?:\s|$|[*_])|。|[:：]?[\s*_]*$|-->)/;
const HEADS_A_NOTE = /^(?:\([^)]{1,30}\))?[*_]*(?:\s?[:：]|\s+[-–—]{1,2}\s(?!это))[\s*_]*[^\s*_]/;
/** What the product lacks is something for the agent to know, and leaves no gap in the skill. */
const REPORTS_ON_PRODUCT = /^\W+\w[^.:;]{2,60} not (?:yet )?(?:implemented|supported)\b/;
const TASK =
  /^[*_\]]*\s+(?:write|add|fill|describe|document|explain|finish|complete|fix|update|replace|expand|define|decide|specify|implement|verify|confirm|insert|(?:list|check) the)\b/i;
export const PART_OF_THE_SKILL =
  /\b(?:steps?|instructions?|procedure|details|description|content|section|usage|examples?|rollback|done when)\W*$|(?:步骤|说明|内容|手順)\W*$/i;
const STATE =
  /\b(?:status|state|stage|default|type|tag|label|marker|keyword|column|value)s?\W*$|(?:状态|狀態|状態|ステータス|标记|상태)\W*$/i;
const OTHER_STATES = /\b(?:DONE|DOING|IN.PROGRESS|HACK|WIP|NOTE|Done|Doing)\b/;
const BARE_MARKERS = /(?<=[-*+.] )(?:TODO|TBD|FIXME|XXX)$/gm;
const SPOKEN_OF = /\b(?:an?|any|no|as|like|every|each|with|write|add|leave|use|prefix(?:ed)?)\s+[*_[]*$/i;
const CONDITION = /\b(?:if|whether|unless|mark|flag|that|which|say|(?<!done )when)\b[^.]*$/i;
const REPLACED = /\b(?:replac|substitut|chang|swap|contain|never|placeholder)|替换|置き換/i;
const SLOT = /(?<![\w\]])(?:\[[^\]\n]{3,80}\](?![([:])|\{[^}\n]{2,60}\})/g;

interface Line {
  before: string;
  after: string;
}

function isBlankLeft(document: Document, { text, offset }: ProseMatch, line: Line): boolean {
  const { before, after } = line;
  if (/\w$/.test(before)) return false;
  // Inside a line, it is what a lesson tells the agent to write in another skill.
  if (
    text.includes("this skill") &&
    !/^.{1,3}todo/i.test(text) &&
    offset >= document.bodyOffset &&
    `${before}${after}`.trim()
  )
    return false;
  // A tag that is closed again is markup, and what it holds tells the agent what goes there.
  if (/^<\w+>$/.test(text) && after.includes(`</${text.slice(1)}`)) return false;
  if (/^.{1,3}todo[:：]/i.test(text)) return !SPOKEN_OF.test(before);
  if (/^\W+(?:todo|placeholder)\W+$/i.test(text))
    return /(?:[:：]\s*)$/.test(before) || (OPENS.test(before) && CLOSES.test(after));
  if (isInForm(document, offset, line) || REPLACED.test(before)) return false;
  // One blank may be forgotten. Several together are a form.
  const { lists, blocks, tableRows } = document.nodes;
  if (spanAt(tableRows, offset)) return false;
  const { start, end } = spanAt(lists, offset) ?? spanAt(blocks, offset) ?? { start: offset, end: offset };
  const rest =
    document.text.slice(Math.max(start, offset - 300), offset) +
    document.text.slice(offset + text.length, Math.min(end, offset + 400));
  if (rest.replace(/`[^`]*`/g, "").match(SLOT) || /^#+ .*\w/.test(before)) return false;
  const previous = lastStartingBy(blocks, start - 1);
  const lead = previous
    ? document.text.slice(Math.max(previous.start, previous.end - 120), previous.end)
    : "";
  return !(/[:：]\**$/.test(lead) && callsForm(lead));
}

/** A marker that is all that follows a label, as in "Rollback: TODO". */
function isValueLeft(document: Document, { text, offset }: ProseMatch, line: Line): boolean {
  if (STATE.test(line.before) || isInForm(document, offset, line)) return false;
  return !UNSETTLED.test(text) || PART_OF_THE_SKILL.test(line.before);
}

/** Whether the note after a marker gives the author a task, or names a part of the skill. */
function asksForText(after: string): boolean {
  const note = after.replace(/^\W+/, " ").split(")", 1)[0] ?? "";
  return TASK.test(note) || PART_OF_THE_SKILL.test(note);
}

function isMarkerLeft(document: Document, match: ProseMatch, line: Line): boolean {
  const { text, offset } = match;
  const { before, after } = line;
  if (/(?:[A-Za-z\d]_*[-/]?|[./#@$])$/.test(before) || /^(?:\.[A-Za-z\d]|[-/_]\w|\]\()/.test(after))
    return false;
  if (
    offset < document.bodyOffset &&
    /^(?:name|description):[\s"']*$/.test(before) &&
    /^["'\s.]*$/.test(after)
  )
    return true;
  if (STAND_IN.test(text))
    return !REPLACED.test(before + after) && !SPOKEN_OF.test(before.replace(/\b(?:with|use) $/i, ""));
  const opens = OPENS.test(before) || /^description:[\s"']*$/.test(before);
  // "**Lorem ipsum.** Never use it" names the subject of its item.
  if (/^\s*(?:[-*+]|\d+\.) +\*\*$/.test(before) && /^(?:\.\*\*|\*\*\.) +\S/.test(after)) return false;
  if (/^lorem/i.test(text))
    return /^ dolor/.test(after) ? opens || /[:：]\s*$/.test(before) : opens && CLOSES.test(after);
  if (/^(?:replace with|insert instr|a brief)/i.test(text)) return opens;
  if (/^(?:此|在此|这里|ここ)/.test(text)) return opens && !isInForm(document, offset, line);

  // The item explains one part of a pattern such as ID-XXX.
  if (text === "XXX" && /^\s*[-*+] \W*$/.test(before) && /\w[-_]XXX\b/.test(document.text)) return false;
  // Among its like, a marker is one of the states that the list explains.
  const list = spanAt(document.nodes.lists, offset);
  const among =
    list && opens
      ? document.text.slice(Math.max(list.start, offset - 300), Math.min(list.end, offset + 300))
      : "";
  if (OTHER_STATES.test(among) || headsState(document, line)) return false;
  if (!after.trim() && new Set(among.match(BARE_MARKERS)).size > 1) return false;
  if (/^[*_]*[:：][\s*_]*(?:means|marks|indicates|denotes)\b/.test(after)) return false;
  // The label of something that is named for the marker, or shows how it is written.
  const labelled = /^[*_]*[:：][\s*_]*(`[^`]*`)\s*$/.exec(after)?.[1];
  if (labelled?.toLowerCase().includes(text.toLowerCase())) return false;
  // A sentence that goes on in the next line has not ended at this one's end.
  const end = offset + text.length;
  if (/^to be/.test(text) && /^\n *[a-z]/.test(document.text.slice(end, end + 10))) return false;
  const isInTable = spanAt(document.nodes.tableRows, offset) !== undefined;
  if (HEADS_A_NOTE.test(after)) {
    if (REPORTS_ON_PRODUCT.test(after)) return false;
    // An aside in a sentence that is complete without it, or a listed term, leaves a gap only if it says what to write.
    const isAside = /[^\s*>#+-] \($/.test(before.replace(/^\s*\d+[.)]/, ""));
    const isTerm = list !== undefined && UNSETTLED.test(text) && before.endsWith("**");
    if ((isAside || isTerm) && !asksForText(after)) return false;
    if (opens && headsSection(document, offset, line) && !TASK.test(after.replace(/^\W+/, " "))) return false;
    // It is the last word of a label, as in "**A filled TODO**: ...".
    if (!opens && /^[*_]/.test(after) && !/[*_]$/.test(before)) return false;
    // After one short word, such as an article, it is the sentence's subject.
    if (/(?:^|[.!?] )\p{L}{1,5} $/u.test(before)) return false;
    if (/^(?:\(\w+\))?[*_]*[:：]\s*(?:(?:comments?|markers?|is|are)\b|[とをが][^\u3041-\u309f])/.test(after))
      return false;
    if (/^\p{sc=Han}/u.test(text)) return opens && /^[^\s\p{sc=Han}]|^待[补補]/u.test(text);
    return (
      opens ||
      (/^[A-Z]{3}/.test(text) && /^[^-–—]*?[:：]/.test(after.slice(0, 34)) && !SPOKEN_OF.test(before))
    );
  }
  if (opens && spanAt(document.nodes.comments, offset)) return true;
  if (/^#+ /.test(before) && /^coming/i.test(text)) return false;
  if (opens && TASK.test(after)) return true;
  if (isInTable || !CLOSES.test(after)) return false;
  if (/[(（][*_]*$/.test(before)) return !UNSETTLED.test(text) && /^[^A-Z]|^FIXME/.test(text);
  if (opens) return !isOpenQuestion(document, match, line) && !headsSection(document, offset, line);
  if (/[:：][\s*_]*$/.test(before))
    return offset >= document.bodyOffset && isValueLeft(document, match, line);
  // What comes next in a run of steps is never a word of the sentence.
  if (/[,;] (?:and )?then $/.test(before)) return !OTHER_STATES.test(before) && !/\b[A-Z]{4}/.test(before);
  const subject = before.replace(/\s(?:is|are)(?: still)?\s*$/, " ");
  const isStated = subject !== before && !STATE.test(subject) && !isInForm(document, offset, line);
  return (isStated || PART_OF_THE_SKILL.test(subject)) && !CONDITION.test(before);
}

/** A list or a quotation may say that something is not settled. The skill's own steps cannot be left so. */
function isOpenQuestion(document: Document, { text, offset }: ProseMatch, line: Line): boolean {
  if (!UNSETTLED.test(text)) return false;
  if (!spanAt(document.nodes.lists, offset)) return /^\s*>/.test(line.before);
  const isItem = /^(?:[-*+]|\d+[.)]) +$/.test(line.before);
  return (
    !isItem || !PART_OF_THE_SKILL.test(sectionTitleAt(document, offset)) || isInForm(document, offset, line)
  );
}

/** A heading that is only the marker, where another of its level is only another state. */
function headsState({ text }: Document, { before, after }: Line): boolean {
  if (!/^#+ $/.test(before) || after.trim()) return false;
  return new RegExp(`^${before}${OTHER_STATES.source} *$`, "m").test(text);
}

/** A heading such as "TODO" with a list or table under it is its title. */
function headsSection(document: Document, offset: number, { before, after }: Line): boolean {
  const next = document.text
    .slice(offset, offset + after.length + 40)
    .split("\n")
    .slice(1)
    .join("\n");
  return /^[> ]*#+ /.test(before) && /^[\s>]*(?:(?:[-*+]|\d+\.) |\|)/.test(next);
}

function isInBackticks({ before, after }: Line): boolean {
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
