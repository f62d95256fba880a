// Bundles the commands, because loading hundreds of small modules takes longer than a self-check does.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

/** Changes with any code that can change a verdict, so that cached verdicts expire with it. */
function fingerprint() {
  const hash = createHash("sha256").update(readFileSync(join(root, "package.json")));
  for (const folder of ["harness", "reference"]) {
    const names = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" });
    for (const name of names.filter((file) => /\.(tsx?|py|java)$/.test(file)).sort()) {
      hash.update(name).update(readFileSync(join(root, folder, name)));
    }
  }
  return hash.digest("hex").slice(0, 16);
}

const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: { grade: "harness/cli/main.ts", index: "harness/index.ts", reference: "reference/index.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  write: false,
  format: "esm",
  platform: "node",
  target: "node20",
  define: { BUILD_FINGERPRINT: JSON.stringify(fingerprint()) },
  // Bundled CommonJS packages still call require().
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
});

for (const { path, contents } of outputFiles.toReversed()) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, contents, { mode: path.endsWith("grade.js") ? 0o755 : 0o644 });
  renameSync(`${path}.${process.pid}`, path);
}
