const plain = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, "");

/** The known name from which a written one differs only in letter case, and in what parts its words. */
export function respelled(written: string, known: readonly string[]): string | undefined {
  return known.includes(written) ? undefined : known.find((each) => plain(each) === plain(written));
}
