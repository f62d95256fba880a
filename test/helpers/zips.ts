import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { TextReader, Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import type { ZipWriterConstructorOptions } from "@zip.js/zip.js";

/** A real zip of the given files. A path that ends in `/` is an empty folder. */
export async function zipOf(
  files: Record<string, string | Uint8Array>,
  options: ZipWriterConstructorOptions = {},
) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [path, content] of Object.entries(files)) {
    const reader = typeof content === "string" ? new TextReader(content) : new Uint8ArrayReader(content);
    await writer.add(path, path.endsWith("/") ? undefined : reader);
  }
  return writer.close();
}

async function filesIn(bytes: Uint8Array) {
  const options = { useWebWorkers: false, checkCrc32: true };
  const entries = await new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes)), options).getEntries();
  return entries.filter((entry) => !entry.directory);
}

/** The text of each file in a zip, by path. */
export async function unzipped(bytes: Uint8Array) {
  const files: Record<string, string> = {};
  for (const entry of await filesIn(bytes))
    files[entry.filename] = Buffer.from(await entry.arrayBuffer()).toString();
  return files;
}

/** Unpacks a zip file into a folder. A file is executable only if the zip says so. */
export async function unzipInto(zip: string, folder: string) {
  for (const entry of await filesIn(readFileSync(zip))) {
    const path = join(folder, entry.filename);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, Buffer.from(await entry.arrayBuffer()), { mode: entry.executable ? 0o755 : 0o644 });
  }
}
