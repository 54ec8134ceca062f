import { expect, test } from "vitest";
import { loadCases } from "../../../fixtures/load-cases.mjs";
import { READING_HOSTS } from "../../../src/documents/frontmatter/readings.js";
import { repairFrontmatter } from "../../../src/documents/frontmatter/repair.js";
import { DESCRIPTION, NAME, read, skill } from "./support.js";

function repair(content: string | Uint8Array) {
  const repaired = repairFrontmatter(Buffer.from(content), "example");
  return repaired && Buffer.from(repaired).toString();
}

const CLEAN = skill(NAME, DESCRIPTION);

test.each([
  ["description: Use when: asked", 'description: "Use when: asked"'],
  ['description: Say "go": now', `description: 'Say "go": now'`],
  ["description: 'It's here'", `description: "It's here"`],
  ["description: Fix #12", 'description: "Fix #12"'],
  ["description: Use: it.  # keep short", 'description: "Use: it."  # keep short'],
  ["description: One\ntwo", 'description: "One\n  two"'],
  ["description: >\n\tOne", "description: >\n  One"],
  ["description: a --- b", String.raw`description: "a -\x2d- b"`],
  ["Description:One", "description: One"],
  [`${DESCRIPTION}\nargument-hint: [a] [b]`, `${DESCRIPTION}\nargument-hint: "[a] [b]"`],
  [`${DESCRIPTION}\npaths: [*.ts, src]`, `${DESCRIPTION}\npaths: ["*.ts", src]`],
  [`${DESCRIPTION}\nuser-invocable: "false"`, `${DESCRIPTION}\nuser-invocable: false`],
  [`${DESCRIPTION}\nmetadata:\n\ta: b: c`, `${DESCRIPTION}\nmetadata:\n  a: "b: c"`],
  [`${DESCRIPTION}\n${DESCRIPTION}`, DESCRIPTION],
])("%j becomes %j, with either line end", (before, after) => {
  expect(repair(skill(NAME, before))).toBe(skill(NAME, after));
  expect(repair(skill(NAME, before).replaceAll("\n", "\r\n"))).toBe(
    skill(NAME, after).replaceAll("\n", "\r\n"),
  );
});

test.each([
  ["a BOM", `\ufeff${CLEAN}`],
  ["blank first lines", `\n\n${CLEAN}`],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["CR line ends", CLEAN.replaceAll("\n", "\r")],
  ["four dashes", CLEAN.replaceAll("---", "----")],
  ["no closing line", CLEAN.replace("---\nBody", "Body")],
  ["no name", skill(DESCRIPTION)],
])("%s is repaired", (_, content) => {
  expect(repair(content)).toBe(CLEAN);
});

test("a title above the block moves below it", () => {
  expect(repair(`# Notes\n${CLEAN}`)).toBe(CLEAN.replace("Body", "\n# Notes\nBody"));
});

test("mixed line ends are kept", () => {
  const file = (value: string) => `---\n${NAME}\r\ndescription: ${value}\r\n---\nOne\r\nTwo\n`;
  expect(repair(file("a: b"))).toBe(file('"a: b"'));
});

test.each([
  ["a sound file", CLEAN],
  ["no description", skill(NAME)],
  ["a long description", skill(NAME, `description: ${"x".repeat(1025)}`)],
  ["two different descriptions", skill(NAME, DESCRIPTION, "description: Other.")],
  ["a legacy encoding", Buffer.from(skill(NAME, "description: café: open"), "latin1")],
  ["a name that quotes would not cure", skill("name: @team/example", DESCRIPTION)],
])("%s is left alone", (_, content) => {
  expect(repair(content)).toBeUndefined();
});

test("over all load cases, a repair keeps the description, harms no client and is final", () => {
  const words = (text?: string) => text?.split(/\s+/);
  const repairs = loadCases.flatMap(({ folder, content }) => {
    const repaired = repairFrontmatter(content, folder);
    return repaired
      ? [{ folder, repaired, before: read(content, folder), after: read(repaired, folder) }]
      : [];
  });
  expect(repairs.length).toBeGreaterThan(500);
  for (const { folder, repaired, before, after } of repairs) {
    expect(words(after.description), folder).toEqual(words(before.description));
    const harmed = READING_HOSTS.filter(
      (id) => before.verdicts[id] === "loads" && after.verdicts[id] !== "loads",
    );
    expect(harmed, folder).toEqual([]);
    expect(repairFrontmatter(repaired, folder), folder).toBeUndefined();
  }
});

const HEAD = `---\n${NAME}\n${DESCRIPTION}\n---\n`;

test.each([
  ["```markdown", "Sort it.\n", "```\n"],
  ["```", "Sort it.\n", "```"],
  ["````skill", "Sort it.\n", "````\n"],
  ["~~~ md", "Sort it.\n", "~~~ \n"],
  ["```md", "", "```\n"],
  ["```md", "Run:\n\n```sh\nsort\n```\n\n- Then:\n  ```\n  uniq\n  ```\n", "```\n"],
  ["```md", "Write:\n\n````md\n```\n````\n", "```\n"],
  ["````md", "```\nsort\n```\n", "````\n"],
  ["````md", "It was cut short:\n\n```sh\nsort\n```\n", ""],
])("%j around a file with the body %j goes, with %j", (opening, body, closing) => {
  const wrapped = `${opening}\n${HEAD}${body}${closing}`;
  expect(repair(wrapped)).toBe(HEAD + body);
  expect(repair(wrapped.replaceAll("\n", "\r\n"))).toBe((HEAD + body).replaceAll("\n", "\r\n"));
});

test.each([
  `\`\`\`yaml\n${HEAD}\`\`\`\n`,
  `\`\`\`\`yaml\n${HEAD}\`\`\`\`\n`,
  `\`\`\`yaml\n${NAME}\n${DESCRIPTION}\n\`\`\`\n`,
])("a fence around the frontmatter alone goes, and the body's own stay: %j", (fenced) => {
  const body = "Run:\n\n```sh\nsort\n```\n";
  expect(repair(fenced + body)).toBe(HEAD + body);
});

test.each([
  ["the last may close a block of the body", "Run:\n\n```sh\nsort\n```\n"],
  ["the first and the last both fit", "```\nsort\n```\nuniq\n```\n"],
  ["words follow it", "Sort it.\n```\n\nShall I add more?\n"],
  ["it shares a line with words", "Sort it.```\n"],
])("a wrapper stays where its closing fence is unclear: %s", (_, rest) => {
  expect(repair(`\`\`\`markdown\n${HEAD}${rest}`)).toBeUndefined();
});
