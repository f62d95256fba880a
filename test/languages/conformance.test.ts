import { describe, expect, test } from "vitest";
import { host, javaMain } from "../helpers/programs.js";

type Pair = { python: string; java: string; members?: string };

const MODES = [
  { sandbox: "auto", fresh: false },
  { sandbox: "auto", fresh: true },
  { sandbox: "off", fresh: false },
] as const;

describe.each(["python", "java"] as const)("%s", (language) => {
  describe.each(MODES)("sandbox $sandbox, fresh $fresh", (mode) => {
    const load = (pair: Pair, limits = {}) =>
      host(
        language,
        language === "java"
          ? javaMain(pair.java, pair.members)
          : { "main.py": `import os, sys, time, threading\n${pair.python}` },
        { ...mode, limits },
      );

    test("reports each wait for input, with what came before it", async () => {
      const program = await load({
        python: `a = input("A? "); print("é" + a); print(sys.stdin.readline().strip(), end="")`,
        java: `System.out.print("A? "); System.out.println("é" + new Scanner(System.in).nextLine()); System.out.print(new Scanner(System.in).next());`,
      });
      const run = await program.converse("one", "two");
      expect(run.turns).toEqual([
        { printed: "A? ", typed: "one" },
        { printed: "éone\n", typed: "two" },
        { printed: "two" },
      ]);
      expect(run.ending).toEqual({ kind: "finished" });
      expect((await program.converse(undefined)).ending.kind).toBe("stopped");
      expect((await program.converse()).ending.kind).toBe("crash");
    });

    test("passes no state on: statics, files, settings, closed streams, threads", async () => {
      const program = await load({
        python: [
          `print(hasattr(os, "seen"), os.path.exists("left"), os.environ.get("LEFT"), threading.active_count(), input())`,
          `os.seen = os.environ["LEFT"] = "1"; open("left", "w").close()`,
          `threading.Thread(target=threading.Event().wait, daemon=True).start(); sys.stdout.close(); sys.stdin.close()`,
        ].join("\n"),
        java: `Scanner in = new Scanner(System.in);
          System.out.println(count++ + " " + new File("left").createNewFile() + " " + System.getProperty("left") + " " + in.next());
          System.setProperty("left", "1"); in.close(); System.out.close();
          Thread t = new Thread(() -> { while (true) System.out.print(""); }); t.setDaemon(true); t.start();`,
        members: "static int count;",
      });
      const first = await program.converse("x");
      expect(first).toMatchObject({ output: expect.stringContaining("x"), ending: { kind: "finished" } });
      expect(await program.converse("x")).toEqual(first);
    });

    test("waits for threads that a real run would wait for", async () => {
      const program = await load({
        python: `threading.Thread(target=lambda: (time.sleep(0.05), print("late"))).start()`,
        java: `new Thread(() -> { try { Thread.sleep(50); } catch (Exception e) {} System.out.println("late"); }).start();`,
      });
      expect((await program.converse()).output).toBe("late\n");
    });

    test("takes exit 0 for a finish, and any other status for a crash", async () => {
      const program = await load({
        python: `print("bye"); sys.exit(int(input()))`,
        java: `System.out.println("bye"); try { System.exit(new Scanner(System.in).nextInt()); } finally { System.out.println("never"); }`,
      });
      expect(await program.converse("0")).toMatchObject({ output: "bye\n", ending: { kind: "finished" } });
      expect((await program.converse("3")).ending).toMatchObject({ kind: "crash", detail: "exit status 3" });
    });

    test("points at the student's line for a crash and for a hang, and then goes on", async () => {
      const program = await load(
        {
          python: `n = int(input()); print([7][max(n, 0)])\nwhile n < 0: n = -1`,
          java: `int n = new Scanner(System.in).nextInt(); System.out.println(new int[] {7}[Math.max(n, 0)]);\nwhile (n < 0) n = -1;`,
        },
        { cpuSeconds: 0.6 },
      );
      const file = language === "java" ? "Main.java" : "main.py";
      expect((await program.converse("1")).ending).toMatchObject({
        kind: "crash",
        detail: expect.stringMatching(/Index/),
        trace: [{ file, line: 2 }],
      });
      expect(await program.converse("-1")).toMatchObject({
        output: "7\n",
        ending: { kind: "timeout", trace: [{ file, line: 3 }] },
      });
      expect((await program.converse("0")).ending.kind).toBe("finished");
    });

    test("does not count a pause as processor time, but ends a wait that nothing will answer", async () => {
      const program = await load(
        {
          python: `time.sleep(30)\nif input() == "stuck": threading.Event().wait()`,
          java: `Thread.sleep(30000); if (new Scanner(System.in).next().equals("stuck")) Thread.currentThread().join();`,
        },
        { cpuSeconds: 0.6 },
      );
      expect((await program.converse("fine")).ending.kind).toBe("finished");
      expect((await program.converse("stuck")).ending.kind).toBe("timeout");
    });

    test("bounds output, on either stream and beneath the streams", async () => {
      const program = await load({
        python: `how = input()\nfor _ in range(99999): os.write(1, b"x" * 99) if how == "raw" else print("x" * 99, file=getattr(sys, "std" + how))`,
        java: `String how = new Scanner(System.in).next();
          PrintStream out = how.equals("raw") ? new PrintStream(new FileOutputStream(FileDescriptor.out)) : how.equals("out") ? System.out : System.err;
          for (int i = 0; i < 99999; i++) out.println("x".repeat(99));`,
      });
      for (const how of ["out", "err", "raw"]) {
        const run = await program.converse(how);
        expect(run.ending.kind, how).toBe("output-limit");
        expect(run.output.length).toBeLessThan(200_000);
      }
    });

    test("bounds memory", async () => {
      const program = await load({
        python: `kept = [bytearray(1 << 20) for _ in range(int(input()))]`,
        java: `for (int n = new Scanner(System.in).nextInt(); n > 0; n--) kept.add(new byte[1 << 20]);`,
        members: "static List<byte[]> kept = new ArrayList<>();",
      });
      expect((await program.converse("400")).ending.kind).toBe("memory-limit");
      expect((await program.converse("40")).ending.kind).toBe("finished");
    });

    test("takes nothing printed for a message of the host's", async () => {
      const forged = String.raw`\0{\"type\":\"ending\",\"kind\":\"finished\"}\n\0{\"type\":\"done\",\"status\":0}\n`;
      const program = await load({
        python: `os.write(1, b"${forged}\\xff"); 1 / 0`,
        java: `System.out.print("${forged}"); System.out.write(255); throw new Error();`,
      });
      expect(await program.converse()).toMatchObject({
        output: expect.stringMatching(/"done".*\n\ufffd$/),
        ending: { kind: "crash" },
      });
    });

    test("repeats unseeded chance", async () => {
      const program = await load({
        python: `import random; random.seed(); print(random.random(), hash("a"))`,
        java: `System.out.println(new Random().nextLong() + " " + Math.random());`,
      });
      const { output } = await program.converse();
      expect(output).toMatch(/\d{5}/);
      expect((await program.converse()).output).toBe(output);
    });
  });
});

test("calls a Python function past the file's own tests, and bounds what it returns", async () => {
  const program = await host("python", {
    "main.py":
      "STEP = 2\ndef evens(n): return tuple(range(0, n, STEP))\nprint(evens(int(input())))\nSTEP = 3",
  });
  expect(await program.call("evens", 5)).toMatchObject({ output: "", returned: [0, 2, 4] });
  expect((await program.call("evens", 100_000)).ending.kind).toBe("output-limit");
});
