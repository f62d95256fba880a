import { gunzipSync, gzipSync } from "node:zlib";

const NEWLINE = 10;

/** One value to a line. Gzip files may be laid end to end, so a large class is never one string. */
export function packLines(values: readonly unknown[]): Buffer {
  // Each is copied, because zlib hands out slices of much larger buffers.
  return Buffer.concat(
    values.map((value) => Buffer.from(gzipSync(`${JSON.stringify(value)}\n`, { level: 1 }))),
  );
}

/** Throws if the bytes are damaged. */
export function unpackLines(bytes: Uint8Array): unknown[] {
  const text = gunzipSync(bytes);
  const values: unknown[] = [];
  for (
    let start = 0, end = text.indexOf(NEWLINE);
    end >= 0;
    start = end + 1, end = text.indexOf(NEWLINE, start)
  ) {
    values.push(JSON.parse(text.toString("utf8", start, end)));
  }
  return values;
}
