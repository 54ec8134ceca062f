import fs from "node:fs";
import { expect, test } from "vitest";
import { SKILLS_FOLDERS } from "../../../src/hosts/hosts.js";
import { createProject } from "../../support/project.js";
import type { Client } from "../client.js";
import { type Layout, layoutsFor } from "./layouts.js";
import { disagreement, ourVerdicts, requireAgreement } from "./verdicts.js";

// A skill's description is its path, because Claude Code reports none and the others may resolve links.
function build({ skills, linked = [], otherFiles }: Layout) {
  const project = createProject(otherFiles);
  for (const [file, name] of Object.entries(skills))
    project.write({ [file]: `---\nname: ${name}\ndescription: ${file}\n---\nSummarise the changes.\n` });
  for (const [index, link] of linked.entries()) {
    const target = project.at(`moved-${index}`);
    fs.renameSync(project.at(link), target);
    fs.symlinkSync(target, project.at(link));
  }
  return project;
}

export function checkLayout(client: Client) {
  const { readsFolders, search } = client.host;
  const filesListed = async (project) =>
    (await client.listSkills(project)).map(({ description }) => description);

  test("reads the skills folders that we say it does, and no other host's", async () => {
    const fileIn = (folder: string) => `${folder}/in-${SKILLS_FOLDERS.indexOf(folder)}/SKILL.md`;
    const skills = Object.fromEntries(SKILLS_FOLDERS.map((folder, index) => [fileIn(folder), `in-${index}`]));
    expect((await filesListed(build({ skills }))).sort()).toEqual(readsFolders.map(fileIn).sort());
  });

  test.for(Object.entries(layoutsFor(client.host)))(
    "agrees with the audit on %s",
    async ([, layout], { annotate }) => {
      const project = build(layout);
      const audited = ourVerdicts(client, project);
      const listed = await filesListed(project);
      const files = Object.keys(layout.skills);
      expect(files).toEqual(expect.arrayContaining(listed));

      // Where the winner among namesakes varies from run to run, their verdicts are compared in any order.
      const rivalsOf = (file: string) =>
        search.sameName === "any"
          ? files.filter((other) => layout.skills[other] === layout.skills[file])
          : [file];
      const disagreements = files.flatMap((file) => {
        const rivals = rivalsOf(file);
        const ours = rivals
          .map((each) => audited.get(each) ?? "missing")
          .sort()
          .join(" and ");
        const theirs = rivals
          .map((each) => (listed.includes(each) ? "loads" : "dropped"))
          .sort()
          .join(" and ");
        return ours === theirs ? [] : disagreement(client, file, ours, theirs);
      });
      await annotate(`${files.length - disagreements.length} of ${files.length} agree`);
      requireAgreement(disagreements);
    },
  );
}
