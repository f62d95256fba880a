import { digest } from "./digest.js";

const PLAIN = /^[a-z0-9_](?:[a-z0-9._@-]{0,62}[a-z0-9_-])?$/;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/;

/**
 * A file name that depends on the id alone and suits every file system. An id that is not plain lower-case
 * ASCII gains a digest, so `Ada` and `ada` stay apart where letter case is ignored. No plain id has a `~`.
 */
export function safeName(id: string): string {
  if (PLAIN.test(id) && !WINDOWS_DEVICE.test(id)) return id;
  const readable = id
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^A-Za-z0-9_]+/g, "-")
    .slice(0, 40)
    .replace(/^-|-$/g, "");
  // As JSON, unlike UTF-8, two different lone surrogates differ.
  return `${readable || "id"}~${digest([id]).slice(0, 12)}`;
}
