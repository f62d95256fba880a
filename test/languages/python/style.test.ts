import { expect, test } from "vitest";
import { checkPythonStyle } from "../../../harness/languages/python/style.js";
import { pythonStyleRules } from "../../../harness/languages/python/style-rules.js";
import { sampleSources, STUDENTS } from "../../helpers/samples.js";

const check = (text: string, rules = {}) =>
  checkPythonStyle([{ path: "a2.py", text }], pythonStyleRules.parse(rules));
const topics = async (text: string, rules = {}) => (await check(text, rules)).map((finding) => finding.topic);
const body = "    total += 1\n".repeat(6);
const bare = (name: string) => `def ${name}(total):\n${body}`;
const explained = (name: string) => `def ${name}(total):\n    """Adds six."""\n${body}`;

test.each(STUDENTS)("only the careless sample is marked down: %s", async (student) => {
  const findings = await checkPythonStyle(sampleSources("crossword", student), pythonStyleRules.parse({}));
  expect(findings.map(({ topic }) => topic)).toEqual(student === "eli-fictive" ? ["comments", "names"] : []);
});

test.each([
  ["a docstring", explained("grow")],
  ["a comment above", `import sys\n# Adds six.\n\n${bare("grow")}`],
  ["a string above", `import sys\n'''Adds six.'''\n${bare("grow")}`],
  ["a comment above a decorator", `import sys\n# Adds six.\n@cache\n${bare("grow")}`],
  ["a comment on its first line", `def grow(total):  # adds six\n${body}`],
  ["a comment inside", `def grow(total):\n${body}    # now it is six more\n    return total\n`],
  [
    "a comment that names it",
    `# grow_up and grow_out add six.\nimport sys\n${bare("grow_up")}${bare("grow_out")}`,
  ],
  ["a comment that lists it", `import sys\n# grow and swell add six.\n${bare("grow")}${bare("swell")}`],
  ["a comment after another function", `${explained("first")}# Adds six.\n${bare("grow")}`],
])("a function is explained by %s", async (_, text) => {
  expect(await topics(text)).toEqual([]);
});

test.each([
  ["the name comment", `# Ada Example\n\n${bare("grow")}`],
  ["code that is switched off", `${bare("grow")}    # print(total)\n    return total\n`],
  ["a ruler", `import sys\n# --------\n${bare("grow")}`],
  ["a # in a string", `${bare("grow")}    print("# adds six")\n`],
  ["nothing, in a long script", `# Ada Example\n${"print(1)\n".repeat(30)}`],
])("code is not explained by %s", async (_, text) => {
  expect(await topics(text)).toEqual(["comments"]);
});

test("the cost grows with the number of bare functions, and one in five is free", async () => {
  const program = (count: number) =>
    [0, 1, 2, 3, 4].map((n) => (n < count ? bare : explained)(`step_${n}`)).join("");
  const shares = await Promise.all([1, 2, 5].map(async (count) => (await check(program(count)))[0]?.share));
  expect(shares).toEqual([undefined, 0.26, 0.5]);
});

test("the evidence points at the student's line", async () => {
  const [finding] = await check(`import sys\n\n${bare("grow")}`);
  expect(finding).toMatchObject({ code: "style", evidence: [{ kind: "source", file: "a2.py", line: 3 }] });
  expect(finding!.message).toContain("`grow`");
});

test("usual short names are fine, and others can be allowed", async () => {
  expect(await topics("def crossword(L):\n    i, j, r, c, x, y, x2, dr = [w for w in L]\n")).toEqual([]);
  const unclear = "def q(a, b=1):\n    foo = a + b\n";
  expect(await topics(unclear)).toEqual(["names"]);
  expect(await topics(unclear, { allowedNames: ["a", "b"] })).toEqual([]);
  expect(await topics(unclear, { names: false })).toEqual([]);
});

test("long conditions are charged, but long lists of words are not", async () => {
  expect(await topics(`ok = ${"row > 0 and ".repeat(12)}True\n`.repeat(3))).toEqual(["long-lines"]);
  expect(await topics(`crossword([${"'hippopotamus', ".repeat(20)}])\n`.repeat(3))).toEqual([]);
});

test("a function's length is limited as configured", async () => {
  expect(await topics(explained("grow"), { maxFunctionLines: 6 })).toEqual(["long-functions"]);
  expect(await topics(explained("grow"), { maxFunctionLines: 7 })).toEqual([]);
});
