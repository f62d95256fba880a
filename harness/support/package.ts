import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

declare const BUILD_FINGERPRINT: string | undefined;

/** Part of every cache key. Unbuilt source has no fingerprint, so it trusts no earlier process's cache. */
export const GRADER_VERSION: string =
  typeof BUILD_FINGERPRINT === "string" ? BUILD_FINGERPRINT : randomUUID();

const root = findRoot(dirname(fileURLToPath(import.meta.url)));

function findRoot(folder: string): string {
  const isRoot = existsSync(join(folder, "package.json")) || dirname(folder) === folder;
  return isRoot ? folder : findRoot(dirname(folder));
}

/** Where a file that ships with the package is, whether this code runs bundled or from source. */
export function packagePath(...path: string[]): string {
  return join(root, ...path);
}
