import type { Document } from "../../../markdown/document.js";
import type { Span } from "../../../markdown/nodes.js";
import { lastStartingBy, sectionTitleAt, spanAt } from "../../../markdown/prose.js";
import { columnAt, EXAMPLE, isQuoted, leadIn, sentenceAround } from "../context.js";
import { isSpilledSample } from "../spilled-sample.js";
import { SCRIPT } from "./folders.js";
import { isTestedFor, speaksOfTest } from "./tested-for.js";
import { governingVerb, MAKE, USE } from "./verbs.js";

// What the sentence around a path or a link does with the file.

/** Where the verb follows its object. */
const USED_AFTER =
  /^[`*\s]*(?:を(?:参照|読|実行|使|確認|見)|[을를]?\s*(?:참[고조]|읽|실행))|^[`*]* (?:has|holds|lists|explains|describes|covers|contains)\b/;
const WITH_TOOL = /^[A-Z][a-z]+ (?:the|an?|it|each|every|all)\b[^,;|]* with (?:the bundled )?$/;
const DOES_SOMETHING = /^ (?!is|was)[a-z]+s (?:the|an?|each|every|all)\b|^ ?で/;
const COLUMN_TO_OPEN = /^(?:(?:read|load|see|references?|guide)(?: \w+)?|参[考照]\S{0,4})$/i;
const MADE_AFTER =
  /^[`*\s]*(?:[をにへ].{0,12}(?:作成|生成|保存|出力|書)|[을를에].{0,12}(?:생성|저장|작성)|(?:\(|, which |\w+ )?(?:is|are|will be|gets?) (?:\w+ )?(?:created|written|generated|saved|produced|added)|_?\((?:auto-?|to be )?(?:generated|created|new\))|(?:created|generated|written)\s*(?:\(|$))/i;
const WRITTEN_BY_SHELL =
  /(?:[\s\d]>>?|\s-o|--out[\w-]*|\b(?:touch|tee(?: -a)?)|\b(?:cp|mv)(?: \S+)+ )[\s="']*\S*$/;
const MADE_THEN_USED = new RegExp(`(?:${MAKE}),? (?:and|then) (?:${USE})[^,;]*$`, "i");
const LISTS_NEW_FILES = /\bfiles? to (?:be )?creat|^(?:new|output|generated) files\b/i;
/** The next sentence says what to do if the file is not there. */
const MADE_IF_ABSENT =
  /^[^.]{0,80}\.\s+If (?:not|missing|it (?:does not|doesn['’]t)(?: exist)?), (?:create|write|generate) (?:it|one)\b/;
const SAMPLE_LABEL = /^[*_]*(?:before|after|good|bad|wrong|right)[*_:]*$/i;
const VERDICT = /\b(?:good|bad|avoid|wrong|correct|incorrect|right)\W*:/i;
/** The same path in a wrong spelling, which shows that the sentence is about spelling. */
const NOT_SPELLED = /^[`*]*,? \(?(?:not|instead of|rather than|never) [`*]*[\w.-]+\\\w/;
const GONE =
  /\b(?:removed|deleted|renamed|formerly|no longer|used to be|(?:foi|fue) \W*(?:removid|eliminad)[ao]|wurde entfernt)\b|\ba été supprimé/i;
const OWNER_BEFORE =
  /(?<!this skill|the skill)['’]s\s+(?:own\s+)?[`*]*$|\b(?:its|their)\s+(?:own\s+)?[`*]*$|\b(?:your|user['’]s|(?:project|repo|repository|package)['’]s)\s+(?:[\w-]+\s+){0,2}[`*]*$|\b(?:in|from|at|inside) (?:the|your|that|each) (?:[`@\w/-]+ )?(?:project|repo|repository|package|workspace)\b[^;]*$|(?<!本技能|本 ?skill ?)[的の]\s*[`*]*$|^(?:In|Inside|Under) `[^`]*\/[^`.]*`, [^;]*$|(?:项目|仓库)(?:根目录)?[中里下]\s*$/i;
const OWNER_AFTER =
  /^[^.。,;]{0,24}\b(?:in|of|from|at|inside) (?:the|your|their|that) (?:(?:[`@*\w/'’-]+ ){0,2}(?:project|repo|repository|workspace|package|library|root)|[`*\w-]+ (?:skill|plugin))\b(?<!(?:skill|skill's) root)|^ (?:[a-z]{2,4} ){1,2}(?:skill|plugin|package|paque?te?|pacote|paket) [`*]+[@\w]/i;

const ABOUT_WRITING =
  /\b(?:link(?:s|ed)?|write|(?:would|might) be written|cite|format|syntax|skill|row|entry)\b/i;
const SHOWS_NEXT = /\b(?:like|as(?: in)?|e\.g\.,?|for example[,:]?)\s*$/i;
/** In "write it as [the guide](a.md) says", the link is the subject of a clause, and no sample. */
const TELLS_HOW = /^ (?:says?|shows?|do(?:es)?|(?:describe|explain|require|prescribe|direct|suggest)s?)\b/;
const SENDS_NEXT = /\b(?:see|read|consult|follow)\b[^,;]*$/i;
/** What follows the colon is text for another page, and a link in it leads from there. */
const FOR_ANOTHER_PAGE = /\b(?:to|in|into) [^,;:]{0,40}(?:README|CHANGELOG|\.mdx?\b)[^,;:]{0,40}:[\s*|>-]*$/;
const CALLED_WRONG = /^[\s*]*(?:❌\s*!?(?:\[|$)|(?:bad|wrong|incorrect)[\s*]*:[\s*]*$)/i;

const COMMANDS_IT = new RegExp(
  `(?:^|[,:(（，：—]| - )[\\s*]*(?:(?:then|first|always|now|please) |请|先)?(?:${USE})[\\s*]*$`,
  "i",
);

/** Whether the clause is an order with the path as its object, as in "Run `scripts/x.py`". */
export function isOrdered(document: Document, outer: Span): boolean {
  const { before, after } = sentenceAround(document, outer);
  return COMMANDS_IT.test(before) || /^[`*\s]*[を을를]/.test(after);
}

/** How a sentence treats a file that it names. */
export type Treatment =
  /** It sends the agent to the file. */
  | "used"
  /** The file need not be there yet: it is made, or tested for. */
  | "optional"
  /** The file is only shown, or is someone else's. */
  | "other"
  | "named";

/** The path that starts there, or the destination of the link that does. */
function fileAt({ text, nodes }: Document, start: number, { end }: Span): string {
  return spanAt(nodes.links, start)?.url ?? /[\w./-]*\w/.exec(text.slice(start, end))?.[0] ?? "";
}

/** A script is used by a sentence that does something with it, or says what it does. A list may describe any project's. */
function isAtWork({ nodes }: Document, start: number, before: string, after: string): boolean {
  return (
    WITH_TOOL.test(before) ||
    (before.trim() === "" && DOES_SOMETHING.test(after) && !spanAt(nodes.lists, start))
  );
}

function isMadeIfAbsent({ text }: Document, { end }: Span): boolean {
  return MADE_IF_ABSENT.test(text.slice(end, end + 150));
}

/** A block quote under a label such as "Before" shows how something is written. */
function isQuotedAsSample({ text, nodes: { blocks } }: Document, offset: number): boolean {
  const block = spanAt(blocks, offset);
  const label = block && text.endsWith("> ", block.start) && lastStartingBy(blocks, block.start - 1);
  return label ? SAMPLE_LABEL.test(text.slice(label.start, label.end)) : false;
}

/** `outer` is the link or code span, and `start` is where the path begins in it. */
export function treatmentOf(document: Document, outer: Span, start = outer.start): Treatment {
  const { before: sentence, after } = sentenceAround(document, outer);
  const column = columnAt(document, outer.start);
  // The other cells of such a row say when to open the file, and their verbs are not about it.
  const isToOpen =
    column !== undefined &&
    COLUMN_TO_OPEN.test(column.title) &&
    !EXAMPLE.test(`${column.titles} ${sectionTitleAt(document, start)}`);
  const before = isToOpen ? column.before : sentence;
  const command = document.text.slice(outer.start, start);
  const file = fileAt(document, start, outer);
  const lead = leadIn(document, start);
  const own = governingVerb(before + command);
  const verb = own ?? governingVerb(lead);
  const isUsedAfter =
    USED_AFTER.test(after) ||
    (SCRIPT.test(file) && isAtWork(document, start, before, after)) ||
    (isToOpen && !before.trim());
  if (
    (verb && !verb.isUse && !isUsedAfter) ||
    (MADE_AFTER.test(after) && !USED_AFTER.test(after)) ||
    WRITTEN_BY_SHELL.test(command || before)
  )
    return "optional";
  if (MADE_THEN_USED.test(before) || (!own && LISTS_NEW_FILES.test(sectionTitleAt(document, start))))
    return "optional";
  if (isMadeIfAbsent(document, outer)) return "optional";
  if (isTestedFor(sentence + command, file, after) || (!own && speaksOfTest(lead))) return "optional";

  // "For an example, see x" sends the agent there, and "use a name such as x" does not.
  const isShown =
    EXAMPLE.test(own?.isUse ? own.between : `${lead} ${before}`) || /\blike [`*]*$/.test(before);
  if (isShown || VERDICT.test(before) || isQuoted(before, ` ${after}`) || isSpilledSample(document, start))
    return "other";
  if (isQuotedAsSample(document, start)) return "other";
  if (OWNER_BEFORE.test(before) || OWNER_AFTER.test(after) || NOT_SPELLED.test(after)) return "other";
  if (isUsedAfter) return "used";
  // An introduction governs what opens each item, and no verb reaches past another path or into the next cell.
  const between = own ? own.between.slice(0, Math.max(0, own.between.length - command.length)) : before;
  if (verb?.isUse && (own ? /^[^|;`]{0,50}$/ : /^[\s*]*$/).test(between)) return "used";
  return GONE.test(`${lead} ${before} ${after}`) ? "other" : "named";
}

/**
 * Whether a link is to something other than a file that should be there. A link says by itself that the file is to be
 * opened, so only words right beside it count against that.
 */
export function isLinkExcused(document: Document, link: Span): boolean {
  const { before, after } = sentenceAround(document, link);
  const label = /^!?\[([^\]]*)/.exec(document.text.slice(link.start, link.end))?.[1] ?? "";
  const verb = governingVerb(before);
  const isMade = verb && !verb.isUse && /^(?:[^,;:|()]{0,50} to)?\s*$/.test(verb.between);
  const isShown =
    (ABOUT_WRITING.test(before) &&
      ((SHOWS_NEXT.test(before) && !TELLS_HOW.test(after)) || (!verb?.isUse && EXAMPLE.test(before))) &&
      !SENDS_NEXT.test(before)) ||
    CALLED_WRONG.test(before);
  return (
    Boolean(isMade) ||
    isMadeIfAbsent(document, link) ||
    isShown ||
    isForAnotherPage(before.trim() ? before : `${leadIn(document, link.start)}:`) ||
    MADE_AFTER.test(after) ||
    isTestedFor(before, fileAt(document, link.start, link), after, label) ||
    (/^[\s|]*$/.test(before) && isSampleIntroduced(leadIn(document, link.start))) ||
    (!before.includes("<") && isQuoted(before, ` ${after}`)) ||
    isSpilledSample(document, link.start)
  );
}

function isForAnotherPage(order: string): boolean {
  const verb = governingVerb(order);
  return verb?.isUse === false && FOR_ANOTHER_PAGE.test(verb.between);
}

function isSampleIntroduced(lead: string): boolean {
  return /\b(?:might|could|would) (?:hold|have|contain|include|look)\b|\blike this\b|^(?:output|create|generate|write)s?(?: \w+){0,3}\W*$|\b(?:for example|e\.g\.)\W*$/i.test(
    lead,
  );
}

/** "The project's", just before a link. */
export function isCalledAnothers(document: Document, link: Span): boolean {
  return /(?<!skill)['’]s\s+(?:own\s+)?$/i.test(sentenceAround(document, link).before);
}
