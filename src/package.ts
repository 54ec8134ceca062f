import { fileURLToPath } from "node:url";
import manifest from "../package.json" with { type: "json" };

/** One folder up, both from this file and from the bundle in dist/. */
export const packageRoot: string = fileURLToPath(new URL("..", import.meta.url));
export const packageVersion: string = manifest.version;
