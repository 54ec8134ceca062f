import { describeOmitted } from "../engine/omitted.js";
import { allFindings } from "../engine/report.js";
import { type Finding, tally } from "../finding.js";
import { OBSERVED_HOSTS } from "../hosts/hosts.js";
import { markdownTable } from "../markdown/write.js";
import type { AuditedDocument, AuditResult } from "../project/calls/types.js";
import type { Metric } from "../score/score.js";
import { counted, listed } from "../text/english.js";
import { printable } from "../text/printable.js";
import { describeByRule, describeWaysOn, SCREENFUL } from "./by-rule.js";
import type { Colours } from "./colours.js";
import { describeCompanions, describeFinding, describeTally } from "./findings.js";
import { describePassedBy } from "./passed-by.js";
import type { Report } from "./report.js";

/** With more documents than this, those with nothing to mend are counted rather than listed. */
const MAX_LISTED = 40;
const BAR_WIDTH = 12;

function paintScore(score: number, colours: Colours): string {
  const colour = score >= 70 ? "green" : score >= 40 ? "yellow" : "red";
  return colours[colour](String(score).padStart(3));
}

function mark(findings: readonly Finding[], colours: Colours): string {
  const { errors, warnings } = tally(findings);
  if (errors > 0) return colours.red("✖");
  return warnings > 0 ? colours.yellow("▲") : colours.green("✔");
}

export function headline(document: AuditedDocument, nameWidth: number, colours: Colours): string {
  const { name, score, path, copies, findings, recommendation } = document;
  const where =
    printable(path) + (copies.length > 0 ? ` and ${counted(copies.length, "copy", "copies")}` : "");
  const label = colours.bold(printable(name).padEnd(nameWidth));
  return `${mark(findings, colours)} ${label}  ${paintScore(score, colours)}  ${recommendation.padEnd(6)}  ${colours.dim(where)}`;
}

function describeMetric({ id, points, max, reasons }: Metric, colours: Colours): string[] {
  const filled = Math.round((points / max) * BAR_WIDTH);
  const bar = colours.green("█".repeat(filled)) + colours.dim("░".repeat(BAR_WIDTH - filled));
  const lead = `  ${id.padEnd(18)} ${bar} ${`${points}/${max}`.padStart(5)}`;
  const [first, ...more] = reasons.map((reason) => colours.dim(printable(reason)));
  return [first ? `${lead}  ${first}` : lead, ...more.map((reason) => " ".repeat(BAR_WIDTH + 29) + reason)];
}

export function describeScore(
  { kind, confidence, hosts, metBy, metrics }: AuditedDocument,
  colours: Colours,
): string[] {
  const verdicts = (["loads", "misread", "dropped"] as const).flatMap((verdict) => {
    const titles = OBSERVED_HOSTS.filter(
      ({ id }) => hosts?.[id] === verdict && metBy?.includes(id) !== false,
    ).map(({ title }) => title);
    const words =
      verdict === "loads" ? "Loads in" : colours.red(verdict === "dropped" ? "Dropped by" : "Misread by");
    return titles.length > 0 ? `  ${words} ${listed(titles)}.` : [];
  });
  const sureness = confidence < 0.5 ? "a guess" : `confidence ${confidence}`;
  return [
    ...verdicts,
    `  Scored as ${kind === "index" ? "an" : "a"} ${kind} (${sureness}).`,
    "",
    ...metrics.flatMap((metric) => describeMetric(metric, colours)),
  ];
}

function summary(result: AuditResult, verbose: boolean, colours: Colours): string[] {
  const { skills, references } = result;
  const hiddenAdvice = allFindings(result).filter(({ severity }) => severity === "info").length;
  const scores = skills.map(({ score }) => score).sort((left, right) => left - right);
  const subjects = [
    counted(skills.length, "skill"),
    ...(references.length > 0 ? [counted(references.length, "shared reference")] : []),
    ...describeCompanions(result.summary),
  ];
  const spread =
    scores.length > 2
      ? ` Scores run from ${scores[0]} to ${scores.at(-1)}, with a median of ${scores[scores.length >> 1]}.`
      : "";
  const more = [
    ...(hiddenAdvice > 0 ? [counted(hiddenAdvice, "piece of advice", "pieces of advice")] : []),
    ...(skills.length > 1 ? ["every score's metrics"] : []),
  ];
  return [
    `${listed(subjects)}: ${describeTally(result.summary, colours)}.${describeOmitted(result.summary)}${spread}`,
    ...(!verbose && more.length > 0 ? [colours.dim(`--verbose adds ${listed(more)}.`)] : []),
  ];
}

function nameWidth(documents: readonly AuditedDocument[]): number {
  return Math.min(32, Math.max(...documents.map(({ name }) => name.length)));
}

function auditText(result: AuditResult, verbose: boolean, colours: Colours): string[] {
  const documents = [...result.skills, ...result.references];
  const shown = (findings: readonly Finding[]): Finding[] =>
    findings.filter(({ severity }) => verbose || severity !== "info");
  const inFull = verbose || documents.length === 1;
  const clean = inFull ? [] : documents.filter(({ findings }) => shown(findings).length === 0);
  // Errors come last, where a long report ends up in view.
  const detailed = documents
    .filter(({ findings }) => inFull || shown(findings).length > 0)
    .sort((left, right) => Math.sign(tally(left.findings).errors) - Math.sign(tally(right.findings).errors));

  const paragraphs = [
    clean.length > MAX_LISTED
      ? [`${colours.green("✔")} ${counted(clean.length, "document")} with nothing to mend`]
      : clean.map((document) => headline(document, nameWidth(clean), colours)),
    ...detailed.map((document) => {
      const findings = shown(document.findings).flatMap((finding) => describeFinding(finding, colours));
      const score = inFull ? [...describeScore(document, colours), ...(findings.length > 0 ? [""] : [])] : [];
      return [headline(document, 0, colours), ...score, ...findings];
    }),
    shown(result.findings).flatMap((finding) => describeFinding(finding, colours)),
  ];
  const findings = shown(allFindings(result));
  const isGrouped = !inFull && findings.flatMap((each) => describeFinding(each, colours)).length > SCREENFUL;
  const byRule = (): string[][] => [
    documents.length > MAX_LISTED
      ? []
      : documents.map((each) => headline(each, nameWidth(documents), colours)),
    describeByRule(findings, colours),
  ];
  return [
    ...(isGrouped ? byRule() : paragraphs).flatMap((lines) => (lines.length > 0 ? [...lines, ""] : [])),
    ...describePassedBy(result.passedBy, verbose, colours),
    ...summary(result, verbose, colours),
    ...(isGrouped ? describeWaysOn(colours) : []),
  ];
}

export function auditReport(result: AuditResult, verbose = false): Report {
  const rows = (): string[][] =>
    result.skills.map(({ name, score, recommendation, hosts, metBy }) => [
      name,
      String(score),
      recommendation,
      ...OBSERVED_HOSTS.map(({ id }) => (metBy?.includes(id) !== false && hosts?.[id]) || ""),
    ]);
  return {
    json: result,
    text: (colours) => auditText(result, verbose, colours),
    findings: allFindings(result).filter(({ severity }) => verbose || severity !== "info"),
    omitted: result.summary,
    markdown: () => [
      ...markdownTable(["Skill", "Score", "Advice", ...OBSERVED_HOSTS.map(({ title }) => title)], rows()),
      "",
    ],
  };
}
