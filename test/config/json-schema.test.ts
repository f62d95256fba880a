import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parse } from "yaml";
import * as z from "zod";
import { builtInSchemas } from "../../harness/config/json-schema.js";
import { packagePath } from "../../harness/support/package.js";

const schemas = builtInSchemas();
const accepts = (name: string, yaml: string) =>
  z.fromJSONSchema(JSON.parse(schemas[`${name}.schema.json`]!)).safeParse(parse(yaml)).success;

it.each(Object.keys(schemas))("keeps docs/schema/%s current", (name) => {
  const kept: unknown = JSON.parse(readFileSync(packagePath("docs/schema", name), "utf8"));
  expect(kept, "Run: grade schema --out docs/schema && npm run format").toEqual(JSON.parse(schemas[name]!));
});

it("lets an editor accept what the loader does", () => {
  expect(accepts("assignment", readFileSync(packagePath("cases/wordsearch/assignment.yaml"), "utf8"))).toBe(
    true,
  );
  expect(accepts("crossword", "cases: [{name: 7, words: [null, true]}, {name: b, words: a b}]")).toBe(true);
  expect(accepts("wordsearch", "cases: [{name: a, seed: 9999, words: [x, {kind: path, length: 3}]}]")).toBe(
    true,
  );
});

it("lets an editor refuse what the loader does", () => {
  expect(accepts("assignment", "total: ten")).toBe(false);
  expect(accepts("crossword", "cases: [{name: a, wrods: [a]}]")).toBe(false);
  expect(accepts("wordsearch", "cases: [{name: a, words: [{kind: up}]}]")).toBe(false);
});
