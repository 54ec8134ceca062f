// Bundles an entry point as one plain script: unlike a module, it can be loaded from V8's compiled form.
import fs from "node:fs";
import { builtinModules } from "node:module";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { inlineCatalog } from "./inline-catalog.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));

export const SHARED = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20.20",
  logLevel: "warning",
};

/** These take milliseconds to load, and many runs call nothing in them. */
const LOADED_ON_FIRST_CALL = ["node:crypto", "node:child_process"];

function exportOf(path, name) {
  const isPutOff =
    LOADED_ON_FIRST_CALL.includes(path) && /^(?:create|hash|random|timingSafe|spawn)/.test(name);
  const value = isPutOff ? `(...given) => load().${name}(...given)` : `/* @__PURE__ */ member("${name}")`;
  return `export const ${name} = ${value};`;
}

/** A script cannot `import`. This also spares the getters, and so the loading, that an import of node:fs sets off. */
const builtins = {
  name: "builtins",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: new RegExp(`^(node:|(${builtinModules.join("|")})$)`) }, ({ path, kind }) =>
      kind === "require-call" ? { external: true } : { path, namespace: "builtin", sideEffects: false },
    );
    onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => {
      const names = Object.keys(process.getBuiltinModule(path));
      const lines = [
        `const load = () => process.getBuiltinModule(${JSON.stringify(path)});`,
        "const member = (name) => load()[name];",
        "export default /* @__PURE__ */ load();",
        ...names.map((name) => exportOf(path, name)),
      ];
      return { contents: lines.join("\n") };
    });
  },
};

/** satteri's JavaScript is bundled, but its binary must be looked for from where the package is installed. */
const satteriBinary = {
  name: "satteri-binary",
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]satteri[\\/]index\.js$/ }, ({ path }) => ({
      contents: fs.readFileSync(path, "utf8").replaceAll("import.meta.url", 'installedUrl("satteri")'),
    }));
  },
};

/** commander loads node:child_process for subcommands in other files, which we have none of. */
const commanderSpawn = {
  name: "commander-spawn",
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]commander[\\/]lib[\\/]command\.js$/ }, ({ path }) => ({
      contents: fs.readFileSync(path, "utf8").replace("require('node:child_process')", "undefined"),
    }));
  },
};

/** A host names its frontmatter reader, so no bundler can tell that a program has no use for it. */
export const noFrontmatterReaders = {
  name: "no-frontmatter-readers",
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]src[\\/]hosts[\\/][^\\/]+[\\/]frontmatter-reader\.ts$/ }, () => ({
      contents: "export const frontmatterReader = undefined;",
    }));
  },
};

/** The program with one command. It never imports the others, since it runs only where that one is named. */
export function onlyCommand(command) {
  return {
    name: "only-command",
    setup({ onResolve }) {
      onResolve({ filter: /^\.\/commands\/[\w-]+\.js$/ }, ({ path }) =>
        path === `./commands/${command}.js` ? undefined : { external: true },
      );
    },
  };
}

/** Large, and needed by few runs. Each is a file of its own, so that no other run spends time on loading it. */
const SET_ASIDE = ["fast-glob", "remark-frontmatter", "remark-gfm", "remark-parse", "unified"];

const setAside = {
  name: "set-aside",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: new RegExp(`^(${SET_ASIDE.join("|")})$`) }, ({ path }) => ({
      path,
      namespace: "aside",
    }));
    onResolve({ filter: /./, namespace: "aside" }, () => ({ external: true }));
    onLoad({ filter: /./, namespace: "aside" }, async ({ path }) => {
      const names = Object.keys(await import(path));
      const lines = names.map((name) => `const _${name} = library.${name}; export { _${name} as ${name} };`);
      return { contents: `const library = require("./libraries/${path}.js");${lines.join("")}` };
    });
  },
};

export async function bundleSetAside() {
  for (const name of SET_ASIDE) {
    const names = Object.keys(await import(name));
    await build({
      ...SHARED,
      stdin: { contents: `export { ${names} } from "${name}";`, resolveDir: root },
      outfile: `dist/libraries/${name}.js`,
    });
  }
}

/** One top-level await makes every module that leads to it start asynchronously. In a bundle, `require` does instead. */
const parserAtOnce = {
  name: "parser-at-once",
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]src[\\/]markdown[\\/]parse\.ts$/ }, ({ path }) => ({
      contents: fs.readFileSync(path, "utf8").replaceAll("await import(", "require("),
      loader: "ts",
    }));
  },
};

// `require.resolve` would load the resolver of ES modules, which takes 4 ms.
const PROLOGUE = `(async function (require, __filename, given) {"use strict";
const urlOf = (file) => require("node:url").pathToFileURL(file).href;
const installedUrl = (name) => {
  const { existsSync, realpathSync } = require("node:fs");
  const manifests = require.resolve.paths(name).map((folder) => folder + "/" + name + "/package.json");
  return urlOf(realpathSync.native(manifests.find(existsSync) ?? require.resolve(name)));
};
const bundleUrl = urlOf(__filename);`;

/** Reading ASCII is a plain copy, and decoding a megabyte of UTF-8 takes as long as the rest of start-up. */
function asAscii(script) {
  // esbuild escapes all but regular expressions.
  return script.replace(/\\\\|\\?([\u0080-\uffff])/g, (pair, character) =>
    character ? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}` : pair,
  );
}

/** esbuild wraps each module in an object with its path as the key, and V8 makes a new class for every such key. */
function withOneWrapperKey(script) {
  return script.replace(/\b(__esm|__commonJS)\(\{\s*"[^"]*"/g, "$1({start");
}

/** The script's value is a function that runs `program`, a module's source. */
export async function bundle(program, external = [], plugins = []) {
  const { outputFiles } = await build({
    ...SHARED,
    stdin: { contents: program, resolveDir: root },
    write: false,
    external,
    // The only format with top-level await. With no imports or exports left, it is a function's body.
    format: "esm",
    // String.raw would show the escapes that asAscii writes.
    supported: { "template-literal": false },
    minifyWhitespace: true,
    lineLimit: 200,
    plugins: [builtins, satteriBinary, commanderSpawn, parserAtOnce, setAside, inlineCatalog, ...plugins],
    define: { "import.meta.url": "bundleUrl" },
    banner: { js: PROLOGUE },
    footer: { js: "})" },
  });
  return asAscii(withOneWrapperKey(outputFiles[0].text));
}
