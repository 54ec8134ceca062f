const QUOTED = String.raw`"(?:[^"\\\n]|\\[^]){0,20000}"|'(?:[^'\\\n]|\\[^]){0,20000}'`;
const COMMENT = String.raw`^#!.*|\/\/.*|\/\*[^]*?(?:\*\/|$)`;
/** A slash divides after a value, and opens a pattern anywhere else. */
const PATTERN = String.raw`\/(?<=(?:[(,=:[!&|?{;>\n]|\breturn)[ \t]{0,80}\/)(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,500}\/`;
const TOKEN = `${QUOTED}|${COMMENT}|${PATTERN}|[\`{}]`;

/** Where the text of a template stops: after its closing backtick, or after the `${` of a slot. */
function endOfTemplateText(text: string, start: number): number {
  for (let at = start; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === "`") return at + 1;
    else if (text.startsWith("${", at)) return at + 2;
  }
  return text.length;
}

/** JavaScript with spaces in place of its comments, strings, patterns and the text of its templates. */
export function codeOnly(text: string): string {
  const token = new RegExp(TOKEN, "g");
  /** For each open brace, whether it is a template's slot. */
  const braces: boolean[] = [];
  let code = "";
  for (let found = token.exec(text); found; found = token.exec(text)) {
    const { index, 0: written } = found;
    if (written === "{") braces.push(false);
    if (written === "{" || (written === "}" && !braces.pop())) continue;
    if (written === "`" || written === "}") {
      token.lastIndex = endOfTemplateText(text, index + 1);
      if (text[token.lastIndex - 1] === "{") braces.push(true);
    }
    code += text.slice(code.length, index) + " ".repeat(token.lastIndex - index);
  }
  return code + text.slice(code.length);
}
