import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { skillText } from "../support/lint.js";
import { createProject, REPOSITORY } from "../support/project.js";

const evaluated = (input: string) => createProject().run(["evaluate", "-", "--json"], { input });

test("a draft scores as it will once installed, and its tips account for the rest, the largest first", () => {
  const text = fs
    .readFileSync(path.join(REPOSITORY, "fixtures/skills/release-en.md"), "utf8")
    .split("## Example")[0];
  const project = createProject({ "skills/example/SKILL.md": text });
  const { skills, tips } = project.run(["evaluate", "skills/example/SKILL.md", "--json"]).json();
  expect(skills).toEqual(project.run(["audit", "--json"]).json().skills);
  const gains = tips.map(({ points }) => points);
  expect(gains).toEqual(gains.toSorted((left, right) => right - left));
  expect(gains.reduce((sum, points) => sum + points, skills[0].score)).toBe(100);
  expect(fs.readdirSync(project.root).sort()).toEqual([".git", "skills"]);
});

test("it is not blamed for files or a folder that cannot be seen, but is for its own faults", () => {
  const body = "Read [the guide](references/guide.md#part), then run `./scripts/go.sh --all`.\n";
  expect(evaluated(skillText("any-name", body)).json().skills[0].findings).toEqual([]);
  const faulty = evaluated(skillText("x", `${body}\nTODO\n`).replace("Use when", "Use when:"));
  expect(faulty.status).toBe(1);
  expect(faulty.json().skills[0]).toMatchObject({
    hosts: { copilot: "dropped" },
    findings: [{ path: "-", line: 3 }, { rule: "placeholder" }],
  });
});

test("a text with no frontmatter is a reference, and one with badly placed frontmatter a skill", () => {
  expect(evaluated("# Dates\n\nRead this when a date is off by a day.\n").json().skills[0]).toMatchObject({
    kind: "reference",
    findings: [],
  });
  expect(evaluated(`\n${skillText("x")}`).json().skills[0].hosts.codex).toBe("dropped");
});
