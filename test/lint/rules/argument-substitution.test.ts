import { expect, test } from "vitest";
import { HEADER, inspectSkill } from "../../support/lint.js";

function meanings(hint: string, body: string) {
  const header = hint ? HEADER.replace(/---\n$/, `argument-hint: "${hint}"\n---\n`) : HEADER;
  return inspectSkill({ "SKILL.md": header + body })
    .findings.filter(({ rule }) => rule === "argument-substitution")
    .map(({ message }) => /this (.+?),/.exec(message)?.[1]);
}

test.each([
  ["<tray>", "Weigh $1 per round.", []],
  ["", "Empty $0 each evening.", []],
  ["<payee>", "Pay $0 today.", []],
  ["<tray>", "A stamp costs $1 each.", ["price"]],
  ["", "A stamp costs $1.", ["price"]],
  ["", "Un sello cuesta $1.", ["price"]],
  ["<tray>", "邮票 $1 美元。", ["price"]],
  ["<tray>", "Sort $1 at $2 per sack.", ["price"]],
  ["<tray>", "Un francobollo viene $3.", ["literal text"]],
  ["<from> <to> <tray>", "Metti tutto in $3.", []],
  ["<trays>...", "Metti tutto in $3.", []],
  ["", "Sort $ARGUMENTS into tray $2.", []],
  ["", "Open logs/$1/day.md, and read lines $2-9.", []],
  ["", "A stamp is $1 per letter.", ["price"]],
  ["", "Porta $1 da $2 a $3.", []],
  ["<tray>", "`code.replace(/(\\d+)/, 'no. $1')`", ["back-reference"]],
  ["<tray>", "`code.replace(/(?:\\d+)/, 'no. $1')`", []],
  ["<tray>", "`perl -pi -e 's|(a+)b|$1|' list`", ["back-reference"]],
  ["<tray>", "`perl -pi -e 's|(a+)b|c|' $1`", []],
  ["<tray>", "`sed -E 's/(a+)b/$1/' list`", []],
  ["<tray>", "```nginx\nrewrite ^/a/(.+) /b/$1;\n```", ["back-reference"]],
])("with the hint %j, %j holds %j", (hint, body, expected) => {
  expect(meanings(hint, body)).toEqual(expected);
});

// As Claude Code 2.1.358 was seen to treat them.
test.each([
  ["awk '{print $1}'", false],
  ["mawk '{ print $1, $2 }'", false],
  ["awk -F ':' '{print $2 $1}'", false],
  ["awk -F, '{print $1}' f | awk '{print $2}'", false],
  ["awk '/x/ {print $1}'", true],
  ["awk '{print $1; exit}'", true],
  ["awk '{print $NF, $1}'", true],
  ["awk -v a=1 '{print $1}'", true],
])("a field of %s is replaced: %s", (command, isReplaced) => {
  expect(meanings("", `\`${command}\``)).toEqual(isReplaced ? ["awk field"] : []);
});
