import { describe, expect, test } from "vitest";
import { errors, fixture } from "./support.js";

const prompts = (name) => fixture(name).trimEnd().split("\n%%\n");

const wrapped = (text) =>
  text.replace(/^(?![#|>]).{60,}$/gm, (line) => line.replace(/(.{30,50}) (?=[a-z]+ )/g, "$1\n"));
const RESAVED = {
  "hard-wrapped": wrapped,
  "under a title": (text) => `# Sprint notes\n\n${text}`,
  "with blank lines": (text) => `\n\n${text.replaceAll("\n", "\n\n")}\n\n`,
  "with labels in capitals": (text) => text.replace(/^[A-Za-z ]+:/gm, (label) => label.toUpperCase()),
  "in a fence": (text) => (text.includes("```") ? text : `\`\`\`text\n${text}\n\`\`\`\n`),
};

describe.each(["en", "zh", "ja"])("in %s", (language) => {
  const good = prompts(`good-${language}.txt`);
  const bad = prompts(`bad-${language}.txt`);

  test.each(good)("accepts %j", (text) => expect(errors(text)).toEqual([]));
  test.each(bad)("rejects %j", (text) => expect(errors(text)).not.toEqual([]));

  test.each(Object.entries(RESAVED))("a prompt %s has the same errors", (_, resave) => {
    const changed = [...good, ...bad].filter(
      (text) => errors(resave(text)).sort().join() !== errors(text).sort().join(),
    );
    expect(changed).toEqual([]);
  });
});
