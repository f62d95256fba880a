import { describe, expect, test } from "vitest";
import { courseOf, marked, repaired } from "../helpers/repairs.js";

const PYTHON = `def tally(marks):
    passed = 0
    for mark in marks:
        if mark >= 50 and mark <= 100:
            passed += 1
    print("That's", passed)
    return max(passed, 0)
`;
const JAVA = `import java.util.ArrayList;
public class Tally {
    static int of(int... marks) {
        ArrayList<Integer> passed = new ArrayList<>();
        for (int i = 0; i < marks.length; i++) {
            if (marks[i] >= 50) {
                passed.add(marks[i]);
            } else if (marks[i] < 0) {
                passed.removeIf(mark -> mark < 0);
            }
        }
        System.out.println("Done");
        return passed.size();
    }
}
`;

/** Each is the right program with these changes, and the repair must undo exactly them. */
const SLIPS: Record<"python" | "java", Record<string, [string | RegExp, string][]>> = {
  python: {
    colon: [["marks):", "marks)"]],
    bracket: [["passed, 0)", "passed, 0"]],
    "wrong-bracket": [["passed, 0)", "passed, 0]"]],
    quote: [[`'s",`, `'s,`]],
    "pasted-quotes": [[`"That's"`, "“That's”"]],
    "pasted-spaces": [[/    /g, "\u00a0\u00a0\u00a0\u00a0"]],
    "python-2": [[`print("That's", passed)`, `print "That's", passed`]],
    shell: [
      [/^def/, "Python 3.9.1 (default)\n>>> def"],
      [/^ /gm, "...  "],
    ],
    fence: [
      [/^/, "```python\n"],
      [/$/, "```\n"],
    ],
    indentation: [["    print", "     print"]],
    "no-indentation": [["            passed", "        passed"]],
    tab: [["    return", "\treturn"]],
    keyword: [["return", "retrun"]],
    "three-slips": [
      ["marks:", "marks"],
      [" and ", " && "],
      [" += 1", "++"],
    ],
  },
  java: {
    semicolon: [['"Done");', '"Done")']],
    import: [["import java.util.ArrayList;\n", ""]],
    name: [["passed.size", "pased.size"]],
    brace: [["            }\n", ""]],
    "pasted-quotes": [['"Done"', "“Done”"]],
    "empty-if": [
      ["50) {", "50); {"],
      ["return", "retrun"],
    ],
    "else-with-condition": [["else if", "else"]],
    habits: [
      ["Tally {", "Tally() {"],
      ["i++)", "i++;)"],
      ["->", "=>"],
    ],
    "three-slips": [
      ["50)", "50"],
      ["marks.length", "marks.length()"],
      ["System", "system"],
    ],
  },
};

const LABS = {
  python: {
    file: "tally.py",
    right: PYTHON,
    cases: ["[50, 49, 101]", "[70, 100]", "[]"].map((marks) => `call: tally, args: [${marks}]`),
  },
  java: {
    file: "Tally.java",
    right: JAVA,
    cases: ["50, 49", "70, 100, 3", ""].map((marks) => `eval: "Tally.of(${marks})"`),
  },
};

describe.each(["python", "java"] as const)("%s", async (language) => {
  const { file, right, cases } = LABS[language];
  const slipped = Object.entries(SLIPS[language]).map(([name, slips]): [string, string] => [
    name,
    slips.reduce((text, [from, to]) => text.replace(from, to), right),
  ]);
  const others = {
    right,
    "four-slips":
      language === "python"
        ? right.replace(/:$/gm, "").replace("+= 1", "++")
        : right.replace(/(?<!util\.ArrayList);$/gm, ""),
    prose: "Dear marker (I ran out of time = sorry;\n] here { is what I had",
  };
  const results = await marked(courseOf(file, right, cases, { ...Object.fromEntries(slipped), ...others }));

  test.each(slipped)("mends %s, and changes no mark", (name, text) => {
    expect(repaired(text, results[name]!)).toBe(right);
    expect(results[name]).toMatchObject({
      score: 0,
      needsReview: true,
      repair: { kind: "build", score: 10 },
    });
  });

  test.each(Object.keys(others))("proposes nothing for %s", (name) => {
    expect(results[name]).not.toHaveProperty("repair");
  });
});

test("mends a module that the main file imports", async () => {
  const right = "def twice(n):\n    return 2 * n\n";
  const helper = { "class/split/helper.py": right.replace(":", "") };
  const cwd = courseOf(
    "lab.py",
    right,
    ["call: twice, args: [4]"],
    { split: "from helper import twice\n" },
    helper,
  );
  expect((await marked(cwd)).split!.repair).toMatchObject({
    kind: "build",
    edits: [{ file: "helper.py", line: 1, after: ["def twice(n):"] }],
  });
});

test("a name that is as near to two others is a guess", async () => {
  const right =
    "public class Sums {\n    static int of(int row1, int row2) {\n        return row1 - row2;\n    }\n}\n";
  const cwd = courseOf("Sums.java", right, ['eval: "Sums.of(5, 3)"'], {
    tie: right.replace("- row2", "- row"),
  });
  expect((await marked(cwd)).tie!.repair).toMatchObject({ isGuess: true, score: 10 });
});
