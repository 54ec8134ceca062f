import picomatch from "picomatch";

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
  const excluded = patterns.filter((pattern) => pattern.startsWith("!"));
  const included = patterns.filter((pattern) => !pattern.startsWith("!"));
  const isIncluded = anyOf(included.length === 0 && excluded.length > 0 ? ["**"] : included);
  const isExcluded = anyOf(excluded.map((pattern) => pattern.slice(1)));
  return (file) => isIncluded(file) && !isExcluded(file);
}
