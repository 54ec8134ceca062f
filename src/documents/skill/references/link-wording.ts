import type { Document } from "../../../markdown/document.js";
import type { Span } from "../../../markdown/nodes.js";
import {
  EXAMPLE,
  isInQuotes,
  isQuotedAsSample,
  leadIn,
  leadOfQuotation,
  SENDS_NEXT,
  sentenceAround,
} from "../context.js";
import { isSpilledSample } from "../spilled-sample.js";
import { fileAt } from "./links.js";
import { isAbsenceForeseen, isTestedFor } from "./tested-for.js";
import { governingVerb, isMadeAfter } from "./verbs.js";

// A link says by itself that its file is to be opened, so only words right beside it count against that.

const ABOUT_WRITING =
  /\b(?:link(?:s|ed)?|write|(?:would|might) be written|cite|format|syntax|skill|row|entry)\b/i;
const SHOWS_NEXT = /\b(?:like|as(?: in)?|e\.g\.,?|for example[,:]?)\s*$/i;
/** In "write it as [the guide](a.md) says", the link is the subject of a clause, and no sample. */
const TELLS_HOW = /^ (?:says?|shows?|do(?:es)?|(?:describe|explain|require|prescribe|direct|suggest)s?)\b/;
/** What follows the colon is text for another page, and a link in it leads from there. */
const FOR_ANOTHER_PAGE = /\b(?:to|in|into) [^,;:]{0,40}(?:README|CHANGELOG|\.mdx?\b)[^,;:]{0,40}:[\s*|>-]*$/;
const CALLED_A_FORM = /^ (?:as|is) (?:an?|the) (?:[\w-]+ )?(?:link format|syntax)\W*$/;
const CALLED_WRONG = /^[\s*]*(?:❌\s*!?(?:\[|$)|(?:bad|wrong|incorrect)[\s*]*:[\s*]*$)/i;

function isForAnotherPage(order: string): boolean {
  const verb = governingVerb(order);
  return verb?.isUse === false && FOR_ANOTHER_PAGE.test(verb.between);
}

function isSampleIntroduced(lead: string): boolean {
  return /\b(?:might|could|would) (?:hold|have|contain|include|look)\b|\blike this\b|^(?:output|create|generate|write)s?(?: \w+){0,3}\W*$|\b(?:for example|e\.g\.)\W*$/i.test(
    lead,
  );
}

/** Whether the file need not be there yet: it is made, or tested for. */
function isOptional(document: Document, link: Span): boolean {
  const { before, after } = sentenceAround(document, link);
  const label = /^!?\[([^\]]*)/.exec(document.text.slice(link.start, link.end))?.[1] ?? "";
  const verb = governingVerb(before);
  return (
    (verb?.isUse === false && /^(?:[^,;:|()]{0,50} to)?\s*$/.test(verb.between)) ||
    isMadeAfter(after) ||
    isAbsenceForeseen(document, link) ||
    isTestedFor(before, fileAt(document, link.start, link), after, label)
  );
}

/** Whether the sentence is about how a link is written. */
function showsSyntax(before: string, after: string): boolean {
  if (SENDS_NEXT.test(before)) return false;
  if (CALLED_A_FORM.test(after)) return !governingVerb(before)?.isUse;
  return (
    ABOUT_WRITING.test(before) &&
    ((SHOWS_NEXT.test(before) && !TELLS_HOW.test(after)) ||
      (!governingVerb(before)?.isUse && EXAMPLE.test(before)))
  );
}

/** Whether the link is part of a sample, or of text for another page. */
export function isLinkSample(document: Document, link: Span): boolean {
  const { before, after } = sentenceAround(document, link);
  const lead = leadIn(document, link.start);
  return (
    showsSyntax(before, after) ||
    CALLED_WRONG.test(before) ||
    isForAnotherPage(before.trim() ? before : `${lead}:`) ||
    isForAnotherPage(leadOfQuotation(document, link.start)) ||
    (/^[\s|]*$/.test(before) && isSampleIntroduced(lead)) ||
    (!before.includes("<") && isInQuotes(document, link)) ||
    isQuotedAsSample(document, link.start) ||
    isSpilledSample(document, link.start)
  );
}

/** Whether a link is to something other than a file that should be there. */
export function isLinkExcused(document: Document, link: Span): boolean {
  return isOptional(document, link) || isLinkSample(document, link);
}

/** "The project's", just before a link. */
export function isCalledAnothers(document: Document, link: Span): boolean {
  return /(?<!skill)['’]s\s+(?:own\s+)?$/i.test(sentenceAround(document, link).before);
}
