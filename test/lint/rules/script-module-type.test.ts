import { expect, test } from "vitest";
import { flagged } from "../../support/lint.js";

test.each([
  ['function load() {\n  return require("os");\n}', "2:10"],
  ["if (require.main === module) sort();", "1:5"],
  ["exports.sort = sort;", "1:1"],
  ['import path from "path";\npath.join(__dirname, "trays");', "2:11"],
  ['const quote = /["`]/;\nconst os = require("os");', "2:12"],
  ['say(`on $\u007brequire("os").type()}`);', "1:11"],
  ['save(`$\u007bnames.map((name) => `{$\u007bname}}`)}\nconst os = require("os");`);', undefined],
  ['/* require("os") */ say("exports.sort"); // __dirname', undefined],
  ['const require = load(import.meta.url);\nrequire("os");', undefined],
  ['import { __dirname } from "./here.js";\nlist(__dirname);', undefined],
  ['globalThis.require = load;\nrequire("os");', undefined],
  ['if (typeof module === "object") module.exports = sort;', undefined],
  ["wrap((module, exports) => { exports.a = module.exports; });", undefined],
  ["for (const [name, exports] of all) say(exports.length);", undefined],
  ["list(import.meta.dirname ?? __dirname);", undefined],
  ['rules.require("stamp"); say(pkg.exports.main);', undefined],
])("script-module-type on %j gives %s", (script, place) => {
  const files = { "sort.js": script, "package.json": '{"type":"module"}' };
  expect(flagged("script-module-type", "Run `node sort.js`.", files)).toEqual(
    place ? [`sort.js:${place}`] : [],
  );
});
