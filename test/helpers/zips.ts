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

/** The text of each file in a zip, by path. */
export async function unzipped(bytes: Uint8Array) {
  const reader = new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes)), { useWebWorkers: false });
  const files: Record<string, string> = {};
  for (const entry of await reader.getEntries()) {
    if (!entry.directory) files[entry.filename] = Buffer.from(await entry.arrayBuffer()).toString();
  }
  return files;
}
