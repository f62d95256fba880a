import { join } from "node:path";
import { build } from "esbuild";
import { folderWith } from "../helpers/files.js";

/** Bundles a script, whose imports start from this folder, so that a process of its own can run it. */
export async function programOf(contents: string) {
  const outfile = join(folderWith(), "program.mjs");
  const stdin = { contents, resolveDir: import.meta.dirname };
  await build({ stdin, outfile, bundle: true, platform: "node", format: "esm" });
  return outfile;
}
