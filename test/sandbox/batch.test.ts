// A batch must give what its runs give alone, or else nothing.
import { describe, expect, test } from "vitest";
import type { TypeAhead } from "../../harness/core/type-ahead.js";
import type { RunRequest } from "../../harness/sandbox/toolchain.js";
import { host, javaMain } from "../helpers/programs.js";

const CONVERSE: RunRequest = { kind: "converse" };
const typing = (end: TypeAhead["end"], ...lines: string[]) => ({ task: CONVERSE, typeAhead: { lines, end } });

/** Each echoes lines until the end of input, and does `odd` for the line `odd`. */
const ECHO = {
  python: (odd = "pass") => ({
    "main.py": `import os, sys
for line in sys.stdin:
    if line == "odd\\n":
        ${odd}
    print("got", line, end="")
    print("aside", file=sys.stderr)
print("bye")`,
  }),
  java: (odd = "") =>
    javaMain(`BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
      System.out.println(in.ready());
      for (String line; (line = in.readLine()) != null; ) {
        if (line.equals("odd")) { ${odd} }
        System.out.println("got " + line);
        System.err.println("aside");
      }
      System.out.println("bye");`),
};

describe.each(["python", "java"] as const)("in %s", (language) => {
  test("each run has its own turns, errors and ending", async () => {
    const program = await host(language, ECHO[language](language === "java" ? "System.exit(3);" : "1 / 0"));
    const whole: RunRequest = { kind: "converse", options: { stdin: "x\ny" } };
    const outcomes = await program.batch(
      typing("end-of-input", "a", "", "é"),
      typing("stop", "b"),
      typing("stop"),
      typing("end-of-input", "odd", "unread"),
      { ...typing("end-of-input"), task: whole },
    );
    expect(outcomes?.map(({ run }) => run)).toEqual([
      await program.converse("a", "", "é"),
      await program.converse("b", undefined),
      await program.converse(undefined),
      await program.converse("odd", "unread"),
      await program.request(whole),
    ]);
    expect(outcomes?.map(({ reads }) => reads?.length)).toEqual([4, 2, 1, 1, 0]);
    expect(outcomes?.[1]?.reads?.[1]).toMatchObject({ printed: "got b\n" });
  });
});

test.each([
  ["python", "hangs", "while True: pass"],
  ["python", "floods the screen", "while True: print('x' * 999)"],
  ["python", "is killed", "os.kill(os.getpid(), 9)"],
  ["python", "prints past the host to standard error", "os.write(2, b'raw')"],
  ["python", "reads in a fork of its own", "os.wait() if os.fork() else (sys.stdin.readline(), os._exit(0))"],
  ["java", "hangs", "while (line != null) { }"],
  [
    "java",
    "ends after its limit",
    "for (long end = System.nanoTime() + 1_200_000_000L; System.nanoTime() < end; ) { }",
  ],
  ["java", "leaves a timer", "new Timer();"],
  ["java", "prints past the host", "new FileOutputStream(FileDescriptor.out).write('x');"],
  ["java", "reads past the host", "new FileInputStream(FileDescriptor.in).read();"],
  [
    "java",
    "leaves a thread",
    "Thread t = new Thread(() -> { while (true) Thread.yield(); }); t.setDaemon(true); t.start();",
  ],
] as const)("a %s run that %s spoils its batch, and nothing after it", async (language, _, odd) => {
  const program = await host(language, ECHO[language](odd), { limits: { cpuSeconds: 1 } });
  const usual = typing("end-of-input", "a");
  expect(await program.batch(usual, typing("end-of-input", "odd", "b"), usual)).toBeUndefined();
  const [after] = (await program.batch(usual))!;
  expect(after!.run.output).toMatch(/got a\nbye\n$/);
});

test("calls that share the Python host keep their own output", async () => {
  const program = await host("python", { "main.py": "def f(n):\n    print(str(n) * 30_000)\n    return n" });
  const calls = [1, 2, 3, 4, 5].map((n): RunRequest => ({ kind: "call", name: "f", args: [n] }));
  const outcomes = await program.batch(...calls.map((task) => ({ ...typing("end-of-input"), task })));
  expect(outcomes?.map(({ run }) => [run.returned, run.output])).toEqual(
    [1, 2, 3, 4, 5].map((n) => [n, `${String(n).repeat(30_000)}\n`]),
  );
});

test.each([
  [
    "renames its thread",
    'System.out.print(Thread.currentThread().getName()); Thread.currentThread().setName("x");',
  ],
  ["prints a stack trace", "new Exception().printStackTrace(System.out);"],
  ["recurses deeply", "System.out.print(depth(100_000));"],
])("a Java program that %s does the same in every run of a long batch", async (_, body) => {
  const program = await host(
    "java",
    javaMain(body, "static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }"),
  );
  const alone = await program.converse();
  const outcomes = await program.batch(...Array.from({ length: 20 }, () => typing("end-of-input")));
  expect(outcomes?.map(({ run }) => run)).toEqual(Array.from({ length: 20 }, () => alone));
});

test("a batch that is too large to hold is refused", async () => {
  const program = await host("python", ECHO.python());
  expect(await program.batch(typing("stop", "x".repeat(2 << 20)))).toBeUndefined();
});
