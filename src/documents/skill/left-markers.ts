import type { Document } from "../../markdown/document.js";
import { type ProseMatch, type Sides, sectionTitleAt, spanAt } from "../../markdown/prose.js";
import { EXAMPLE, isQuotedAsSample } from "./context.js";
import { isInForm } from "./forms.js";
import { CLOSES, OPENS, PART_OF_THE_SKILL, REPLACED, SPOKEN_OF } from "./marker-words.js";

// A marker is a placeholder only where it stands as a note does: alone, or at the head of what is left to do.
// One that is part of a sentence is a word of that sentence, in whichever language.

/** These are also what a plan or a schedule really says of something that is not settled. */
const UNSETTLED = /^(?:TB[DA]|待定|to be determined|coming soon)$/i;
/** These are no words of any sentence. */
const STAND_IN = /^(?:REPLACE|CHANGE|FILL|INSERT_|YOUR_)/;
const HEADS_A_NOTE = /^(?:\([^)]{1,30}\))?[*_]*(?:\s?[:：]|\s+[-–—]{1,2}\s(?!это))[\s*_]*[^\s*_]/;
/** What the product lacks is something for the agent to know, and leaves no gap in the skill. */
const REPORTS_ON_PRODUCT = /^\W+\w[^.:;]{2,60} not (?:yet )?(?:implemented|supported)\b/;
const TASK =
  /^[*_\]]*\s+(?:write|add|fill|describe|document|explain|finish|complete|fix|update|replace|expand|define|decide|specify|implement|verify|confirm|insert|(?:list|check) the)\b|^ (?:补充|補充|完善|编写|後で)/i;
const STATE =
  /\b(?:status|state|stage|default|type|tag|label|marker|keyword|column|value)s?\W*$|(?:状态|狀態|状態|ステータス|标记|상태)\W*$/i;
const OTHER_STATES = /\b(?:DONE|DOING|IN.PROGRESS|HACK|WIP|NOTE|Done|Doing)\b/;
const BARE_MARKERS = /(?<=[-*+.] )(?:TODO|TBD|FIXME|XXX)$/gm;
const CONDITION = /\b(?:if|whether|unless|mark|flag|that|which|say|(?<!done )when)\b[^.]*$/i;
/** What is known so far of something that is not settled. */
const TELLS_OF_PLAN = /^[^.]{40,}\. +\S/;

/** A marker with what stands around it. */
interface Marker extends ProseMatch, Sides {
  document: Document;
  /** It is the first word of a sentence, an item or a comment. */
  opens: boolean;
}

/** Whether the note after a marker gives the author a task, or names a part of the skill. */
function asksForText(after: string): boolean {
  const note = after.replace(/^\W+/, " ").split(")", 1)[0] ?? "";
  return TASK.test(note) || PART_OF_THE_SKILL.test(note);
}

/** A heading that is only the marker, where another of its level is only another state. */
function headsState({ document, before, after }: Marker): boolean {
  if (!/^#+ $/.test(before) || after.trim()) return false;
  return new RegExp(`^${before}${OTHER_STATES.source} *$`, "m").test(document.text);
}

function linesBelow({ document, text, offset, after }: Marker): string {
  const end = offset + text.length + after.length;
  return document.text.slice(end, end + 40);
}

/** A heading such as "TODO" is the title of a list or table under it, and "TBD: ..." that of any text. */
function headsSection(marker: Marker): boolean {
  const isTitle = UNSETTLED.test(marker.text) && HEADS_A_NOTE.test(marker.after);
  const content = isTitle ? /^\s*[^\s#]/ : /^[\s>]*(?:(?:[-*+]|\d+\.) |\|)/;
  return /^[> ]*#+ /.test(marker.before) && content.test(linesBelow(marker));
}

/** Among its like, a marker is one of the states or markers that the text explains. */
function isAmongItsLike(marker: Marker): boolean {
  const { document, offset, before, after, opens } = marker;
  const list = opens ? spanAt(document.nodes.lists, offset) : undefined;
  const among = list
    ? document.text.slice(Math.max(list.start, offset - 300), Math.min(list.end, offset + 300))
    : "";
  return (
    OTHER_STATES.test(among) ||
    headsState(marker) ||
    (!after.trim() && new Set(among.match(BARE_MARKERS)).size > 1) ||
    /\b(?:TODO|FIXME|XXX|HACK)(?:,|,? and|,? or) $/.test(before)
  );
}

/** Whether the text explains the marker, or shows how it is written. */
function isExplained({ document, text, offset, before, after }: Marker): boolean {
  const labelled = /^[*_]*[:：][\s*_]*(`[^`]*`)\s*$/.exec(after)?.[1] ?? "";
  const isPartOfPattern =
    text === "XXX" && /^\s*[-*+] \W*$/.test(before) && /\w[-_]XXX\b/.test(document.text);
  return (
    isPartOfPattern ||
    /^[*_]*[:：][\s*_]*(?:this \w+ )?(?:means|marks|indicates|denotes)\b/.test(after) ||
    labelled.toLowerCase().includes(text.toLowerCase()) ||
    EXAMPLE.test(/\S+ \S+ (?=(?:#|\/\/) $)/.exec(before.slice(-40))?.[0] ?? "") ||
    isQuotedAsSample(document, offset)
  );
}

/** Whether a note stands where the text is complete without it: as an aside, or on something not settled. */
function isBesideThePoint(marker: Marker): boolean {
  const { document, text, offset, before, after } = marker;
  const isAside = /[^\s*>#+.-] \($/.test(before.replace(/^\s*\d+[.)]/, ""));
  const isTerm = spanAt(document.nodes.lists, offset) !== undefined && before.endsWith("**");
  return isAside || (UNSETTLED.test(text) && (isTerm || TELLS_OF_PLAN.test(after)));
}

/** Whether a marker with a colon or a dash after it is a word of its sentence all the same. */
function isWordOfSentence({ text, before, after, opens }: Marker): boolean {
  return (
    // An open question may be counted, as in "a blocking TBD: ...".
    (UNSETTLED.test(text) && /\b(?:an?|any|each|every) [a-z]+ $/.test(before)) ||
    // The last word of a label, as in "**A filled TODO**: ...".
    (!opens && /^[*_]/.test(after) && !/[*_]$/.test(before)) ||
    // After one short word, such as an article, it is the subject.
    /(?:^|[.!?] )\p{L}{1,5} $/u.test(before) ||
    /^(?:\(\w+\))?[*_]*[:：]\s*(?:(?:comments?|markers?|is|are)\b|[とをが][^\u3041-\u309f])/.test(after)
  );
}

/** A marker at the head of a note, as in "TODO: the rollback". */
function isNoteLeft(marker: Marker): boolean {
  const { text, before, after, opens } = marker;
  if (REPORTS_ON_PRODUCT.test(after) || isWordOfSentence(marker)) return false;
  if (isBesideThePoint(marker) && !asksForText(after)) return false;
  if (opens && headsSection(marker) && !TASK.test(after.replace(/^\W+/, " "))) return false;
  if (/^\p{sc=Han}/u.test(text)) return opens && /^[^\s\p{sc=Han}]|^待[补補]/u.test(text);
  return (
    opens || (/^[A-Z]{3}/.test(text) && /^[^-–—]*?[:：]/.test(after.slice(0, 34)) && !SPOKEN_OF.test(before))
  );
}

/** A list or a quotation may say that something is not settled. The skill's own steps cannot be left so. */
function isOpenQuestion(marker: Marker): boolean {
  const { document, text, offset, before } = marker;
  if (!UNSETTLED.test(text)) return false;
  if (!spanAt(document.nodes.lists, offset)) return /^\s*>/.test(before);
  const isItem = /^(?:[-*+]|\d+[.)]) +$/.test(before);
  return (
    !isItem || !PART_OF_THE_SKILL.test(sectionTitleAt(document, offset)) || isInForm(document, offset, marker)
  );
}

/** A marker that is all that follows a label, as in "Rollback: TODO". */
function isValueLeft(marker: Marker): boolean {
  const { document, text, offset, before } = marker;
  if (offset < document.bodyOffset || STATE.test(before) || isInForm(document, offset, marker)) return false;
  return !UNSETTLED.test(text) || PART_OF_THE_SKILL.test(before);
}

/** A marker that ends its sentence, or is all of it. */
function isEndingLeft(marker: Marker): boolean {
  const { document, text, offset, before, opens } = marker;
  if (/[(（][*_]*$/.test(before)) return !UNSETTLED.test(text) && /^[^A-Z]|^FIXME/.test(text);
  if (opens) return !isOpenQuestion(marker) && !headsSection(marker);
  if (/[:：][\s*_]*$/.test(before)) return isValueLeft(marker);
  // What comes next in a run of steps is never a word of the sentence.
  if (/[,;] (?:and )?then $/.test(before)) return !OTHER_STATES.test(before) && !/\b[A-Z]{4}/.test(before);
  const subject = before.replace(/\s(?:is|are)(?: still)?\s*$/, " ");
  const isStated = subject !== before && !STATE.test(subject) && !isInForm(document, offset, marker);
  return (isStated || PART_OF_THE_SKILL.test(subject)) && !CONDITION.test(before);
}

/** A marker such as TODO, which may also be a word. */
function isWordLeft(marker: Marker): boolean {
  const { document, text, offset, before, after, opens } = marker;
  if (isAmongItsLike(marker) || isExplained(marker)) return false;
  // A sentence that goes on in the next line has not ended at this one's end.
  if (/^to be/.test(text) && !after && /^\n *[a-z]/.test(linesBelow(marker))) return false;
  if (HEADS_A_NOTE.test(after)) return isNoteLeft(marker);
  if (opens && spanAt(document.nodes.comments, offset)) return true;
  if (/^#+ /.test(before) && /^coming/i.test(text)) return false;
  if (opens && TASK.test(after)) return true;
  return !spanAt(document.nodes.tableRows, offset) && CLOSES.test(after) && isEndingLeft(marker);
}

/** Whether a marker, or a template's filler, was left for the author to replace. */
export function isMarkerLeft(document: Document, match: ProseMatch, line: Sides): boolean {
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
  if (/^lorem/i.test(text) && /^ dolor/.test(after)) return opens || /[:：]\s*$/.test(before);
  // In a list, the two words alone are the name of such text.
  if (/^lorem/i.test(text)) return opens && CLOSES.test(after) && !/^\s*[-*+] $/.test(before);
  if (/^(?:replace with|insert instr|a brief)/i.test(text)) return opens;
  if (/^(?:此|在此|这里|ここ)/.test(text)) return opens && !isInForm(document, offset, line);
  return isWordLeft({ ...match, ...line, document, opens });
}
