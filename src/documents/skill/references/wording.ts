import type { Document } from "../../../markdown/document.js";
import type { Span } from "../../../markdown/nodes.js";
import { sectionTitleAt, spanAt } from "../../../markdown/prose.js";
import { columnAt, EXAMPLE, isInQuotes, isQuotedAsSample, leadIn, sentenceAround } from "../context.js";
import { isSpilledSample } from "../spilled-sample.js";
import { SCRIPT } from "./folders.js";
import { fileAt } from "./links.js";
import { isAbsenceForeseen, isTestedFor, speaksOfTest } from "./tested-for.js";
import { governingVerb, isMadeAfter, isUsedAfter, MAKE, USE } from "./verbs.js";

// What the sentence around a path does with the file.

const WITH_TOOL = /^[A-Z][a-z]+ (?:the|an?|it|each|every|all)\b[^,;|]* with (?:the bundled )?$/;
const DOES_SOMETHING = /^ (?!is|was)[a-z]+s (?:the|an?|each|every|all)\b|^ ?で/;
const COLUMN_TO_OPEN = /^(?:(?:read|load|see|references?|guide)(?: \w+)?|参[考照]\S{0,4})$/i;
const WRITTEN_BY_SHELL =
  /(?:[\s\d]>>?|\s-o|--out[\w-]*|\b(?:touch|tee(?: -a)?)|\b(?:cp|mv)(?: \S+)+ )[\s="']*\S*$/;
const MADE_THEN_USED = new RegExp(`(?:${MAKE}),? (?:and|then) (?:${USE})[^,;]*$`, "i");
const LISTS_NEW_FILES = /\bfiles? to (?:be )?creat|^(?:new|output|generated) files\b/i;
const VERDICT = /\b(?:good|bad|avoid|wrong|correct|incorrect|right)\W*:/i;
/** The same path in another spelling, which shows that the sentence is about spelling. */
const NOT_SPELLED = /^[`*]*,? \(?(?:not|instead of|rather than|never) [`*]*[\w.-]+\\\w/;
const OTHER_SPELLING = /^[`*]*,? \(?(?:or|not|instead of|rather than|never) `\.?\/([\w./-]+)`/;
const GONE =
  /\b(?:removed|deleted|renamed|formerly|no longer|used to be|(?:foi|fue) \W*(?:removid|eliminad)[ao]|wurde entfernt)\b|\ba été supprimé/i;
const OWNER_BEFORE =
  /(?<!this skill|the skill)['’]s[\s*]+(?:own[\s*]+)?[`*]*$|\b(?:its|their)\s+(?:own\s+)?[`*]*$|\b(?:your|user['’]s|(?:project|repo|repository|package)['’]s)\s+(?:[\w-]+\s+){0,2}[`*]*$|\b(?:in|from|at|inside) (?:the|your|that|each) (?:[`@\w/-]+ )?(?:project|repo|repository|package|workspace)\b[^;]*$|(?<!本技能|本 ?skill ?)[的の]\s*[`*]*$|^(?:In|Inside|Under) `[^`]*\/[^`.]*`, [^;]*$|(?:项目|仓库)(?:根目录)?[中里下]\s*$/i;
const OWNER_AFTER =
  /^[^.。,;]{0,24}\b(?:in|of|from|at|inside) (?:the|your|their|that) (?:(?:[`@*\w/'’-]+ ){0,2}(?:project|repo|repository|workspace|package|library|root)|[`*\w-]+ (?:skill|plugin))\b(?<!(?:skill|skill's) root)|^ (?:in|of|from) that skill\b|^ (?:[a-z]{2,4} ){1,2}(?:skill|plugin|package|paque?te?|pacote|paket) [`*]+[@\w]/i;
/** An introduction such as "In `shop`, run:" moves the commands under it to that project. */
const LEADS_ELSEWHERE = /^(?:In|Inside) `[^`.]+`, /;
/** With another owner before it, as in "the project's bundled", the word says the opposite. */
const CALLED_OWN =
  /(?:\b(?:(?:the|skill['’]s) bundled|this skill (?:ships|includes|bundles|provides|comes with))(?: (?:with|an?|the|script|helper)){0,3}|\b(?:el script incluido|das mitgelieferte Skript)|(?:^|[用行，]|技能|skill ?)(?:自带|附带)的?(?:脚本)?|(?:^|[、\s]|スキルに?)(?:同梱|付属)の)[\s*]*$/i;

const COMMANDS_IT = new RegExp(
  `(?:^|[,:(（，：—]| - )[\\s*]*(?:(?:then|first|always|now|please) |请|先)?(?:${USE})[\\s*]*$`,
  "i",
);

/** Whether the clause is an order with the path as its object, as in "Run `scripts/x.py`". */
export function isOrdered(document: Document, outer: Span): boolean {
  const { before, after } = sentenceAround(document, outer);
  return COMMANDS_IT.test(before) || /^[`*\s]*[を을를]/.test(after);
}

/** Whether the words before a path say that the file comes with this skill. */
export function isCalledOwn(document: Document, outer: Span): boolean {
  return CALLED_OWN.test(sentenceAround(document, outer).before);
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

/** The words around a path. */
interface Clause {
  document: Document;
  /** The link or code span. */
  outer: Span;
  /** Where the path begins in it. */
  start: number;
  file: string;
  /** What the span holds before the path. */
  command: string;
  /** All of the sentence before the span. */
  sentence: string;
  /** The same, or only the cell in a column of files to open. The other cells' verbs are not about the file. */
  before: string;
  after: string;
  isInColumnToOpen: boolean;
  /** What introduces its list, table or block. */
  lead: string;
  ownVerb: ReturnType<typeof governingVerb>;
  /** Its own, or else the introduction's. */
  verb: ReturnType<typeof governingVerb>;
}

function clauseAt(document: Document, outer: Span, start: number): Clause {
  const { before: sentence, after } = sentenceAround(document, outer);
  const column = columnAt(document, outer.start);
  const isInColumnToOpen =
    column !== undefined &&
    COLUMN_TO_OPEN.test(column.title) &&
    !EXAMPLE.test(`${column.titles} ${sectionTitleAt(document, start)}`);
  const before = isInColumnToOpen ? column.before : sentence;
  const command = document.text.slice(outer.start, start);
  const file = fileAt(document, start, outer);
  const lead = leadIn(document, start);
  const ownVerb = governingVerb(before + command);
  const verb = ownVerb ?? governingVerb(lead);
  return {
    document,
    outer,
    start,
    file,
    command,
    sentence,
    before,
    after,
    isInColumnToOpen,
    lead,
    ownVerb,
    verb,
  };
}

/** A script is used by a sentence that does something with it, or says what it does. A list may describe any project's. */
function isAtWork({ document, start, before, after }: Clause): boolean {
  return (
    WITH_TOOL.test(before) ||
    (before.trim() === "" && DOES_SOMETHING.test(after) && !spanAt(document.nodes.lists, start))
  );
}

/** Whether it is used, whichever verb comes before it. */
function isPlainlyUsed(clause: Clause): boolean {
  const { file, before, after, isInColumnToOpen } = clause;
  return (
    isUsedAfter(after) || (SCRIPT.test(file) && isAtWork(clause)) || (isInColumnToOpen && !before.trim())
  );
}

/** An introduction governs what opens each item, and no verb reaches past another path or into the next cell. */
function isObjectOfUse({ ownVerb, verb, before, command }: Clause): boolean {
  if (!ownVerb) return verb?.isUse === true && /^[\s*]*$/.test(before);
  const between = ownVerb.between.slice(0, Math.max(0, ownVerb.between.length - command.length));
  return ownVerb.isUse && /^[^|;`]{0,50}$/.test(between);
}

function isMade(clause: Clause): boolean {
  const { document, start, command, before, after, ownVerb, verb } = clause;
  return (
    (verb?.isUse === false && !isPlainlyUsed(clause)) ||
    isMadeAfter(after) ||
    WRITTEN_BY_SHELL.test(command || before) ||
    MADE_THEN_USED.test(before) ||
    (!ownVerb && LISTS_NEW_FILES.test(sectionTitleAt(document, start)))
  );
}

function mayBeAbsent({ document, outer, file, command, sentence, after, lead, ownVerb }: Clause): boolean {
  return (
    isAbsenceForeseen(document, outer) ||
    isTestedFor(sentence + command, file, after) ||
    (!ownVerb && speaksOfTest(lead))
  );
}

function isAboutSpelling({ file, before, after }: Clause): boolean {
  return (
    NOT_SPELLED.test(after) ||
    OTHER_SPELLING.exec(after)?.[1] === file ||
    before.endsWith(`\`${file.replace(/^\.\//, "")}\` or `)
  );
}

function isOnlyShown(clause: Clause): boolean {
  const { document, outer, start, before, lead, ownVerb } = clause;
  return (
    // "For an example, see x" sends the agent there, and "use a name such as x" does not.
    EXAMPLE.test(ownVerb?.isUse ? ownVerb.between : `${lead} ${before}`) ||
    /\blike [`*]*$/.test(before) ||
    VERDICT.test(before) ||
    isAboutSpelling(clause) ||
    isInQuotes(document, outer) ||
    isQuotedAsSample(document, start) ||
    isSpilledSample(document, start)
  );
}

function isAnothers({ document, start, before, after, lead }: Clause): boolean {
  return (
    (OWNER_BEFORE.test(before) && !CALLED_OWN.test(before)) ||
    OWNER_AFTER.test(after) ||
    (LEADS_ELSEWHERE.test(lead) && spanAt(document.nodes.code, start)?.inline === false)
  );
}

/** `outer` is the link or code span, and `start` is where the path begins in it. */
export function treatmentOf(document: Document, outer: Span, start = outer.start): Treatment {
  const clause = clauseAt(document, outer, start);
  if (isMade(clause) || mayBeAbsent(clause)) return "optional";
  if (isOnlyShown(clause) || isAnothers(clause)) return "other";
  if (isPlainlyUsed(clause) || isObjectOfUse(clause)) return "used";
  return GONE.test(`${clause.lead} ${clause.before} ${clause.after}`) ? "other" : "named";
}
