import { createHash, type Hash, hash } from "node:crypto";

const KEY_LENGTH = 32;

/** A short key for content: bytes, text, or any value that JSON can hold. */
export function digest(...parts: unknown[]): string {
  // Most keys are of short texts, for which making a Hash takes longer than hashing does.
  let stream: Hash | undefined;
  let text = "";
  for (const part of parts) {
    if (part instanceof Uint8Array) {
      stream = (stream ?? createHash("sha256")).update(`${text}${part.length}:`).update(part);
      text = "";
    } else {
      const data = typeof part === "string" ? part : JSON.stringify(part ?? null);
      text += `${data.length}:${data}`;
    }
  }
  return (stream?.update(text).digest("hex") ?? hash("sha256", text)).slice(0, KEY_LENGTH);
}
