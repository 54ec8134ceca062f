import type { Host } from "../../../src/hosts/host.js";

export interface Layout {
  /** Each skill file's path in the project, and the skill's name. */
  skills: Record<string, string>;
  /** These are moved out of the skills folder, and leave a symbolic link behind. */
  linked?: string[];
  otherFiles?: Record<string, string>;
}

/** Cases share a project unless one could change what is found of another. */
export function layoutsFor({ skillsFolder: top, readsFolders }: Host): Record<string, Layout> {
  const inFolder = (skills: Record<string, string>) =>
    Object.fromEntries(Object.entries(skills).map(([route, name]) => [`${top}/${route}`, name]));
  return {
    "file names, depths, nesting and links": {
      skills: inFolder({
        "plain/SKILL.md": "plain",
        "lower/skill.md": "lower",
        "mixed/Skill.md": "mixed",
        "upper/SKILL.MD": "upper",
        "with space/SKILL.md": "with-space",
        "_draft/SKILL.md": "draft",
        "résumé/SKILL.md": "resume",
        "build/SKILL.md": "build",
        "synced/SKILL.md": "synced",
        "Synced/SKILL.md": "capital",
        "ignored/SKILL.md": "ignored",
        "team/two/SKILL.md": "two",
        "a/b/c/d/e/six/SKILL.md": "six",
        "a/b/c/d/e/f/seven/SKILL.md": "seven",
        "a/b/c/d/e/f/g/h/nine/SKILL.md": "nine",
        ".dotted/SKILL.md": "dotted",
        ".archive/old/SKILL.md": "old",
        "team/.private/SKILL.md": "private",
        "outer/SKILL.md": "outer",
        "outer/inner/SKILL.md": "inner",
        "outer/references/example/SKILL.md": "example",
        "lower/under-lower/SKILL.md": "under-lower",
        "linked-folder/SKILL.md": "linked-folder",
        "linked-file/SKILL.md": "linked-file",
        "linked-group/member/SKILL.md": "member",
      }),
      linked: ["linked-folder", "linked-file/SKILL.md", "linked-group"].map((route) => `${top}/${route}`),
      otherFiles: { ".gitignore": "ignored/\n" },
    },
    "one name in two folders": {
      skills: inFolder({
        "deploy/SKILL.md": "deploy",
        "deploy.bak/SKILL.md": "deploy",
        "review/SKILL.md": "review",
        "review copy/SKILL.md": "review",
        "alpha/SKILL.md": "omega",
        "omega/SKILL.md": "omega",
        "release/SKILL.md": "release",
        "old/release/SKILL.md": "release",
      }),
    },
    "one name in each skills folder that it reads": {
      skills: Object.fromEntries(
        readsFolders.map((folder, rank) => [`${folder}/rank-${rank}/SKILL.md`, "twin"]),
      ),
    },
    "a SKILL.md in the skills folder itself": {
      skills: inFolder({ "SKILL.md": "loose", "beside/SKILL.md": "beside", "team/below/SKILL.md": "below" }),
    },
    "a linked skills folder": { skills: inFolder({ "plain/SKILL.md": "plain" }), linked: [top] },
  };
}
