import type { WrittenPath } from "./mentions.js";

/** Folders that a project usually has, and a skill does not. */
export const PROJECT_FOLDER =
  /^(?:src|docs?|tests?|lib|app|config|packages|bin|public|data|agents|skills|\..*)$/;

export const SCRIPT = /\.(?:py|[cm]?[jt]s|sh|bash|ps1|rb)$/;

export function firstFolder({ written }: Pick<WrittenPath, "written">): string {
  return /^([^/]+)\//.exec(written.replace(/^\.\//, ""))?.[1] ?? "";
}
