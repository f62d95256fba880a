import { describe, expect, it } from "vitest";
import { forStudent } from "../../../harness/report/student-view.js";
import { resultOf } from "../../report/fixtures.js";
import { assignment } from "./marking.js";

describe("a loop of questions and answers", () => {
  const doubler = (ask = 'input("Number: ")', tell = "print(int(line) * 2)", after = "") =>
    `while True:\n    line = ${ask}\n    if line == "q": break\n    ${tell}\n${after}`;
  const cases = [["21", "q"], ["1", "-2", "3", "q"], ["q"]];
  const mark = assignment(doubler(), cases);

  it.each([
    ["the same program", doubler(), "pass pass pass"],
    ["the prompt on a line of its own", doubler('print("Number:") or input()'), "pass pass pass"],
    ["a reworded prompt", doubler('input("Hi! Type a value, please > ")'), "pass pass pass +format"],
    [
      "a reworded prompt on its own line",
      doubler('print("Next value") or input()'),
      "pass pass pass +format",
    ],
    ["a prompt of two lines", doubler('input("What now?\\n> ")'), "pass pass pass +format"],
    ["a numbered prompt", doubler('input("1. Number: ")'), "pass pass pass +format"],
    ["no prompt", doubler("input()"), "pass pass pass +format"],
    ["a greeting", `print("Welcome!")\n${doubler()}`, "pass pass pass +format"],
    [
      "a closing pause",
      doubler(undefined, undefined, 'input("Press Enter to exit")'),
      "pass pass pass +format",
    ],
    [
      "no line end after the answer",
      doubler(undefined, 'print(int(line) * 2, end=" ")'),
      "pass pass pass +format",
    ],
    ["the answer only in a prompt", doubler('input("42 or more? ")', "pass"), "wrong wrong pass +format"],
    [
      "a wrong answer on the prompt's line",
      doubler(undefined, 'print(int(line) * 20, end="")'),
      "wrong wrong pass",
    ],
    [
      "an extra answer on the prompt's line",
      doubler(undefined, 'print(int(line) * 2); print(7, end=" ")'),
      "wrong wrong pass",
    ],
    [
      "an extra answer for a prompt",
      doubler("input()", "print(int(line) * 2); print(7)"),
      "wrong wrong pass +format",
    ],
    ["an extra line", doubler(undefined, 'print(int(line) * 2); print("Done")'), "wrong wrong pass"],
    ["nothing at all", "pass", "wrong wrong wrong"],
  ])("judges %s", async (_, source, summary) => {
    expect((await mark(source)).summary).toBe(summary);
  });

  it("asks a person to look if only the text round right numbers is wrong", async () => {
    expect((await mark(doubler(undefined, 'print("Twice:", int(line) * 2)'))).notes).toMatchObject([
      { needsReview: true },
    ]);
    expect((await mark(doubler(undefined, 'print("Twice:", int(line) * 3)'))).notes).toEqual([]);
  });

  it("can demand the prompts, or ignore them", async () => {
    const reworded = doubler('input("Value? ")');
    expect((await assignment(doubler(), cases, { prompts: "exact" })(reworded)).summary).toBe(
      "wrong wrong wrong",
    );
    expect((await assignment(doubler(), cases, { prompts: "ignore" })(reworded)).summary).toBe(
      "pass pass pass",
    );
  });

  it("shows one slip in its own turn, with the typed lines in place", async () => {
    const { cases: verdicts, examples } = await mark(
      doubler(undefined, "int(line) > 0 and print(int(line) * 2)"),
    );
    const [evidence] = verdicts[1]!.findings[0]!.evidence!;
    const lines =
      evidence?.kind === "diff" ? evidence.lines.map(({ kind, text }) => `${kind} ${text.trim()}`) : [];
    expect(lines.join(", ").replaceAll("same Number:", "?")).toBe(
      "?, typed 1, same 2, ?, typed -2, expected -4, ?, typed 3, same 6, ?, typed q",
    );
    expect(examples).toMatchObject([
      { input: "-2 ⏎ q", message: "After `-2` was typed, your program did not print `-4`." },
    ]);
  });

  it("explains a program that asks for more lines, or fewer", async () => {
    const more = await mark(doubler(undefined, undefined, 'input("Sure? ")'));
    expect(more.examples.map(({ message }) => message)).toEqual([
      "After `q` was typed, your program waited for another line (after `Sure?`). It should have ended, having read 1 line.",
    ]);
    const fewer = await mark(doubler(undefined, "print(int(line) * 2); break"));
    expect(fewer.examples[0]!.message).toContain(
      "ended, having read 1 line. It should have waited for another",
    );
  });

  it("does not let a program spin at the end of input", async () => {
    const stubborn = 'while True:\n    try: print(int(input("Number: ")) * 2)\n    except Exception: pass';
    expect((await mark(stubborn)).examples).toMatchObject([{ topic: "more-input" }]);
  });

  it("names the case that shows the wording, so that a hidden one is withheld", async () => {
    const secret = assignment(doubler(), [{ input: ["31337", "q"], hidden: true }]);
    const { findings } = await secret(doubler('input("Value? ")'));
    expect(findings).toMatchObject([{ code: "format", case: "1" }]);
    const mark = {
      ...resultOf("s"),
      findings,
      cases: [{ ...resultOf("s").cases[0]!, name: "1", hidden: true }],
    };
    expect(JSON.stringify(forStudent(mark))).not.toMatch(/31337|62674/);
  });
});

describe("answers inside prompts", () => {
  const game = (low: string, high: string) =>
    `n = int(input("Guess: "))\nwhile n != 5:\n    n = int(${low} if n < 5 else ${high})\nprint("Right")`;
  const [low, high] = ['input("Too low. Guess: ")', 'input("Too high. Guess: ")'];
  const guessing = assignment(game(low, high), [["1", "5"], ["9", "5"], ["5"]]);

  it.each([
    [
      "reworded round the answer",
      game('input("Too low! Again? ")', 'input("Too high! Again? ")'),
      "pass pass pass +format",
    ],
    ["on a line of their own", game('print("Too low.") or input("Guess: ")', high), "pass pass pass"],
    ["swapped", game(high, low), "wrong wrong pass"],
    ["left out", game('input("Guess: ")', 'input("Guess: ")'), "wrong wrong pass"],
    ["in other words", game('input("Go up: ")', 'input("Go down: ")'), "unsure unsure pass"],
  ])("judges remarks that are %s", async (_, source, summary) => {
    expect((await guessing(source)).summary).toBe(summary);
  });

  it("knows a remark from a single case", async () => {
    expect((await assignment(game(low, high), [["1", "9", "5"]])(game(high, low))).summary).toBe("wrong");
  });

  const adder = (prompt: string, step = "+=") =>
    `t = 0\nfor i in range(3):\n    t ${step} int(input(f"${prompt}"))`;
  const adding = assignment(adder("Total {t}, number {i + 1}: "), [
    ["1", "2", "0"],
    ["4", "4", "0"],
  ]);

  it("checks a running total, but not a count of turns", async () => {
    expect((await adding(adder("So far {t}. Next? "))).summary).toBe("pass pass +format");
    expect((await adding(adder("Total {t}, number {i + 1}: ", "="))).summary).toBe("wrong wrong");
    expect((await adding(adder("Total {t}, number {i}: "))).summary).toBe("pass pass +format");
  });

  it("does not take an echoed question for a prompt", async () => {
    const shout = (change: string) => `print("Lines:")\nfor i in range(2): print(input()${change})`;
    expect((await assignment(shout(".upper()"), [["why?", "1"]])(shout(""))).summary).toBe("wrong");
  });

  it("checks what is printed before the first question", async () => {
    const opening = (text: string) => `print("${text}")\nprint(input("Name: "))`;
    const mark = assignment(opening("Today you have 42 points"), [["a"]]);
    expect((await mark(opening("today, you have 42 points!"))).summary).toBe("pass +format");
    expect((await mark(opening("Today you have 1420 points"))).summary).toBe("wrong");
    expect((await mark(opening("Hello"))).summary).toBe("unsure");
  });
});

describe("a menu", () => {
  const bank = (menu: string, [add, take]: string[], sign = "-") => `
total = 0
while True:
    print("${menu}")
    choice = input("Choice: ")
    if choice == "q": break
    total += int(input("${add}")) if choice == "1" else ${sign}int(input("${take}"))
    print("Balance", total)`;
  const [menu, questions] = ["1. Deposit\\n2. Withdraw", ["Deposit: ", "Withdraw: "]];
  const mark = assignment(bank(menu, questions), [
    ["1", "5", "q"],
    ["2", "3", "q"],
  ]);

  it.each([
    [
      "reworded",
      bank("MENU\\n[1] pay in\\n[2] take out\\n[q] quit", ["How much? ", "How much? "]),
      "pass pass +format",
    ],
    ["reworded, with a wrong sum", bank("1 in, 2 out", questions, "+"), "pass wrong +format"],
    ["with its questions swapped", bank(menu, questions.toReversed()), "wrong wrong"],
  ])("is judged when %s", async (_, source, summary) => {
    expect((await mark(source)).summary).toBe(summary);
  });
});

describe("ways of reading", () => {
  const cases = [
    ["2", "a", "b"],
    ["3", "x", "y", "z"],
  ];
  const byLine = "for _ in range(int(input())): print(input().upper())";
  const atOnce = "import sys\nfor word in sys.stdin.read().split()[1:]: print(word.upper())";
  const toEnd = "import sys\ninput()\nfor line in sys.stdin: print(line.strip().upper())";

  it.each([byLine, atOnce, toEnd])("are all alike to the model %j", async (model) => {
    const mark = assignment(model, cases);
    for (const source of [byLine, atOnce, toEnd]) {
      expect((await mark(source)).summary, source).toBe("pass pass");
      expect((await mark(source.replace("upper", "lower"))).summary, source).toBe("wrong wrong");
    }
  });

  it("do not excuse an answer given to the wrong line", async () => {
    const alarm = (word: string) => `for _ in range(3):\n    if input() == "${word}": print("Alarm")`;
    expect((await assignment(alarm("b"), [["a", "b", "c"]])(alarm("a"))).summary).toBe("wrong");
  });

  it("keep a count of lines true while shrinking", async () => {
    const { examples } = await assignment(
      byLine,
      cases,
    )(byLine.replace("upper()", 'upper().replace("Y", "")'));
    expect(examples[0]!.input).toBe("1 ⏎ y");
  });
});

it("takes a later question above a bare marker for a prompt", async () => {
  const greet = (ask: string) => `name = input("Name: ")\nprint(name, ${ask})`;
  const mark = assignment(greet('input("Town: ")'), [["Ada", "Rye"]]);
  expect((await mark(greet('input("Your town\\n> ")'))).summary).toBe("pass +format");
});

it("talks to Java programs alike", async () => {
  const program = (ask: string, factor: number) => `public class Lab { public static void main(String[] a) {
    var in = new java.util.Scanner(System.in);
    for (int i = 0; i < 2; i++) { System.out.${ask}; System.out.println(in.nextInt() * ${factor}); } } }`;
  const mark = assignment(
    program('println("Enter a number")', 2),
    [
      ["1", "2"],
      ["0", "0"],
    ],
    {},
    "Lab.java",
  );
  expect((await mark(program('print("n = ")', 2))).summary).toBe("pass pass +format");
  expect((await mark(program('println("Enter a number")', 3))).summary).toBe("wrong pass");
});

it("charges a greeting as format, also in a case that reads nothing", async () => {
  const game = 'import sys\nprint("Rolled", sys.argv[1])\nif sys.argv[1] != "1": print(input("Again? "))\n';
  const mark = assignment(game, [
    { argv: ["1"], input: [] },
    { argv: ["4"], input: ["n"] },
  ]);
  expect((await mark(`print("Let us play")\n${game}`)).summary).toBe("pass pass +format");
  expect((await mark(`${game}print("Rolled 1")`)).summary).toBe("wrong wrong");
  expect((await mark(game.replace("\nprint", '\nif sys.argv[1] == "1": print("Oh")\nprint'))).summary).toBe(
    "wrong pass",
  );
});

it("asks a person if only a fixed extra line fails every dialogue", async () => {
  const shout = "print(input().upper())\n";
  const mark = assignment(shout, [["ab"], ["cd"]]);
  expect(await mark(`${shout}print("Goodbye!")`)).toMatchObject({
    summary: "wrong wrong",
    needsReview: true,
  });
  expect(await mark('print(input())\nprint("Goodbye!")')).toMatchObject({
    summary: "wrong wrong",
    needsReview: false,
  });
});
