import { createHash, generateKeyPairSync } from "node:crypto";
import { describe, expect, test } from "vitest";
import { findCredentials, maskCredentials } from "../../src/text/credentials.js";
import { inspectSkill, observed, skillText } from "../support/lint.js";
import { createProject } from "../support/project.js";

// Made as the tests run, so that secret scanners leave this file alone.
const noise = (encoding) =>
  ["a", "b"].map((seed) => createHash("sha512").update(seed).digest(encoding)).join("");
const mixed = (length: number) => noise("base64").replace(/\W/g, "").slice(0, length);
const TOKEN = `ghp_${mixed(36)}`;
const { privateKey: KEY } = generateKeyPairSync("ec", {
  namedCurve: "P-256",
  privateKeyEncoding: { type: "pkcs8", format: "pem" },
  publicKeyEncoding: { type: "spki", format: "pem" },
});
const KEY_LINES = KEY.trim().split("\n");

test.each([
  TOKEN,
  `github_pat_${mixed(22)}_${mixed(59)}`,
  `AKIA${mixed(16).toUpperCase()}`,
  `glpat-${mixed(20)}`,
  `npm_${mixed(36)}`,
  `xoxb-2048100001-4096817253-${mixed(24)}`,
  `sk_live_${mixed(24)}`,
  `sk-ant-api03-${mixed(93)}AA`,
  `AIza${mixed(35)}`,
  `SG.${mixed(22)}.${mixed(43)}`,
  `dop_v1_${noise("hex").slice(0, 64)}`,
])("token %# is an error and is masked, also after an escape", (token) => {
  for (const before of [" ", "_", "\\n", "%20", "\u001b[32m"]) {
    expect(findCredentials(`a${before}${token}.`)).toMatchObject([{ isCertain: true }]);
    expect(maskCredentials(`a${before}${token}.`)).toBe(`a${before}${token.slice(0, 4)}….`);
  }
});

test.each([
  ["gho", "16C7e42F292c6912E7710c838347Ae178B4a"].join("_"),
  ["sk", "live", "4eC39HqLyjWDarjtT1zdp7dc"].join("_"),
  ["AIza", "SyDaGmWKa4JsXZ-HjGw7ISLn_3namBGewQe"].join(""),
  `ghp_${"x".repeat(36)}`,
  `ghp_${"ab12".repeat(9)}`,
  "sk-ant-api03-put-the-key-from-the-console-here",
  `task-${mixed(32)}`,
  `${KEY_LINES[0]}\n${KEY_LINES[1]}\n...\n${KEY_LINES.at(-1)}`,
  `It starts with ${KEY_LINES[0]}. See commit ${noise("hex").slice(0, 64)}.`,
])("sample %# is no finding", (text) => expect(findCredentials(text)).toEqual([]));

test.each([
  ["token", 0],
  ["rlkey", 0],
  ["api_key", 1],
  ["access_token", 1],
])("a link's %s gives %i findings", (name, count) =>
  expect(findCredentials(`https://example.com/a.png?w=1&${name}=${mixed(32)}`)).toHaveLength(count),
);

test.each([
  ["as it is saved", KEY],
  ["with CRLF", KEY.replaceAll("\n", "\r\n")],
  ["in JSON", JSON.stringify({ key: KEY })],
  ["in a quote", KEY.replace(/^/gm, "> ")],
  ["in joined strings", KEY_LINES.map((line) => `  "${line}\\n" +`).join("\n")],
  ["with fields", KEY.replace("\n", "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,5F3A\n\n")],
  [
    "with a short last line",
    [...KEY_LINES.slice(0, 3), KEY_LINES[3].slice(0, 12), KEY_LINES.at(-1)].join("\n"),
  ],
])("a private key %s is found, and masked line for line", (_, text) => {
  expect(findCredentials(text)).toMatchObject([{ kind: "a private key", isCertain: true }]);
  const masked = maskCredentials(text);
  for (const line of KEY_LINES.slice(1, -1)) expect(masked).not.toContain(line.slice(2, 12));
  expect(masked.split("\n")).toHaveLength(text.split("\n").length);
  expect(() => JSON.parse(maskCredentials(JSON.stringify(text)))).not.toThrow();
});

test("a key that is followed by thousands of escapes and no END is still masked", () => {
  const text = `${KEY_LINES[0]}\n${KEY_LINES[1]}\nab${"\\\\n".repeat(5000)}`;
  expect(maskCredentials(text)).toBe(text.replace(KEY_LINES[1], "…"));
});

describe("the search", () => {
  test.each([
    ["logo.svg", TOKEN],
    ["LICENSE", TOKEN],
    ["large.json", `${" ".repeat(600_000)}${TOKEN}`],
    ["latin.txt", Buffer.from(`café ${TOKEN}`, "latin1")],
    ["run.log", `a log line\0 ${TOKEN}`],
  ])("reaches %s", (file, content) => {
    expect(observed("embedded-credential", "Go.", { [file]: content })).toMatchObject([
      { path: file, severity: "error" },
    ]);
  });

  test("names once each text file that it could not read in full, and no binary file", () => {
    const utf16 = Buffer.from(`\ufeff${TOKEN}`, "utf16le");
    const files = { "a.ps1": utf16, "b.md": utf16, "c.txt": "a\0b", "d.bin": Buffer.from([0, 1, 2, 3, 200]) };
    const { findings } = inspectSkill({
      "SKILL.md": skillText("example"),
      "e.js": 'text.split("\0");',
      ...files,
    });
    const named = findings.filter(({ rule }) => rule === "unreadable-file");
    expect(named.map(({ path, severity }) => `${path} ${severity}`).sort()).toEqual([
      "a.ps1 warning",
      "b.md warning",
      "c.txt warning",
    ]);
  });

  test("names a file that is past the limit", () => {
    const project = createProject({
      "skills/a/SKILL.md": skillText("a"),
      "skills/a/data.csv": "1,2\n".repeat(4_300_000),
    });
    expect(project.run(["audit"]).stdout).toMatch(
      /warning.*\n.*data\.csv could not be searched.*limit of 16 MB/,
    );
  });
});

test("a token fails the commit, unless git keeps its file out", () => {
  const project = createProject({
    "skills/a/SKILL.md": skillText("a"),
    "skills/a/.env": `T=${TOKEN}\n`,
    ".gitignore": ".env\n",
  });
  expect(project.run(["check"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Git ignores the file"),
  });
  project.git("add", "--force", "skills");
  expect(project.run(["check", "--staged"]).status).toBe(1);
  expect(project.run(["check"]).status).toBe(1);
});

test("no report repeats a token, even where an excerpt would cut it", () => {
  const lead = (length: number) => "word ".repeat(length);
  const goals = [0, 4, 6, 8].map(
    (length) =>
      `\`\`\`\n/goal Use ${lead(length)}${TOKEN} now. Done when \`curl ${lead(length)}${TOKEN}\` exits 0.\n\`\`\`\n`,
  );
  const project = createProject({
    "skills/a/SKILL.md": `---\nname: ${TOKEN}\ndescription: Use when: ${TOKEN}\n${lead(9)}${TOKEN}: 1\n---\n[x](${TOKEN}.md)\n\nTODO: ${lead(7)}${TOKEN}\n\n[Insert ${lead(7)}${TOKEN}]\n`,
    [`skills/a/${TOKEN}.txt`]: "",
    "goal.md": goals.join("\n"),
  });
  const formats = ["text", "json", "sarif", "github", "markdown"];
  for (const command of [
    ...formats.map((format) => ["audit", "--verbose", "--format", format]),
    ["lint-goal", "goal.md"],
    ["evaluate", "skills/a/SKILL.md"],
    ["audit", "--fix", "--dry-run"],
    ["audit", `--${TOKEN}`],
    ["lint-goal", TOKEN],
  ]) {
    const { stdout, stderr } = project.run(command);
    expect(stdout + stderr, command.join(" ")).toContain("ghp");
    expect((stdout + stderr).toLowerCase(), command.join(" ")).not.toContain(
      TOKEN.slice(4, 10).toLowerCase(),
    );
  }
});

test("parity's diff shows no token, nor a key whose BEGIN line is outside the hunk", () => {
  const body = `${KEY_LINES[0]}\n${`${KEY_LINES[2]}\n`.repeat(6)}${KEY_LINES.at(-1)}\n`;
  const project = createProject({
    ".claude/skills/a/SKILL.md": skillText("a", `${body}Use ${TOKEN}\n`),
    ".agents/skills/a/SKILL.md": skillText("a", body),
  });
  for (const flags of [[], ["--json"]]) {
    const { stdout } = project.run(["parity", "--diff", ...flags]);
    expect(stdout).toContain("Use ghp_…");
    expect(stdout).not.toContain(KEY_LINES[2]);
  }
});

test("all the files past a skill's limit are one finding", () => {
  const data = "0\n".repeat(7 * 2 ** 20);
  const files = Object.fromEntries([..."abcdefg"].map((name) => [`${name}.csv`, data]));
  expect(observed("unreadable-file", "Sum the .csv files.\n", files)).toMatchObject([
    { path: "f.csv", related: [{ path: expect.stringContaining("g.csv") }] },
  ]);
});
