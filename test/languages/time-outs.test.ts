import { describe, expect, test } from "vitest";
import { host } from "../helpers/programs.js";

// The number that is typed picks a way to hang. The line that must be blamed for it ends in that number.
const PROGRAMS = {
  java: {
    "Main.java": `public class Main {
      static long total;
      static boolean has(int wanted) {
        for (int i = 0; i < 2000; i++) if (i * i == wanted) return true;
        return false;
      }
      static void retry() {
        while (!has(-1)) { // 1
          total++;
        }
      }
      static void nested() {
        while (total >= 0) { // 2
          int i = 0;
          while (i < 500) {
            i++;
          }
        }
      }
      static void stuck(int n) {
        for (int i = 0; i < 3; i++) {
          while (n > 0) { // 3
            total += n;
            total %= 7;
          }
        }
      }
      static long ways(int n) {
        if (n < 2) return 1;
        long some = ways(n - 1); // 4
        return some + ways(n - 2);
      }
      static void slow() {
        for (long i = 0; i < 1L << 60; i++) { // 5
          total += i;
        }
      }
      static void deeper(int n) {
        for (int i = 0; i < 30_000; i++) total += i;
        deeper(n + 1); // 6
      }
      public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        while (true) {
          int way = in.nextInt();
          if (way == 1) retry();
          if (way == 2) nested();
          if (way == 3) stuck(1);
          if (way == 4) ways(90);
          if (way == 5) slow();
          if (way == 6) deeper(0);
        }
      }
    }`,
  },
};

describe.each(["java"] as const)("%s", async (language) => {
  const files = PROGRAMS[language];
  const lines = Object.values(files).join("").split("\n");
  const program = await host(language, files, { limits: { cpuSeconds: 0.3 } });

  test.each([
    ["a loop that keeps calling a correct one", "1", "retry", true],
    ["a loop around a correct one", "2", "nested", true],
    ["a loop inside a correct one", "3", "stuck", true],
    ["recursion that branches too much", "4", "ways", false],
    ["a loop that is only too long", "5", "slow", true],
    ["slow recursion without end", "6", "deeper", false],
  ])("blames %s", async (_, way, name, isLoop) => {
    const { kind, trace = [] } = (await program.converse(way)).ending;
    expect(kind).toBe("timeout");
    expect(trace.at(-1)).toMatchObject({
      function: name,
      line: 1 + lines.findIndex((line) => new RegExp(`(//|#) ${way}$`).test(line)),
    });
    expect(trace.at(-1)?.loopEnd !== undefined).toBe(isLoop);
    expect(trace.length).toBeGreaterThan(1);
  });
});
