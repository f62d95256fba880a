import { existsSync, readFileSync } from "node:fs";
import { afterAll, describe, expect, test, type TestContext, vi } from "vitest";
import { withClassWrittenOut } from "../../../harness/languages/java/compact-source.js";
import { javaProject } from "../../../harness/languages/java/project-reader.js";
import { assignmentFrom } from "../../config/loading.js";
import { needNewJdk } from "../../helpers/jdks.js";
import { need } from "../../helpers/machine.js";
import { bundledAssignment, mark, model, withCases } from "../../helpers/marking.js";
import { host } from "../../helpers/programs.js";

afterAll(() => void vi.unstubAllEnvs());
const useNewJdk = (context: TestContext) => vi.stubEnv("JAVA_HOME", needNewJdk(context).home);

const JARS = "/usr/share/java";

const JAR = `// Counts sweets.
List<Integer> bags = new ArrayList<>();

class Jar {
    int sweets;
    int add(int count) { return sweets += twice(count); }
}

private int twice(int count) { return count == 0 ? 0 : 2 + twice(count - 1); }

void main(String[] args) throws IOException {
    bags.add(Integer.parseInt(IO.readln("How many? ")));
    IO.println(args.length > 0 ? Files.readString(Path.of(args[0])) : twice(bags.getFirst()));
    IO.print(new Random().nextInt(6) + 1);
} // the end`;

const CLASSIC = `/** Counts sweets. */
public final class Main {
    static int twice(int count) { return count == 0 ? 0 : 2 + twice(count - 1); }
    public static void main(String[] args) throws Exception {
        System.out.print("How many? ");
        int count = new java.util.Scanner(System.in).nextInt();
        System.out.println(args.length > 0 ? new java.util.Scanner(new java.io.File(args[0])).next() : twice(count));
        System.out.print((int) (Math.random() * 6) + 1);
    }
}
/** Holds them. */
class Jar {
    int sweets;
    int add(int count) { return sweets += 2 * count; }
}`;

const DIE = "draws: [{ values: [4], from: 1, to: 6 }]";
const lab = await assignmentFrom({
  "lab/model/Main.java": JAR,
  "lab/assignment.yaml": "rules: { recursive: [twice], forbid: [Math.abs], style: true }",
  "lab/cases.yaml": `cases:
  - { name: dialogue, input: ["3"], ${DIE} }
  - { name: file, input: ["5"], argv: [note.txt], files: { note.txt: toffee }, ${DIE} }
  - { name: method, eval: twice(4) }
  - { name: object, eval: "Jar jar = new Jar();\\njar.add(2)" }`,
});

describe("with JDK 25", () => {
  test.for<[string, Record<string, string>]>([
    ["a compact source file that a browser renamed", { "Main (1).java": JAR }],
    ["a class with static methods", { "Main.java": CLASSIC }],
    ["a class with instance methods", { "Main.java": CLASSIC.replace(/(public )?static /g, "") }],
  ])("%s passes each kind of case, the rules and the style check", async ([, files], context) => {
    useNewJdk(context);
    expect(await mark(lab, files)).toMatchObject({ codes: [], needsReview: false });
  });

  test("faults are found in a compact source file, at the student's own lines", async (context) => {
    useNewJdk(context);
    const source = JAR.replace("count == 0 ? 0 : 2 + twice(count - 1)", "Math.abs(2 * count)").replace(
      "bags.getFirst()",
      "bags.get(1)",
    );
    const { findings } = await mark(lab, { "Main.java": source });
    const said = findings.map(({ code, message }) => `${code}: ${message}`).join("\n");
    expect(said).toMatch(/crash: .*line 13 of Main\.java/);
    expect(said).toMatch(/forbidden: Line 9 /);
    expect(said).toMatch(/no-recursion/);
  });

  test.for([
    ["twice(int count, int spare)", /`Main\.twice` cannot be used .* takes \(int, int\)/],
    ["doubled(int count)", /asks for `twice`, but the program has none\. It has `doubled`/],
  ] as const)("a case says what is wrong with %s", async ([heading, message], context) => {
    useNewJdk(context);
    const source = `int ${heading} { return 0; }\nvoid main() {}`;
    const { findings } = await mark(withCases(lab, "method"), { "Main.java": source });
    expect(findings.find(({ code }) => code === "no-function")?.message).toMatch(message);
  });

  test("a field that asks for input sends a case that calls a method to a person", async (context) => {
    useNewJdk(context);
    const source = `int size = Integer.parseInt(IO.readln());\n${JAR}`;
    expect((await mark(withCases(lab, "method"), { "Main.java": source })).notes).toContainEqual({
      text: expect.stringMatching(/asks for input before `main`/),
      needsReview: true,
    });
  });

  test("a method of a snippet's own class is not taken for the main class's", async (context) => {
    useNewJdk(context);
    const task = { kind: "evaluate", source: "new Main(1) { int size() { return 2; } }.size()" } as const;
    const files = { "Main.java": "class Main { Main(int size) {} int size() { return 1; } }" };
    const program = await host("java", files, { order: { upcoming: [task] } });
    expect((await program.request(task)).value).toEqual({ type: "integer", text: "2" });
  });

  test("IO.readln reads each run's own input in one JVM, and gives null at its end", async (context) => {
    useNewJdk(context);
    const source = `import static java.lang.IO.*;
void main() { Supplier<String> next = IO::readln; println(readln("? ") + next.get());
System.err.print(java.lang.management.ManagementFactory.getRuntimeMXBean().getStartTime()); }`;
    const program = await host("java", { "Main.java": source });
    const { output, errors: jvmStart } = await program.converse("é", "b");
    expect(output).toBe("? éb\n");
    expect(await program.converse("c")).toMatchObject({ output: "? cnull\n", errors: jvmStart });
  });

  test.for([
    ["int count = 1\nvoid main() {}", 1, /';' expected/],
    ["void main() {\n}\n}", 3, /expected/],
    ["\nvoid mane() {}", 2, /outside any class/],
  ] as const)("%j has one error, in its own terms", async ([source, line, message], context) => {
    useNewJdk(context);
    const { facts } = await host("java", { "Main.java": source });
    expect(facts.problems).toMatchObject([
      { file: "Main.java", line, message: expect.stringMatching(message) },
    ]);
  });

  test("a compact source file may declare a class of its own name", async (context) => {
    useNewJdk(context);
    const program = await host("java", {
      "Main.java": "record Main(int size) {}\nvoid main() { IO.print(new Main(2)); }",
    });
    expect(program.facts.foundAs).toBeUndefined();
    expect((await program.converse()).output).toBe("Main[size=2]");
  });

  test("JUnit reaches its methods, and a person decides on what it cannot reach", async (context) => {
    useNewJdk(context);
    need(context, "Debian's junit4", existsSync(`${JARS}/junit4.jar`));
    const suite = await assignmentFrom({
      "lab/model/Main.java": "class Main { int one() { return 1; } static int two() { return 2; } }",
      "lab/lib/junit.jar": readFileSync(`${JARS}/junit4.jar`),
      "lab/lib/hamcrest.jar": readFileSync(`${JARS}/hamcrest.jar`),
      "lab/tests/MainTest.java": `import org.junit.*;
public class MainTest {
    @Test public void one() { Assert.assertEquals(1, new Main().one()); }
    @Test public void two() { Assert.assertEquals(2, Main.two()); }
}`,
      "lab/cases.yaml": "cases:\n  - { name: suite, tests: MainTest.java }",
    });
    const { cases, notes } = await mark(suite, {
      "Main.java": "int one() { return 1; }\nint two() { return 2; }\nvoid main() {}",
    });
    expect(cases.map(({ passed }) => passed)).toEqual([true, false]);
    expect(notes).toEqual([{ text: expect.stringMatching(/cannot reach `Main\.two`/), needsReview: true }]);
  });

  test("a word search in one compact source file is judged as one in two files is", async (context) => {
    useNewJdk(context);
    const wordsearch = await bundledAssignment("wordsearch");
    const assignment = { ...wordsearch, cases: wordsearch.cases.slice(0, 1) };
    const { "WordSearch.java": board = "", "WordSearchTest.java": dialogue = "" } = model("wordsearch");
    const main = dialogue
      .slice(dialogue.indexOf("    /** Plays"), dialogue.lastIndexOf("}"))
      .replace("public static void main(String[] args)", "void main()")
      .replace(/.*new Scanner.*\n/, "")
      .replaceAll("keys.nextLine", "IO.readln")
      .replaceAll("System.out", "IO");
    const source = `${main}\n${board.replace("import java.util.Random;", "")}`;
    const marked = (text: string) => mark(assignment, { "WordSearchTest.java": text, "report.txt": "" });
    expect(await marked(source)).toMatchObject({ codes: [], needsReview: false });
    const { findings } = await marked(
      source.replace("java.util.Arrays.fill", "if (word == null) word = IO.readln(); $&"),
    );
    expect(findings.map(({ message }) => message)).toEqual(["`WordSearch` reads input."]);
  });

  test("what only the constructor of an instance main's class calls still counts as run", async (context) => {
    useNewJdk(context);
    const { facts } = await host("java", { "Main.java": "class Main { Main() {} void main() {} }" });
    const [, constructor, main] = facts.outline ?? [];
    expect(constructor?.name).toBe("<init>");
    expect(main?.calls).toContain(1);
  });
});

test.each([
  ["a class", "class Main { void main() {} }"],
  ["a comment and a string", '// void main()\n@Note("} void main() {") class Main {}'],
  ["a class that closes too early", "class Main { void a() {} }\nstatic void main(String[] args) {} }"],
])("`main` in %s makes no compact source file", (_, text) => {
  const file = { path: "Main.java", text };
  expect(withClassWrittenOut(file, "Main", true)).toEqual(file);
});

test("`grade init --from` finds the program, the input and the calls of a compact source file", async () => {
  expect(await javaProject.read({ path: "Main.java", text: JAR.replace("private ", "") })).toMatchObject({
    isProgram: true,
    readsInput: true,
    calls: ["twice(count)"],
  });
});
