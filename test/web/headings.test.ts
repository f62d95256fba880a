import { expect, test } from "vitest";
import { findHeading, findPart } from "../../harness/web/page/documents/headings.js";

test.each([
  "Testing",
  "6. Testing",
  "6 Testing: short words.",
  "PHASE 6, TESTING. I played it.",
  "## Testing ##",
  "VI) Testing and debugging",
  "Step six - Tests",
  "2.1 Program testing",
  "Testing (seed 9999)",
])("%j is a heading", (line) => expect(findHeading(["Design", line], "Testing|Tests")).toBe(1));

test.each([
  "I did some testing.",
  "After that the testing of every word on the board went well",
  "6. Testing ........ 4",
  "Testing 4",
  "Protesting",
])("%j is not", (line) => expect(findHeading([line], "Testing")).toBe(-1));

test("a part starts at its best heading, else at its first mention", () => {
  const words = ["pseudocode", "design"];
  expect(findPart(["Design", "I wrote pseudocode first.", "Pseudo-code", "Pseudocode:"], words)).toBe(3);
  expect(findPart(["I wrote pseudocode first.", "Design"], words)).toBe(1);
  expect(findPart(["Report", "I wrote pseudocode first."], words)).toBe(1);
  expect(findPart(["Report"], words)).toBe(-1);
});
