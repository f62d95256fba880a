import fc from "fast-check";
import { expect, test } from "vitest";
import { printable, printableLines } from "../../harness/support/printable.js";

test.each([
  ["\x1b[2Jgone", "\\x1b[2Jgone"],
  ["a\nb\tc\rd\0", "a\\nb\\tc\\rd\\x00"],
  ["\x9b31m", "\\x9b31m"],
  ["gpj.\u202eexe", "gpj.\\u202eexe"],
  ["half \ud83d", "half \\ud83d"],
  ["Zoë 李 😀 می‌خواهم", "Zoë 李 😀 می‌خواهم"],
])("%j is shown as %j", (text, shown) => {
  expect(printable(text)).toBe(shown);
});

test("the multi-line form keeps line ends and tabs, but not a lone carriage return", () => {
  expect(printableLines("a\r\n\tb\rc\x07\n")).toBe("a\n\tb\\rc\\x07\n");
});

test("any text comes out as well-formed UTF-8 with no control character", () => {
  const units = fc.array(fc.oneof(fc.nat(0xa0), fc.integer({ min: 0xd800, max: 0xdfff })));
  fc.assert(
    fc.property(units, (codes) => {
      const shown = printable(String.fromCharCode(...codes));
      expect(shown).not.toMatch(/[\0-\x1f\x7f-\x9f]/);
      expect(Buffer.from(shown).toString()).toBe(shown);
    }),
    { seed: 1 },
  );
});
