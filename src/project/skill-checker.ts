import path from "node:path";
import { CannotRun } from "../cannot-run.js";
import { isMarkdown } from "../discovery/walk.js";
import type { Gap } from "../documents/skill/gap.js";
import { isInnerPage } from "../documents/skill/inner-page.js";
import { openMarkdown } from "../documents/skill/read-pages.js";
import { publicSkill, type SkillDocument } from "../documents/skill/read-skill.js";
import { Collector, type Sources } from "../engine/collector.js";
import { guarded } from "../engine/custom.js";
import type { AnyRule, DocumentKinds, Kind, Rule } from "../engine/rule.js";
import { type Limit, type RaisedProblem, runRules } from "../engine/run.js";
import type { Settings } from "../engine/settings.js";
import {
  readSuppressions,
  type SuppressionComment,
  type Suppressions,
  suppresses,
  suppressionsOf,
} from "../engine/suppressions.js";
import { MAX_TEXT_BYTES } from "../fs/read.js";
import { AUDIT_RULES } from "../rules/audit-rules.js";
import { RULE_IDS } from "../rules/catalog.js";
import { createHouseRules } from "../rules/house/house-rules.js";
import { riskyCapability } from "../rules/skill/risky-capability.js";
import { unknownKey } from "../rules/skill/unknown-key.js";
import { defectsAmong, SCORED_RULES } from "../score/defects.js";
import { type Score, type ScoredPage, scorePage } from "../score/score.js";
import { grouped } from "../text/english.js";

const MAX_PROBLEMS_OF_A_RULE = 1000;

/** What the rules make of one skill or shared reference, before the collector has had its say. */
export interface CheckedSkill {
  problems: RaisedProblem[];
  sources: Sources & Required<Pick<Sources, "textOf" | "isSuppressed">>;
  /** Those of the main file. */
  suppressions: Suppressions;
  /** Of users' rules. */
  failures: CannotRun[];
  scoredPage(): ScoredPage;
  score(): Score;
}

/** `folder` is POSIX and from the project's root, which is "". So are those of its identical `copies`. */
export type SkillChecker = (skill: SkillDocument, folder: string, copies?: readonly string[]) => CheckedSkill;

/** Reads the comments of a skill's files as they are asked for, by their paths from its folder. */
function commentReader({ pages, bundle }: SkillDocument, ruleIds: readonly string[]) {
  const documents = new Map(pages.map(({ path, document }) => [path, document]));
  const read = new Map<string, { comments: SuppressionComment[]; suppressions: Suppressions }>();
  return (file: string) => {
    let found = read.get(file);
    if (!found) {
      const text = bundle.searchTextOf(file);
      // A README is no page, but what it shows in a code block is still no comment.
      const asMarkdown = () =>
        documents.get(file) ??
        (isMarkdown(file) && text.length <= MAX_TEXT_BYTES ? openMarkdown(file, text, []) : undefined);
      const comments = readSuppressions(text, asMarkdown, ruleIds);
      found = { comments, suppressions: suppressionsOf(comments) };
      read.set(file, found);
    }
    return found;
  };
}

/** Runs every rule that needs only the skill itself, and that is on or that the score depends on. */
export function createSkillChecker(settings: Settings, customRules: readonly Rule[] = []): SkillChecker {
  const collector = new Collector(settings);
  const builtIn = collector.needed(AUDIT_RULES, SCORED_RULES);
  const byKind = new Map<Kind, AnyRule[]>();
  for (const rule of builtIn) byKind.set(rule.kind, [...(byKind.get(rule.kind) ?? []), rule]);
  const rulesOf = <OfKind extends Kind>(kind: OfKind) => (byKind.get(kind) ?? []) as Rule<OfKind>[];
  const custom = collector.needed(customRules);
  const { houseRules = [], knownKeys = [] } = settings;
  const houseRulesFor = createHouseRules(settings);
  const ruleIds = [...RULE_IDS, ...[...houseRules, ...customRules].map(({ id }) => id)];
  // A key that a house rule asks for cannot be one to remove.
  const demanded = houseRules.flatMap(({ demand }) =>
    "field" in demand ? [demand.field, ...demand.field.split(".", 1)] : [],
  );
  const ownKeys = new Set<unknown>([...knownKeys, ...demanded]);
  const isOwnKey = ({ rule, identity }: RaisedProblem): boolean =>
    rule === unknownKey.id && ownKeys.has(identity);

  return function check(skill, folder, copies = []): CheckedSkill {
    const { main, entry, bundle, pages } = skill;
    const prefix = folder && `${folder}/`;
    const nameOf = (file: string): string =>
      file.startsWith(prefix) ? file.slice(prefix.length) : path.posix.relative(folder, file);
    const problems: RaisedProblem[] = [];
    const failures: CannotRun[] = [];
    const stopped: Gap[] = [];
    const limit: Limit = {
      problems: MAX_PROBLEMS_OF_A_RULE,
      onReached(rule, { file }) {
        const message = `${rule} stopped at the limit of ${grouped(MAX_PROBLEMS_OF_A_RULE)} findings.`;
        stopped.push({ file, message, hint: "Mend those, and run it again.", isMinor: true });
      },
    };
    function run<OfKind extends Kind>(kind: OfKind, document: DocumentKinds[OfKind], file = main.path): void {
      problems.push(...runRules(rulesOf(kind), document, { folder, file }, limit));
    }

    if (entry) run("frontmatter", entry);
    if (entry && isInnerPage(bundle, entry.text)) for (const problem of problems) problem.severity = "info";
    for (const page of pages) run("page", page, page.path);
    run("bundle", { bundle, pages, entry });
    if (entry) {
      const document = publicSkill(entry, bundle);
      run("skill", document);
      const safe = custom.map((rule) => guarded(rule, settings.show(prefix + main.path)));
      for (const rule of [...houseRulesFor(skill, [folder, ...copies]), ...safe]) {
        try {
          problems.push(...runRules([rule], document, { folder, file: main.path }, limit));
        } catch (error) {
          if (!(error instanceof CannotRun)) throw error;
          failures.push(error);
        }
      }
    }

    const gaps = skill.gaps();
    const commentsOf = commentReader(skill, ruleIds);
    const files = [
      ...pages.map(({ path }) => path),
      ...problems.map(({ file }) => nameOf(file)),
      ...gaps.map(({ file }) => file),
    ];
    for (const file of new Set(files)) {
      const { comments } = commentsOf(file);
      if (comments.length > 0) run("suppressions", { comments, ruleIds }, file);
    }
    // With no limit, since this is the rule that would tell of one.
    const unchecked = runRules(rulesOf("gaps"), [...gaps, ...stopped], { folder, file: main.path });

    const all = [...problems.filter((problem) => !isOwnKey(problem)), ...unchecked];
    const textOf = (file: string): string => bundle.searchTextOf(nameOf(file));
    function scoredPage(): ScoredPage {
      const resaved = skill.resaved();
      return {
        page: main,
        frontmatter: entry?.frontmatter,
        defects: defectsAmong(all, { main: prefix + main.path, textOf, nameOf }),
        resaved: resaved && check(resaved, folder).scoredPage(),
      };
    }
    return {
      problems: all,
      sources: {
        textOf,
        // A skill cannot vouch for itself.
        isSuppressed: (file, rule, line) =>
          rule !== riskyCapability.id && suppresses(commentsOf(nameOf(file)).suppressions, rule, line),
      },
      suppressions: commentsOf(main.path).suppressions,
      failures,
      scoredPage,
      score: () => scorePage(scoredPage()),
    };
  };
}
