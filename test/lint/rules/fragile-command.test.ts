import { expect, test } from "vitest";
import { observed } from "../../support/lint.js";

test.each([
  ["jq '.trays | length' post.json", "post.json"],
  ['grep -A 2 "a|b" rounds.txt', "rounds.txt"],
  ["sed -n '$p' rounds.txt 2>/dev/null", "rounds.txt"],
  ["cd rounds && cat today.txt", "rounds"],
  ["cd . && cat today.txt", undefined],
  ["mkdir -p rounds && ls rounds", undefined],
  ["cd rounds && grep -r late .", undefined],
  ["grep -r late . --include *.txt", undefined],
  ["grep late rounds.txt | head", undefined],
  ["jq -n --arg a b .a", undefined],
  ["find rounds -type f", undefined],
  ["grep -r -A 3 late", undefined],
  ["cat 'rounds/$ARGUMENTS.txt'", undefined],
])("fragile-command finds that %j needs %s", (command, file) => {
  const needed = observed("fragile-command", `!\`${command}\``).map(
    ({ message }) => /is no (\S+),/.exec(message)?.[1],
  );
  expect(needed).toEqual(file ? [file] : []);
});
