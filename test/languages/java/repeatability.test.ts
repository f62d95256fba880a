import { expect, test } from "vitest";
import { host, javaMain } from "../../helpers/programs.js";

const SOURCES = [
  "new Random().nextLong() + Math.random() + StrictMath.random()",
  "new Random() {}.nextLong() + new Die().nextLong()",
  "Stream.generate(Random::new).findFirst().get().nextLong()",
  "shuffled()",
  "ThreadLocalRandom.current().nextLong(5, 1L << 60) + perThread.nextInt() + other.nextInt(1, 7)",
  "new SplittableRandom().nextLong() + java.util.random.RandomGenerator.getDefault().nextLong()",
  "new SecureRandom().nextLong() + SecureRandom.getInstanceStrong().nextLong()",
  'UUID.randomUUID() + " " + UUID.randomUUID().version()',
  "new Random(System.currentTimeMillis()).nextLong() + new Random((int) new Date().getTime() % 9999).nextLong()",
  "seeded(STAMP) + seeded(java.time.Instant.now().getNano())",
  'Set.of("ant", "bee", "cat", "dog", "eel") + " " + Set.of(1, 2) + Set.of(Suit.values())',
  'Map.of("a", 1, "b", 2, "c", 3) + " " + Map.copyOf(Map.ofEntries(Map.entry(1, 2), Map.entry(3, 4))).keySet()',
  'Stream.of("p", "q", "r", "s").collect(Collectors.toUnmodifiableSet())',
  'Stream.of("p", "q", "r").collect(Collectors.toUnmodifiableMap(key -> key, String::length))',
  "Stream.of(List.of(1, 2, 3, 4)).map(Set::copyOf).toList()",
  "new HashSet<>(List.of(Suit.values())) + String.valueOf(new HashSet<>(List.of(java.time.Month.values())))",
  "Stream.of(1, 2, 3, 4, 5, 6).map(Box::new).collect(Collectors.toSet()).stream().map(box -> box.item).toList()",
  'new Object() + " " + new int[0] + new Box<>(1)',
];

const CHANCE = {
  "Main.java": `import java.security.*; import java.util.*; import java.util.concurrent.*; import java.util.stream.*;
    public class Main {
      enum Suit { CLUBS, DIAMONDS { }, HEARTS, SPADES }
      static class Die extends Random {}
      static final class /* generic */ Box<T extends Comparable<T>> implements Cloneable { T item; Box(T t) { item = t; } }
      static final long STAMP = System.nanoTime();
      static long seeded(long seed) { Random random = new Random(); random.setSeed(seed); return random.nextLong(); }
      static Object shuffled() { var all = Arrays.asList("abcdefghijkl".split("")); Collections.shuffle(all); return all; }
      public static void main(String[] args) throws Exception {
        for (int n = new Scanner(System.in).nextInt(); n > 0; n--) Set.of(new Box<>(n), new Object(), "");
        ThreadLocalRandom perThread = ThreadLocalRandom.current(), spare = perThread;
        var other = ThreadLocalRandom.current();
        ${SOURCES.map((source) => `System.out.println(${source});`).join("\n")}
      }
    }`,
};

test("gives the same output in a warm JVM, in a fresh one, and after other cases", async () => {
  const warm = await host("java", CHANCE);
  const first = await warm.converse("0");
  expect(first.ending).toEqual({ kind: "finished" });
  expect(first.output.trimEnd().split("\n")).toHaveLength(SOURCES.length);
  await warm.converse("77");
  expect((await warm.converse("0")).output).toBe(first.output);
  const fresh = await host("java", CHANCE, { fresh: true });
  expect((await fresh.converse("0")).output).toBe(first.output);
});

test("keeps what a program may rely on", async () => {
  const checks = [
    "reseeded.nextInt() == new Random(7).nextInt()",
    "new Random(seed).nextLong() == new Random(7).nextLong()",
    "new Random(start).nextLong() != new Random().nextLong() && System.currentTimeMillis() - start < 600_000",
    'Set.of(1, 2).equals(new HashSet<>(List.of(2, 1))) && Map.of("a", 1).getOrDefault("b", 2) == 2',
    "refuses(() -> Set.of(1).add(2)) && refuses(() -> Map.of(1, 2).clear()) && refuses(() -> Set.of(1, 1))",
    "Node.class.getDeclaredMethods().length + Node.class.getDeclaredFields().length == 0",
  ];
  const program = await host(
    "java",
    javaMain(
      `long start = System.currentTimeMillis(), seed = args.length > 0 ? System.nanoTime() : 7;
      Random reseeded = new Random(); reseeded.setSeed(7);
      Set<Node> nodes = new HashSet<>(); // With equal hash codes, filling it would time out.
      while (nodes.size() < 100_000) nodes.add(new Node());
      ${checks.map((check) => `System.out.println(${check});`).join("\n")}`,
      `static class Node {}
      static boolean refuses(Runnable change) { try { change.run(); return false; } catch (RuntimeException e) { return true; } }`,
    ),
  );
  expect((await program.converse()).output).toBe("true\n".repeat(checks.length));
});

test("gives different hash codes to a program that compares them", async () => {
  const program = await host(
    "java",
    javaMain(
      "System.out.print(Coin.HEADS.hashCode() != Coin.TAILS.hashCode());",
      "enum Coin { HEADS, TAILS }",
    ),
  );
  expect((await program.converse()).output).toBe("true");
});

test("has room for deep recursion, and ends endless recursion at its recursive call", async () => {
  const program = await host(
    "java",
    javaMain(
      "System.out.println(depth(new Scanner(System.in).nextInt()));",
      'static int depth(int n) {\nif (String.valueOf(n).equals("0")) return 0;\nreturn 1 + depth(n - 1); }',
    ),
  );
  expect((await program.converse("150000")).output).toBe("150000\n");
  const call = { file: "Main.java", line: 6, function: "depth" };
  expect((await program.converse("-1")).ending).toEqual({
    kind: "crash",
    detail: "StackOverflowError",
    trace: [call, call],
  });
});

test.each([
  ["a field with no initial value", "System.out.print(++count);", "static int count;"],
  ["a final array", "System.out.print(++COUNT[0]);", "static final int[] COUNT = {0};"],
  ["a nested class's field", "System.out.print(++Inner.count);", "static class Inner { static int count; }"],
  ["an enum's field", "System.out.print(++Only.ONE.count);", "enum Only { ONE; int count; }"],
  ["an initializer that prints", "", "static { System.out.print(1); }"],
  ["only a constant", "System.out.print(ONE);", "static final int ONE = 1;"],
])("a program with %s starts afresh in every run", async (_, body, members) => {
  const program = await host("java", javaMain(body, members));
  expect([(await program.converse()).output, (await program.converse()).output]).toEqual(["1", "1"]);
});
