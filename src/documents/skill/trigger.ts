import type { Skill } from "./skill.js";

// One by one: joined, they take longer to compile than the rest of a skill takes to check.
const OCCASIONS = [
  /\b(?:when(?:ever)?|if|once|while|during|before|after|any ?time|upon|in case|in response to)\b/,
  /\b(?:trigger|invok|activat)\w*|\b(?:asks?|asked|asking|mentions?|says?|wants?|needs?|requests? (?:to|for|like|such|that|about))\b/,
  /\b(?:use[ds]?|run|call|load|read|apply|reach for)(?: (?:this|it)(?: \w+)?)?(?: \w+ly| only)? (?:for|to|on|in|with|as|at|where|instead)\b|\buse cases?\b/,
  /\b(?:ideal|best|useful|helpful|perfect|suitable|suited|intended|meant|good|great|designed|applies|applicable|relevant) (?:for|to|in)\b/,
  /\bfor (?:use|any|all|tasks|questions|requests|users|people|teams|\w+ing)\b|(?:^|[.;] )(?:not )?for\b/,
  /(?:^|[.;] )use [^.]{1,60} for\b|\b(?:requiring|needing|involving|(?:that|which) (?:require|involve|touch|fail)\w*)\b|\bat the [^.,]{0,30}(?:gate|stage|step|phase)\b/,
  /\b(?:step|phase|stage) \d|\b(?:first|final|last|next)[- ](?:time|run|step|phase|stage)\b/,
  /\b(?:start|end)-of-|\b(?:pre|post)-(?:install|commit|push|merge|release|deploy)|\bfor an? new\b|阶段/,
  // A moment, a standing order, or the words that a user would type.
  /\b(?:at (?:the )?(?:\w+ )?(?:start|end|beginning|time)|on (?:\w+ )?start(?:-?up)?|(?:on|for|at) (?:each|every|request|demand)|every \d+|entry point|(?:every|each) time|prior to|as soon as|as needed|ahead of|following an?|proactively|automatically on|always|keywords?|usage:|(?:required|mandatory|essential|recommended|reserved) (?:\w+ )?(?:for|on|in|at))(?![a-z])/,
  /(?:^|[\s(`])\/[a-z][\w:-]+(?![\w/.-])|["“'「][^"”'」]{2,60}["”'」](?:,|、| or| \/)? ?["“'「]/,
  /当|當|[^实小同及]时(?![间区序])|時(?![間系])|适用|適用|适合|適合|用于|用於|用来|触发|觸發|场景|如果|用户[说要想提问]|[前后後](?:使用|调用|运行|执行|必|[，,])|之[前后後]|过程中|调用|呼叫|每次|需要|针对|涉及|关键[词字]/,
  // "Before" or "after" follows its event. Some words only hold those signs, such as "front end" and "premise".
  /(?<=[\u4e00-\u9fff])(?<![目提向最然背名])[前后後](?![提端台臺缀綴景置续續后後果])/,
  /とき|場合|際|たら|に使|で使|依頼|言われ|頼まれ|向け|[前後]に|ため|用の|起動|発動|トリガー|때|경우/,
  /\b(?:cuando|quando|quand|lorsqu\w*|wenn|falls|wanneer|när|gdy|kiedy|khi|ketika|saat|para|pour)\b|когда|если/,
  /\b(?:bei|beim|vor|nach|antes|despues|depois|apos|avant|apres|prima di|dopo|usar|usa|usalo|utili[sz]\w+|verwenden|nutzen|gebruik|gunakan|kullan)\b/,
].map((pattern) => new RegExp(pattern, "i"));

/** Each is an occasion in itself, though the description does not say "when". */
const IMPLIED = {
  trouble:
    /\b(?:fail(?:ed|ing|ures?)|errors|bugs|defects|crash(?:es)?|conflicts|incidents?|outages?|troubleshoot\w*|debug(?:s|ging)?|diagnos(?:es?|ing))\b|故障|排查|报错|障害|エラー|诊断|診断/i,
  response: /^(?:fix|resolve|handle|repair|recover|triage|respond|address)(?:e?s)?\b|^answers\b/i,
  rhythm:
    /\b(?:daily|nightly|weekly|monthly|quarterly|periodic|on a schedule)\b|[每毎][天日周週月]|[月季]度|[日週月]次/i,
  placeInWork:
    /^(?:pre|post)-(?!process)|^[\w -]{1,30}\b(?:phase|step)(?::| [—–-])|\bruns? between\b|\brequires\b[^.]{0,40}\bfirst\b|\b(?:from|of) (?:an? |the )?(?:approved|finished|completed|merged)\b|\bnewly\b|済み/i,
  kindOfWork:
    /^working (?:with|on)\b|\bfor (?:[\w-]+ ){0,2}(?:changes|tasks|fixes|PRs)\b|\bfor (?:the )?new\b|\b(?:from|running) inside\b/i,
  // "For the" names a project or a thing. With no article, a noun of action names work.
  activity:
    /\bfor (?!(?:an?|the|this|our) )(?:[\w/.-]+,? ){0,6}?(?:\w+(?:ing|tion|ment|ysis)|reviews?|work|tests)\b/,
  recipient: /\bfor (?:an?|another|the) [\w-]+ (?:skill\b|to [a-z]+)|\bexplicit[- ]invocation\b/i,
  question: /["“'][^"”']{4,60}\?["”']/,
  limit: /[.,;—] not\b/i,
};

// "a", "an", "of", "to" and "on" are words of other languages too.
const ENGLISH_WORD = /\b(?:the|and|for|with|from|this|that|your|into|using)\b/i;
const OTHER_LETTER = /(?![a-z\p{sc=Han}\u3040-\u30ff])\p{L}/iu;
const CHINESE_OR_JAPANESE = /[\u3040-\u30ff\u4e00-\u9fff]/;

/** False only for a language that we can read. */
export function statesOccasion(text: string): boolean {
  const isReadable =
    ENGLISH_WORD.test(text) || CHINESE_OR_JAPANESE.test(text) || /^[ -~\s]{0,60}$/.test(text);
  return !isReadable || OTHER_LETTER.test(text) || OCCASIONS.some((occasion) => occasion.test(text));
}

export function impliesOccasion(text: string): boolean {
  return Object.values(IMPLIED).some((sign) => sign.test(text));
}

/** Whether an agent can tell when to use the skill, or never has to because only a person calls it. */
export function hasTrigger({ description = "", fields }: Pick<Skill, "description" | "fields">): boolean {
  const isCalledByHand = String(fields.get("disable-model-invocation")?.value) === "true";
  return isCalledByHand || Boolean(fields.get("when_to_use")?.value) || statesOccasion(description);
}
