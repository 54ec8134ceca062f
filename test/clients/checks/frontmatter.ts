import { expect, test } from "vitest";
import { loadCases } from "../../../fixtures/load-cases.mjs";
import { createProject } from "../../support/project.js";
import type { Client } from "../client.js";
import { disagreement, ourVerdicts, plainText, requireAgreement } from "./verdicts.js";

/** Adds our verdict to each case, and the description that the client holds. Starting it is slow, so they share a project. */
async function showTo(client: Client, cases) {
  const fileOf = ({ folder }) => `${client.host.skillsFolder}/${folder}/SKILL.md`;
  const project = createProject(Object.fromEntries(cases.map((each) => [fileOf(each), each.content])));
  const audited = ourVerdicts(client, project);
  const listed = await client.listSkills(project);
  expect(
    listed.filter((skill) => !project.exists(fileOf(skill))),
    "skills that are no case",
  ).toEqual([]);

  const held = new Map(listed.map(({ folder, description }) => [folder, description]));
  const shown = cases.map((each) => ({
    ...each,
    ours: audited.get(fileOf(each)),
    held: held.get(each.folder),
  }));
  const unlisted = shown.filter((each) => each.held === undefined);
  if (listed.length === 0 || unlisted.length === 0) return shown;
  // A case may only have lost to another that the client gave the same name.
  return [...shown.filter((each) => each.held !== undefined), ...(await showTo(client, unlisted))];
}

function theirVerdict({ held, written }) {
  if (held === undefined) return "dropped";
  return written.map(plainText).includes(plainText(held)) ? "loads" : "misread";
}

export function checkFrontmatter(client: Client) {
  const { id } = client.host;
  // The fixture excuses one pair of verdicts, not the case.
  const isRecorded = ({ ours, theirs, observed, differs }) =>
    ours !== undefined && ours === differs?.verdicts[id] && theirs === (observed[id] ?? "loads");

  test(`agrees with the audit on ${loadCases.length} kinds of frontmatter`, async ({ annotate }) => {
    const judged = (await showTo(client, loadCases)).map((each) => ({ ...each, theirs: theirVerdict(each) }));
    const listed = judged.filter(({ theirs }) => theirs !== "dropped");
    expect(listed.length, "skills that the driver could read from the listing").toBeGreaterThan(0);

    const differing = judged.filter(({ ours, theirs }) => ours !== theirs);
    const fresh = differing.filter((each) => !isRecorded(each));
    await annotate(
      `${judged.length - differing.length} agree, ${differing.length - fresh.length} differ as the fixture records, ${fresh.length} differ anew`,
    );
    requireAgreement(
      fresh.map(({ folder, ours, theirs, held }) => {
        const evidence = held === undefined ? "" : ` (${JSON.stringify(held.slice(0, 120))})`;
        return disagreement(client, folder, ours, theirs + evidence);
      }),
    );
  });
}
