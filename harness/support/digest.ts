import { createHash } from "node:crypto";

/** A short key for content: bytes, text, or any value that JSON can hold. */
export function digest(...parts: unknown[]): string {
  const hash = createHash("sha256");
  for (const part of parts) {
    const data = part instanceof Uint8Array || typeof part === "string" ? part : JSON.stringify(part ?? null);
    hash.update(`${data.length}:`).update(data);
  }
  return hash.digest("hex").slice(0, 32);
}
