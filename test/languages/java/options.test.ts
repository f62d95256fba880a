import { expect, test } from "vitest";
import type { Draw, RunOptions } from "../../../harness/core/program.js";
import { host, javaMain } from "../../helpers/programs.js";

const converse = (options: RunOptions) => ({ kind: "converse", options }) as const;

test("each run starts from a clean folder at the project's root, in one JVM", async () => {
  const body = `String[] names = new File(".").list((d, n) -> n.endsWith(".txt")); Arrays.sort(names);
System.out.println(Arrays.toString(names) + new Scanner(new File("data.txt")).next() + Arrays.toString(args));
System.err.print(java.lang.management.ManagementFactory.getRuntimeMXBean().getStartTime());
try (var out = new PrintWriter("data.txt")) { out.print("x".repeat(args.length * 70000)); }
new PrintWriter("lost.txt").print("never flushed"); System.exit(3);`;
  const files = {
    "lab/src/Main.java": javaMain(body)["Main.java"],
    "lab/data.txt": "own",
    "lab/answer.txt": "42",
  };
  const program = await host("java", files);
  const first = await program.request(
    converse({
      argv: ["a b"],
      files: { "data.txt": "case", "more.txt": "" },
      absent: ["answer.txt"],
      detailed: true,
    }),
  );
  const second = await program.converse();
  expect(first).toMatchObject({ output: "[data.txt, more.txt]case[a b]\n", exitStatus: 3 });
  expect(first.written).toEqual([
    { path: "data.txt", text: "x".repeat(65536), isClipped: true },
    { path: "lost.txt", text: "" },
  ]);
  expect(second).toMatchObject({ output: "[answer.txt, data.txt]own[]\n", errors: first.errors });
});

test("draws are scripted however the program makes them", async () => {
  const ways = [
    "new Random().nextInt(100) + 1",
    "new Random(7).nextInt(1, 101)",
    "(int) (Math.random() * 100) + 1",
    "java.util.concurrent.ThreadLocalRandom.current().nextInt(1, 101)",
    "(int) new Die().nextDouble(1, 101)",
    "new Random(7) {}.ints(1, 1, 101).sum()",
    "(int) (new Random().doubles(1).sum() * 100) + 1",
    "new java.security.SecureRandom().nextInt(100) + 1",
  ];
  const body = ways.map((way) => `System.out.println(${way});`).join("");
  const program = await host(
    "java",
    javaMain(body, "static class Die extends Random { Die() { super(1); } }"),
  );
  const draws: Draw[] = ways.map(() => ({ value: 37, from: 1, to: 100 }));
  const run = await program.request(converse({ draws }));
  expect([run.output, run.usedChance, run.unscriptedDraw]).toEqual([
    "37\n".repeat(ways.length),
    false,
    undefined,
  ]);
  const unfit = await program.request(
    converse({ draws: [{ value: 4, from: 1, to: 6 }, { fraction: 0.5 }, { item: "a" }] }),
  );
  expect(unfit).toMatchObject({ usedChance: true, unscriptedDraw: "a whole number from 0 to 99" });
  expect(unfit.output).toMatch(/^5\n51\n/);
});

test("supplied sources replace the student's classes, whatever their packages", async () => {
  const supplied = [
    {
      path: "Main.java",
      content:
        "import lab.Tank; public class Main { public static void main(String[] a) throws Exception { System.out.println(new Tank().show()); new Tank().fail(); } }",
    },
    {
      path: "Unit.java",
      content:
        'package units; class Unit { static String name() throws Exception { return new java.util.Scanner(new java.io.File("unit.txt")).next(); } }',
    },
    { path: "unit.txt", content: "litre" },
  ];
  const files = {
    "hw/Tank.java":
      'package hw;\nclass Unit { broken b; }\nclass Tank { String show() throws Exception { return Unit.name(); }\nvoid fail() { throw new Error("no"); } }',
    "hw/Main.java": "package hw; class Main { public static void main(String[] a) {} }",
    "unit.txt": "pint",
  };
  const program = await host("java", files, { order: { supplied } });
  expect(program.facts).toMatchObject({ problems: [], doubts: [], sourcePaths: ["hw/Tank.java"] });
  const { output, ending } = await program.converse();
  expect([output, ending.trace]).toEqual(["litre\n", [{ file: "hw/Tank.java", line: 4, function: "fail" }]]);
});
