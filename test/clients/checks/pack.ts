import fs from "node:fs";
import path from "node:path";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { createProject, REPOSITORY } from "../../support/project.js";
import type { Client } from "../client.js";
import { plainText } from "./verdicts.js";

const PACK = fs
  .readdirSync(path.join(REPOSITORY, "skills"))
  .map((folder) => ({ folder, file: path.join(REPOSITORY, "skills", folder, "SKILL.md") }))
  .filter(({ file }) => fs.existsSync(file))
  .map(({ folder, file }) => ({ folder, ...load(fs.readFileSync(file, "utf8").split(/^---$/m)[1]) }));

const asLines = (skills) =>
  skills.map(({ folder, description }) => `${folder}: ${plainText(description)}`).sort();

export function checkPack(client: Client) {
  const { id } = client.host;
  test.for(
    [["install"], ["install", "--agent", id], ["install", "--agent", id, "--global"]].map((args) =>
      args.join(" "),
    ),
  )("lists each skill of the pack once, with its description, after %s", async (command) => {
    const project = createProject();
    expect(project.run(command.split(" "))).toMatchObject({ status: 0 });
    expect(PACK).not.toEqual([]);
    expect(asLines(await client.listSkills(project))).toEqual(asLines(PACK));
  });
}
