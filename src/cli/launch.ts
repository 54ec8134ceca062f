import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import vm from "node:vm";

export interface Bundle {
  script: vm.Script;
  run(): Promise<void>;
}

/** Where the build leaves V8's compiled form of a bundle, which suits only the Node that made it. */
export function compiledFormOf(file: string): string {
  return `${file}.${process.version}-${process.platform}-${process.arch}.bin`;
}

/** Compiling is half of a short run, so it is skipped where the build has done it. */
export function loadBundle(folder: string, name: string): Bundle {
  const filename = path.join(folder, `${name}.js`);
  const compiled = compiledFormOf(filename);
  const cachedData = fs.existsSync(compiled) ? fs.readFileSync(compiled) : undefined;
  const script = new vm.Script(fs.readFileSync(filename, "latin1"), { filename, cachedData });
  return { script, run: () => script.runInThisContext()(createRequire(filename), filename) };
}
