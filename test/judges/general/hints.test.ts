import { expect, test } from "vitest";
import { assignment } from "./marking.js";

const printing = (...lines: string[]) => lines.map((line) => `print(${JSON.stringify(line)})`).join("\n");
const receipt = assignment(printing("Receipt for you", "Total: 12.50 dollars.", "It is valid"), [[]]);

test.each([
  [["Receipt for you", "debug 3", "Total: 12.50 dollars.", "It is valid"], /an extra line, `debug 3`/],
  [["Receipt for you", "It is valid"], /did not print `Total.*print missing/],
  [["Receipt for you", "Total: 12.50 dollars", "It is valid"], /Only the `.` at the end is missing/],
  [["Receipt for you!", "Total: 12.50 dollars.", "It is valid"], /Take out the `!`/],
  [
    ["Receipt for you", "Total 12.50 dollars.", "It is valid"],
    /punctuation differs: `Total` should be `Total:`/,
  ],
  [["Reciept for you", "Total: 12.50 dollars.", "It is valid"], /spelling: `Reciept` should be `Receipt`/],
  [["Receipt for you", "Total: 1250 dollars.", "It is valid"], /by hand/],
  [["Receipt for you", "Total: -12.50 dollars.", "It is valid"], /by hand/],
  [["Receipt for you", "Total: 12.50 dollars.", "It is invalid"], /by hand/],
])("explains %j", async (lines, explanation) => {
  const [finding] = (await receipt(printing(...lines))).examples;
  expect(`${finding!.message} ${finding!.hint}`).toMatch(explanation);
});

const even = assignment("def is_even(n):\n    return n % 2 == 0", [{ call: "is_even", args: [2] }]);

test.each([
  ["def isEven(n):\n    return True", /rename it to `is_even`/],
  ["def parity(n):\n    return True", /asks for `is_even`.*It has `parity`/],
  ["def main():\n    def is_even(n):\n        return True", /left margin/],
])("a function that is not there is no crash: %j", async (source, explanation) => {
  const { summary, examples } = await even(source);
  expect(summary).toBe("no-function");
  expect(`${examples[0]!.message} ${examples[0]!.hint}`).toMatch(explanation);
});

test("a Java crash shows the dialogue, and the question that went by unanswered", async () => {
  const program = (first: string) => `public class Lab { public static void main(String[] a) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.println("Amount?"); double amount = ${first};
    System.out.println("Years?"); System.out.println(amount * Integer.parseInt(in.nextLine())); } }`;
  const mark = assignment(program("Double.parseDouble(in.nextLine())"), [["2.5", "3"]], {}, "Lab.java");
  const [crash] = (await mark(program("in.nextDouble()"))).cases[0]!.findings;
  expect(crash).toMatchObject({ code: "crash", hint: expect.stringContaining("nextDouble") });
  expect(crash!.evidence!.at(-1)).toMatchObject({
    lines: [{ text: "Amount?" }, { kind: "typed", text: "2.5" }, { text: "Years?" }],
  });
});
