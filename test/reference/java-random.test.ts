import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { range } from "../../harness/support/lists.js";
import { generateBoard } from "../../reference/wordsearch/board.js";
import { JavaRandom } from "../../reference/wordsearch/java-random.js";
import { folderWith } from "../helpers/files.js";

/** For each line "seed bound", prints sixteen draws. */
const DRAWS = `import java.util.*;
public class Draws {
  public static void main(String[] args) {
    StringBuilder out = new StringBuilder();
    for (Scanner in = new Scanner(System.in); in.hasNext(); out.append('\\n')) {
      Random random = new Random(Long.parseLong(in.next()));
      int bound = Integer.parseInt(in.next());
      for (int i = 0; i < 16; i++) out.append(i == 0 ? "" : " ").append(random.nextInt(bound));
    }
    System.out.print(out);
  }
}`;

async function drawsOfJvm(requests: (readonly [number | bigint, number])[]) {
  const source = join(folderWith({ "Draws.java": DRAWS }), "Draws.java");
  const input = requests.map((request) => request.join(" ")).join("\n");
  const { stdout } = await execa("java", [source], { input });
  return stdout.split("\n").map((line) => line.split(" ").map(Number));
}

test.each([
  ["hint", 26],
  ["sample", 27],
] as const)("the %s generator gives a JVM's board for all 9,999 seeds", async (generator, bound) => {
  const seeds = range(9999).map((index) => index + 1);
  const draws = await drawsOfJvm(seeds.map((seed) => [seed, bound]));
  expect(seeds.map((seed) => generateBoard(seed, generator).join(""))).toEqual(
    draws.map((board) => String.fromCharCode(...board.map((draw) => draw + 65))),
  );
});

test("draws equal a JVM's for powers of two, bounds that force redraws, and extreme seeds", async () => {
  const seeds = [0, -1, 42, 2 ** 40, 2n ** 63n - 1n, -(2n ** 63n)];
  const bounds = [1, 2, 3, 16, 91, 1000, 2 ** 30, 2 ** 30 + 1, 1_500_000_000, 2 ** 31 - 1];
  const requests = seeds.flatMap((seed) => bounds.map((bound) => [seed, bound] as const));
  const ours = requests.map(([seed, bound]) => {
    const random = new JavaRandom(seed);
    return range(16).map(() => random.nextInt(bound));
  });
  expect(ours).toEqual(await drawsOfJvm(requests));
});

test.each([0, -5, 1.5, 2 ** 31])("a bound of %d is refused", (bound) => {
  expect(() => new JavaRandom(1).nextInt(bound)).toThrow(RangeError);
});
