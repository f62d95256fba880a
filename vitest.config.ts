import { defineConfig } from "vitest/config";

export default defineConfig({
  // Tests start real interpreters, so a slow machine must not fail them.
  test: { include: ["test/**/*.test.{ts,tsx}"], testTimeout: 300_000, hookTimeout: 300_000 },
});
