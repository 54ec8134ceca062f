import { fileURLToPath } from "node:url";
import { build } from "esbuild";

await build({
  absWorkingDir: fileURLToPath(new URL("../src/dashboard/page", import.meta.url)),
  entryPoints: [
    { in: "main.tsx", out: "page" },
    { in: "styles/page.css", out: "page" },
    "index.html",
    "icon.svg",
  ],
  outdir: fileURLToPath(new URL("../dist/page", import.meta.url)),
  loader: { ".html": "copy", ".svg": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  // The first with light-dark(), on which the two themes rest.
  target: ["chrome123", "firefox120", "safari17.5"],
  logLevel: "warning",
});
