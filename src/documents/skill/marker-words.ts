// The words around a marker or a blank.

export const OPENS =
  /(?:^[\s>#]*(?:(?:[-*+]|\d+[.)])\s+(?:\[ \]\s+)?)?|[.!?]\s+|[。！？]\s*|<!--\s*|\s(?:#|\/\/) )(?:[\s*_[(（【]|\p{Extended_Pictographic}|\ufe0f)*$/u;
export const CLOSES = /^[\s*_\])）】]*(?:[.!…。]+(?:\s|$|[*_])|。|[:：]?[\s*_]*$|-->)/;
export const PART_OF_THE_SKILL =
  /\b(?:steps?|instructions?|procedure|details|description|content|section|usage|examples?|rollback|done when)\W*$|(?:步骤|说明|内容|手順)\W*$/i;
export const SPOKEN_OF =
  /\b(?:an?|any|no|as|like|every|each|with|write|add|leave|use|prefix(?:ed)?)\s+[*_[]*$/i;
export const REPLACED = /\b(?:replac|substitut|chang|swap|contain|never|placeholder)|替换|置き換/i;
