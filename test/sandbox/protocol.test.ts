import fc from "fast-check";
import { expect, test } from "vitest";
import { MessageReader } from "../../harness/sandbox/protocol.js";

test("separates output from messages, wherever the chunks are cut", () => {
  const printed = fc
    .array(fc.constantFrom("a", "\n", "\0", "\0to", '{"type":"done"}'), { maxLength: 6 })
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(fc.array(printed, { minLength: 1 }), fc.integer({ min: 1, max: 40 }), (outputs, size) => {
      const bytes = Buffer.from(outputs.map((text) => `${text}\0token{"type":"waiting"}\n`).join(""));
      const reader = new MessageReader("token");
      const heard = [""];
      for (let at = 0; at < bytes.length; at += size) {
        for (const item of reader.read(bytes.subarray(at, at + size))) {
          if (Buffer.isBuffer(item)) heard[heard.length - 1] += item.toString();
          else heard.push("");
        }
      }
      expect(heard).toEqual([...outputs, ""]);
    }),
    { seed: 1 },
  );
});
