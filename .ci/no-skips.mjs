// Fails unless every test in a vitest JSON report ran and passed. Vitest itself exits 0 when it skips one.
import { readFileSync } from "node:fs";

const { testResults } = JSON.parse(readFileSync(process.argv[2], "utf8"));
for (const { name: file, assertionResults } of testResults) {
  for (const { fullName, status } of assertionResults.filter((test) => test.status !== "passed")) {
    process.stderr.write(`Every test must run here, but this one is ${status}: ${file}: ${fullName}\n`);
    process.exitCode = 1;
  }
}
