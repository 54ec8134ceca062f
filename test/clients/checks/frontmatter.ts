import { expect, test } from "vitest";
import { loadCases, writeCases } from "../../../fixtures/load-cases.mjs";
import { createProject } from "../../support/project.js";
import type { Client } from "../client.js";
import { disagreement, ourVerdicts, plainText, requireAgreement } from "./verdicts.js";

function verdictOn(held: string | undefined, written: string[]) {
  if (held === undefined) return "dropped";
  return written.map(plainText).includes(plainText(held)) ? "loads" : "misread";
}

export function checkFrontmatter(client: Client) {
  const { id, skillsFolder } = client.host;

  // Starting a client is what takes the time, so one listing holds them all.
  test(`agrees with the audit on ${loadCases.length} kinds of frontmatter`, async ({ annotate }) => {
    const project = createProject();
    writeCases(project.at(skillsFolder));
    const audited = ourVerdicts(client, project);
    const listed = new Map(
      (await client.listSkills(project)).map((skill) => [skill.folder, skill.description]),
    );
    expect(listed.size, "skills that the driver could read from the listing").toBeGreaterThan(0);
    expect([...listed.keys()].filter((folder) => !project.exists(`${skillsFolder}/${folder}`))).toEqual([]);

    const differing = loadCases
      .map(({ folder, written, observed, differs }) => {
        const ours = audited.get(`${skillsFolder}/${folder}/SKILL.md`);
        const theirs = verdictOn(listed.get(folder), written);
        // The fixture excuses one pair of verdicts, not the case.
        const isRecorded =
          ours !== undefined && ours === differs?.verdicts[id] && theirs === (observed[id] ?? "loads");
        return { folder, ours, theirs, isRecorded };
      })
      .filter(({ ours, theirs }) => ours !== theirs);
    const fresh = differing.filter(({ isRecorded }) => !isRecorded);
    await annotate(
      `${loadCases.length - differing.length} agree, ${differing.length - fresh.length} differ as the fixture records, ${fresh.length} differ anew`,
    );
    requireAgreement(
      fresh.map(({ folder, ours, theirs }) => {
        const held = listed.has(folder) ? ` (${JSON.stringify(listed.get(folder).slice(0, 120))})` : "";
        return disagreement(client, folder, ours, theirs + held);
      }),
    );
  });
}
