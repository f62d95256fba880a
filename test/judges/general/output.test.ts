import { describe, expect, it } from "vitest";
import { assignment } from "./marking.js";

const prints = (text: string) => `print(${JSON.stringify(text)}, end="")`;

describe("comparing output", () => {
  it.each<[object, string, string, string]>([
    [{}, "42\n", "42", "pass"],
    [{}, "42\n", "1420\n", "wrong"],
    [{}, "42\n", "42\n42\n", "wrong"],
    [{}, "42\n", "", "wrong"],
    [{}, "", "", "pass"],
    [{}, "", "debug\n", "wrong"],
    [{}, "a\nb\n", "\na  \r\n\nb\n", "pass"],
    [{}, " *\n***\n", "*\n***\n", "wrong"],
    [{}, "Yes\n", "yes\n", "wrong"],
    [{}, "3.0\n", "3\n", "wrong"],
    [{ spacing: "exact" }, "a\nb\n", "a\n\nb\n", "wrong"],
    [{ spacing: "exact" }, "a\n", "a \n", "wrong"],
    [{ spacing: "collapse" }, "a b\n", "  a \t b\n", "pass"],
    [{ spacing: "collapse" }, "a b\n", "ab\n", "wrong"],
    [{ spacing: "ignore" }, "x = 1 23\n", "x=1  23\n", "pass"],
    [{ spacing: "ignore" }, "1 23\n", "12 3\n", "wrong"],
    [{ ignoreCase: true }, "Yes\n", "YES\n", "pass"],
    [{ tolerance: 0 }, "3.0 kg\n", "3 kg\n", "pass"],
    [{ tolerance: 0.01 }, "x 0.3.\n", "x 0.31.\n", "pass"],
    [{ tolerance: 0.01 }, "x 0.3\n", "x 0.32\n", "wrong"],
    [{ tolerance: 0.01 }, "x 0.3\n", "y 0.3\n", "wrong"],
    [{ tolerance: 0.01 }, "5\n", "-5\n", "wrong"],
    [{ tolerance: 0.01 }, "0.00\n", "-1e-9\n", "pass"],
    [{ tolerance: 0.5 }, "42\n", "1420\n", "wrong"],
    [{ tolerance: 0.5 }, "90071992547409921\n", "90071992547409922\n", "wrong"],
  ])("with %j, %j against %j is %s", async (options, expected, actual, summary) => {
    expect((await assignment(`${prints(expected)}\n`, [[]], options)(prints(actual))).summary).toBe(summary);
  });

  it("finds and shows one wrong line deep in long output", async () => {
    const mark = assignment("for i in range(30000): print(i)", [[]]);
    const { examples } = await mark("for i in range(30000): print(i + (i == 25000))");
    expect(examples[0]!.message).toBe("Your program printed `25001`, but `25000` was expected.");
    expect(JSON.stringify(examples)).toContain('{"kind":"expected","text":"25000"}');
    expect(JSON.stringify(examples).length).toBeLessThan(5000);
  });

  it("reports crashes, hangs and floods as such, briefly", async () => {
    const mark = assignment("print(1)", [[]]);
    expect((await mark("print(1)\n1 / 0")).summary).toBe("crash");
    expect((await mark("while True: pass")).summary).toBe("timeout");
    const flood = await mark("while True: print('x' * 1000)");
    expect(flood.summary).toBe("output-limit");
    expect(JSON.stringify(flood).length).toBeLessThan(10_000);
  });
});

describe("calling functions", () => {
  const call = (...args: unknown[]) => [{ call: "f", args }];
  const returns = (value: string) => `def f():\n    return ${value}\n`;

  it.each([
    ["[1, {'a': 2, 'b': None}]", "(1.0, {'b': None, 'a': 2})", "pass"],
    ["0.3", "0.1 + 0.2", "pass"],
    ["0.3", "0.3001", "wrong-result"],
    ["10 ** 12", "10 ** 12 + 1", "wrong-result"],
    ["10 ** 30", "10 ** 30 + 1", "wrong-result"],
    ["42", "'42'", "wrong-result"],
    ["True", "1", "unsure"],
    ["None", "0", "wrong-result"],
    ["[]", "{}", "wrong-result"],
    ["[1]", "[1, 1]", "wrong-result"],
    ["{'a': None}", "{'b': None}", "wrong-result"],
  ])("%s against %s is %s", async (expected, actual, summary) => {
    expect((await assignment(returns(expected), call())(returns(actual))).summary).toBe(summary);
  });

  it("compares what is printed too, but not the file's own tests", async () => {
    const mark = assignment(returns("1"), call());
    expect((await mark(`${returns("1")}print(f())\n`)).summary).toBe("pass");
    expect((await mark("def f():\n    print('here')\n    return 1\n")).summary).toBe("wrong");
    expect((await mark("def f():\n    print(1)\n")).examples[0]!.hint).toContain("Use `return`");
    expect((await mark("def g():\n    return 1\n")).examples[0]!.message).toMatch(/\bf\b/);
  });

  it("checks an argument that the model changes in place, and no other", async () => {
    const sorting = assignment("def f(xs):\n    xs.sort()\n", call([2, 1]));
    expect((await sorting("def f(xs):\n    xs[:] = sorted(xs)\n")).summary).toBe("pass");
    expect((await sorting("def f(xs):\n    xs = sorted(xs)\n")).examples[0]!.message).toBe(
      "After `f([2, 1])`, argument 1 was `[2, 1]`, but it should have become `[1, 2]`.",
    );
    const last = assignment("def f(xs):\n    return xs[-1]\n", call([2, 1]));
    expect((await last("def f(xs):\n    return xs.pop()\n")).summary).toBe("pass");
  });

  it("leads with the shortest list that shows the fault", async () => {
    const mark = assignment("def f(xs):\n    return sum(xs)\n", call([4, 8, 15, -16, 23, 42]));
    const [example] = (await mark("def f(xs):\n    return sum(map(abs, xs))\n")).examples;
    expect(example).toMatchObject({
      message: "`f([-16])` returned `16`, but `-16` was expected.",
      reproduce: { line: "print(repr(f([-16])))" },
    });
  });
});
