import { expect, test } from "vitest";
import { assignment } from "./marking.js";

/** Each row is one case with no model: what it expects, what the program does, and the outcome. */
async function expectOutcomes(
  rows: [expect: object, code: string, outcome: string][],
  keys: (n: number) => object,
) {
  const branches = rows.map(([, code], n) => `    if n == ${n}: ${code}`).join("\n");
  const source = `import sys\ndef act(n):\n${branches}\nif __name__ == "__main__": act(int(input("Which? ")))`;
  const mark = assignment(
    "",
    rows.map(([wanted], n) => ({ ...keys(n), expect: wanted })),
    { ignoreLines: "^DEBUG" },
  );
  const outcomes = (await mark(source)).summary.split(" ");
  expect(rows.map(([wanted, code], n) => [wanted, code, outcomes[n]])).toEqual(rows);
}

test("output, phrases, patterns, numbers, files and the exit status", async () => {
  await expectOutcomes(
    [
      [{ output: "Total: 7\n" }, "print('DEBUG 1'); print('Total: 7')", "pass"],
      [{ output: "Which? 1\nTotal: 7" }, "print('Total: 7')", "pass"],
      [{ output: "Which? Total: 7" }, "print('Total: 7')", "pass"],
      [{ output: "Total: 7" }, "print('Total: 70')", "wrong"],
      [{ contains: ["is valid", "42"] }, "print('No. 42.0 is  valid!')", "pass"],
      [{ contains: "valid" }, "print('invalid')", "wrong"],
      [{ contains: "42" }, "print(420, 4.42, -42, 42.5)", "wrong"],
      [{ contains: "prime", lacks: "not" }, "print('not prime')", "wrong"],
      [{ matches: "^\\d+ days?$" }, "print('3 days ')", "pass"],
      [{ matches: "^\\d+ days?$" }, "print('some days')", "wrong"],
      [{ numbers: [3, 1250, -2.5] }, "print('1. 5-3.00 $1,250 then -2.50.')", "pass"],
      [{ numbers: [3, 4] }, "print(4, 3)", "wrong"],
      [{ numbers: [3] }, "print(3); 1 / 0", "crash"],
      [{ files: { "o.txt": "hi" } }, "open('o.txt', 'w').write('hi\\r\\n')", "pass"],
      [{ files: { "o.txt": "hi" } }, "pass", "wrong-file"],
      [{ exitStatus: 3 }, "sys.exit(3)", "pass"],
      [{ exitStatus: 3 }, "pass", "wrong-exit-status"],
    ],
    (n) => ({ input: [n] }),
  );
});

test("values and exceptions", async () => {
  await expectOutcomes(
    [
      [{ value: null }, "return", "pass"],
      [{ value: null }, "return 0", "wrong-result"],
      [{ value: [1, [2, 3]] }, "return (1, {3, 2})", "pass"],
      [{ value: { 2: 0.3 } }, "return {2: 0.1 + 0.2}", "pass"],
      [{ value: 7 }, "return '7'", "wrong-result"],
      [{ value: [1, 2] }, "return [2, 1]", "wrong-result"],
      [{ raises: "LookupError" }, "return {}[0]", "pass"],
      [{ raises: "ValueError" }, "return None", "wrong-result"],
      [{ value: 1 }, "raise ValueError", "crash"],
    ],
    (n) => ({ eval: `act(${n})` }),
  );
});

test.each([
  ["nothing", 'input("Guess: ")\nprint("correct in 1")', "pass", false],
  ["a wrong answer", 'input("Guess: ")\nprint("too low")', "wrong", false],
  ["capitals", 'input("Guess: ")\nprint("Correct in 1")', "wrong", true],
  ["instructions", 'print("I may say too low.")\ninput("Guess: ")\nprint("correct in 1")', "wrong", true],
  ["a number in a prompt", 'input("Guess 1: ")\nprint("correct in 2")', "pass", true],
  ["standard error", 'import sys\ninput("Guess: ")\nsys.exit("correct in 1")', "unsure", false],
])("a verdict that may rest on %s", async (_, source, summary, needsReview) => {
  const mark = assignment("", [
    { input: ["7"], expect: { contains: ["correct"], lacks: ["too low"], numbers: [1] } },
  ]);
  expect(await mark(source)).toMatchObject({ summary, needsReview });
});
