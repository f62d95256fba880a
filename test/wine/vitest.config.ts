import { defineConfig } from "vitest/config";

// For .ci/wine. `npm test` does not see these files.
export default defineConfig({
  test: { include: ["test/wine/*.wine.ts"], testTimeout: 900_000, hookTimeout: 300_000, maxWorkers: 1 },
});
