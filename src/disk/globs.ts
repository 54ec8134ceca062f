import picomatch from "picomatch";
import { CannotRun } from "../cannot-run.js";
import { grouped, quoted } from "../english.js";

const MAX_GLOB_LENGTH = 1000;
/** A glob becomes a regular expression, whose time to fail multiplies with each of these. */
const MAX_WILDCARDS = 8;

/** Why a glob is refused, if it is. */
export function globFault(pattern: string): CannotRun | undefined {
  if (pattern.length <= MAX_GLOB_LENGTH && pattern.split(/\*+/).length - 1 <= MAX_WILDCARDS) return undefined;
  return new CannotRun(
    `${quoted(pattern)} is past the limit of ${grouped(MAX_GLOB_LENGTH)} characters or ${MAX_WILDCARDS} wildcards in a glob.`,
    "Write it as several simpler globs.",
  );
}

function anyOf(patterns: readonly string[]): (file: string) => boolean {
  const globs = patterns.map((pattern) =>
    pattern
      .replaceAll("\\", "/")
      .replace(/^\.?\/|\/$/g, "")
      .replace(/^\.?$/, "**"),
  );
  const matches = picomatch(
    globs.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true, nonegate: true },
  );
  // A folder such as app/(shop) is meant as it is written.
  const folders = globs.map((glob) => `${glob.replace(/\/\*\*$/, "")}/`);
  return (file) => matches(file) || folders.some((folder) => `${file}/`.startsWith(folder));
}

/** Takes POSIX paths from the project's root. A folder covers all that is in it, and "!" takes paths out again. */
export function globMatcher(patterns: readonly string[]): (file: string) => boolean {
  const fault = patterns.map(globFault).find(Boolean);
  if (fault) throw fault;
  const excluded = patterns.filter((pattern) => pattern.startsWith("!"));
  const included = patterns.filter((pattern) => !pattern.startsWith("!"));
  const isIncluded = anyOf(included.length === 0 && excluded.length > 0 ? ["**"] : included);
  const isExcluded = anyOf(excluded.map((pattern) => pattern.slice(1)));
  return (file) => isIncluded(file) && !isExcluded(file);
}
