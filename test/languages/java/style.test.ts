import { expect, test } from "vitest";
import { checkJavaStyle } from "../../../harness/languages/java/style.js";
import { javaStyleRules } from "../../../harness/languages/java/style-rules.js";
import { sampleSources, STUDENTS } from "../../helpers/samples.js";

const check = (text: string, rules = {}) =>
  checkJavaStyle([{ path: "Game.java", text }], javaStyleRules.parse(rules));
const topics = async (text: string, rules = {}) => (await check(text, rules)).map((finding) => finding.topic);
const inClass = (members: string) => `/** A game. */\nclass Game {\n  ${members}\n}\n`;

test.each(STUDENTS)("only the careless sample is marked down: %s", async (student) => {
  const findings = await checkJavaStyle(
    sampleSources("wordsearch", student),
    javaStyleRules.parse({ tolerance: 0 }),
  );
  const expected =
    student === "eli-fictive" ? ["naming", "class-comments", "method-comments", "indentation"] : [];
  expect(findings.map(({ topic }) => topic)).toEqual(expected);
});

test.each([
  ["class word_list {}", "word_list"],
  ["void Find() {}", "Find"],
  ["void find(String the_word) {}", "the_word"],
  ["void find() { int Count = 0; }", "Count"],
  ["static final int maxSeed = 9999;", "maxSeed"],
])("%s is misnamed", async (member, name) => {
  const [finding] = await check(inClass(member));
  expect(finding).toMatchObject({ topic: "naming", evidence: [{ line: 3 }] });
  expect(finding!.message).toContain(`\`${name}\``);
  expect(await topics(inClass(member), { allowedNames: [name] })).toEqual([]);
});

test.each([
  "static final Scanner input = null, KEYBOARD = null;",
  "static int SIZE = 4;",
  "private static final long serialVersionUID = 1L;",
  "void find(int N) { final int LAST = 3, größe = 4; }",
  "enum Way { UP, DOWN }",
])("%s is well named", async (member) => {
  expect(await topics(inClass(member))).toEqual([]);
});

test("classes and sizeable methods need a comment that a person wrote", async () => {
  const method = "void play() {\n    begin();\n    end();\n  }";
  expect(await topics(inClass(method))).toEqual(["method-comments"]);
  expect(await topics(inClass(`// TODO Auto-generated method stub\n  ${method}`))).toEqual([
    "method-comments",
  ]);
  expect(await topics(inClass(`@Override\n  ${method}`))).toEqual([]);
  expect(await topics(inClass("int size()\n  {\n    return 4;\n  }"))).toEqual([]);
  expect(await topics(`class Game {\n  /** Plays. */\n  ${method}\n}`)).toEqual(["class-comments"]);
  expect(await topics("// A game.\nimport java.util.*;\n\nclass Game {}")).toEqual([]);
});

test("attributes need comments as configured", async () => {
  expect(await topics(inClass("char[][] board;"))).toEqual([]);
  expect(await topics(inClass("char[][] b;"))).toEqual(["attribute-comments"]);
  expect(await topics(inClass("char[][] b;"), { attributeComments: "none" })).toEqual([]);
  expect(await topics(inClass("char[][] board;"), { attributeComments: "all" })).toEqual([
    "attribute-comments",
  ]);
  expect(await topics(inClass("// Sizes.\n  int rows;\n  int cols;"), { attributeComments: "all" })).toEqual(
    [],
  );
});

const TIDY = `/** A game. */
class Game {
>/** Plays. */
>int play(int turn,
>>>>>int last) {
>>if (turn > 0
>>>>&& last > 0)
>>>turn--;
>>else if (turn < 0) {
>>>turn++;
>>}
>>else
>>if (last < 0)
>>>last++;
// a comment at the margin
>>switch (turn) {
>>case 1:
>>>break;
>>case 2: {
>>>break;
>>}
>>default:
>>{
>>>last--;
>>}
>>}
>>switch (last) {
>>>case 1 -> turn++;
>>>default -> {
>>>>turn--;
>>>}
>>}
>>words.stream()
>>>>.forEach(word -> {
>>>show(word);
>>});
>>search:
>>for (;;)
>>>{
>>>try {
>>>>break search;
>>>} finally {
>>>>last = 0;
>>>}
>>>}
>>return turn;
>}
}`;
const indented = (step: string) => TIDY.replace(/^>+/gm, (marks) => step.repeat(marks.length));

test.each(["\t", "  ", "   ", "    ", "        "])(
  "a step of %j is fine with any braces and switch",
  async (step) => {
    expect(await topics(indented(step), { tolerance: 0 })).toEqual([]);
  },
);

test("tabs and spaces may be mixed if they line up at some width", async () => {
  const mixed = indented("    ").replace("        return", "\t\treturn");
  expect(await topics(mixed, { tolerance: 0 })).toEqual([]);
});

test("a stray line is found, but is free by default; flat code is not", async () => {
  const stray = indented("  ").replace("    return", "       return");
  expect(await check(stray, { tolerance: 0 })).toMatchObject([
    { topic: "indentation", evidence: [{ line: 46 }] },
  ]);
  expect(await topics(stray)).toEqual([]);
  expect(await check(indented(""))).toMatchObject([{ topic: "indentation", share: 0.3 }]);
});

test("a missing brace is not charged again as indentation", async () => {
  expect(await topics(indented("  ").replace("turn++;\n    }", "turn++;"), { tolerance: 0 })).toEqual([]);
});

test.each<[string, string[]]>([
  ["// Plays a game.\nint SIZE = 4;\n\nrecord Cell(int row) {}\n\nvoid main() {}", []],
  ["int size;\n\n/** Plays a game. */\nvoid main() {}", []],
  ["int size;\n\nvoid main() {}", ["class-comments"]],
  ["// Plays a game.\nvoid main() {}\n\nint n;", ["attribute-comments"]],
  ["// Plays a game.\nimport module java.base;\nvoid main() {\nplay();\n}", ["indentation"]],
])("a compact source file is one class: %j", async (text, expected) => {
  expect(await topics(text, { tolerance: 0 })).toEqual(expected);
});
