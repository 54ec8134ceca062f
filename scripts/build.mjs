import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = new URL("../dist/", import.meta.url);

fs.rmSync(dist, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: { "goat-flow": "src/cli/main.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.20",
  external: ["satteri"],
  // The bundled CommonJS libraries call require, and some read __filename.
  banner: {
    js: [
      "#!/usr/bin/env node",
      'const require = process.getBuiltinModule("module").createRequire(import.meta.url);',
      "const __filename = import.meta.filename;",
    ].join("\n"),
  },
  logLevel: "warning",
});
fs.chmodSync(new URL("goat-flow.js", dist), 0o755);
