// The verbs by which a sentence sends the agent to a file, or has it make one. Each has a line for each group of languages.

export const USE = [
  String.raw`\b(?:see|read|load|run|execute|use|using|consult|follow(?:ing the)?(?!-)|according to|open|refer to|check|review|call|invoke|apply|copy|source|per|from|(?:details|documented|described|defined|listed|found|is|are|lives?) (?:in|at)|python3?|node|tsx|bash|sh)\b`,
  // Right before the path, these give what something is made from.
  String.raw`(?<!\b(?:the|is|are|was)\s)\b(?:following|based on)(?=[\s*\x60]+$)`,
  String.raw`\b(?:siehe|lies|führe|voir|lire|lisez|exécute[rz]?|consult[ae]|ver|veja|leia|le[ae]|siga|suivez|ejecut[ae]|usa|verwende|nutze|utilise[rz]?)\b`,
  String.raw`см\.`,
  "(?<![仅会])(?:参[见考阅照]|參[見考閱]|[详请詳]?[见見]|[阅先]读|读取|讀取|加载|运行|执行|執行|使用|查看|通[过過](?=[\\s*`]*$))",
].join("|");

export const MAKE = [
  String.raw`\b(?:creat(?:es?|ed|ing)|writ(?:es?|ing|ten)|sav(?:es?|ed|ing)|generat(?:es?|ed|ing)|produces?|outputs?|emits?|exports?|renders?|records?|appends?|adds?|moves?|puts?|scaffolds?|stor(?:es?|ed)|into|named)\b`,
  String.raw`\b(?:(?:erstell|erzeug|schreib|speicher)(?:e|e?n|t)|(?:cre|escrib|guard|gener|escrev|salv|ger)[ae]|crie|(?:cré|enregistr|gén[éè]r)ez?)\b|écri(?:s|vez)\b`,
  "[Сс]оздай|[Сс]охрани|[Зз]апиши",
  "创建|建立|新建|生成|写[入到]|寫入|保存|输出",
].join("|");

const VERB = new RegExp(`(${USE})|${MAKE}`, "gi");

/** The last verb before a path, and the words between the two. */
export function governingVerb(before: string): { isUse: boolean; between: string } | undefined {
  const verb = [...before.matchAll(VERB)].at(-1);
  return verb && { isUse: verb[1] !== undefined, between: before.slice(verb.index + verb[0].length) };
}

/** Where the verb follows its object. */
const USED_AFTER =
  /^[`*\s]*(?:を(?:参照|読|実行|使|確認|見|[も基元]と?に)|に(?:従|沿|基づ)|[을를]?\s*(?:참[고조]|읽|실행))|^[`*]* (?:has|holds|lists|explains|describes|covers|contains)\b/;
const MADE_AFTER =
  /^[`*\s]*(?:[をにへ].{0,12}(?:作成|生成|保存|出力|書)|[을를에].{0,12}(?:생성|저장|작성)|(?:\(|, which |\w+ )?(?:is|are|will be|gets?) (?:\w+ )?(?:created|written|generated|saved|produced|added)|_?\((?:auto-?|to be )?(?:generated|created|new\)|create (?:it|this))|(?:created|generated|written)\s*(?:\(|$))/i;

export function isUsedAfter(after: string): boolean {
  return USED_AFTER.test(after);
}

export function isMadeAfter(after: string): boolean {
  return MADE_AFTER.test(after) && !isUsedAfter(after);
}
