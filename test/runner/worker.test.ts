import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { grade } from "../helpers/cli.js";
import { resultsIn } from "../helpers/course.js";
import { folderWith } from "../helpers/files.js";
import { PATIENTLY } from "../helpers/machine.js";
import { descendantsOf, stillRunning } from "../helpers/processes.js";

/** `odd` passes the first case, fails the second, and returns 0 for the third, which sets the judge off. */
function course(steps: string, judgeSeconds = 1) {
  return folderWith({
    "cases/lab/assignment.yaml": `judge: ./judge.mjs\nmain: lab.py\nlimits: { judgeSeconds: ${judgeSeconds} }`,
    "cases/lab/cases.yaml": "cases: [{ name: a, n: 1 }, { name: b, n: 2 }, { name: c, n: 3, weight: 2 }]",
    "cases/lab/judge.mjs": `
      import { writeFileSync } from "node:fs";
      const play = ({ n }, program) => program.call("double", [n]);
      const assess = ({ input, seen }) => (seen.returned === 2 * input.n ? [] : [{ code: "wrong", message: "No." }]);
      const isOdd = (trials) => trials.some(({ seen }) => seen.returned === 0);
      const spin = () => { for (;;); };
      export default { play, assess, review: () => ({ notes: [{ text: "Reviewed." }] }), ${steps} };`,
    "class/odd/lab.py":
      "def double(n):\n    return [2, 5, 0][n - 1]\n\nif __name__ == '__main__':\n    input()\n",
    "class/right/lab.py": "def double(n):\n    return 2 * n\n",
  });
}

async function mark(steps: string) {
  const cwd = course(steps);
  // With one job, the second student gets whatever the first left behind.
  const { exitCode, stderr } = await grade(["class", "--jobs", "1"], { cwd });
  expect(exitCode, stderr).toBe(0);
  const [odd, right] = resultsIn(join(cwd, "reports")).results;
  expect(right).toMatchObject({ score: 10, needsReview: false });
  return odd!;
}

const inPlay = (code: string) =>
  `async play(input, program) { const seen = await play(input, program); if (seen.returned === 0) { ${code} } return seen; }`;
const inAssess = (code: string) =>
  `assess(trial) { if (trial.seen.returned === 0) { ${code} } return assess(trial); }`;

test.each([
  ["loops in assess", inAssess("spin();")],
  ["loops in play", inPlay("spin();")],
  ["loops while the program waits for input", inPlay("await program.converse(spin);")],
  ["waits for ever", inPlay("await new Promise(() => {});")],
  ["calls the program without end", inPlay("for (;;) program.call('double', [1]);")],
  ["exits", inAssess("process.exit(1);")],
  ["throws from a timer", inPlay("await new Promise(() => setTimeout(() => { throw new Error('late'); }));")],
  ["throws what has no text", inAssess("throw Object.create(null);")],
  ["throws a function", inAssess("throw { toString: null, spin };")],
  ["returns a cycle from play", inPlay("seen.self = seen;")],
  ["returns nothing from assess", inAssess("return undefined;")],
  ["returns a finding with no code", inAssess("return [{ message: 'No.' }];")],
])("a judge that %s costs one case, and keeps the other verdicts", async (_, steps) => {
  const odd = await mark(steps);
  expect(odd).toMatchObject({ score: 2.5, pending: 5, needsReview: true, notes: [{ text: "Reviewed." }] });
  expect(odd.findings.map((finding) => [finding.case, finding.code])).toEqual([
    ["b", "wrong"],
    ["c", "grader-error"],
  ]);
});

test.each([
  ["loops in smaller", "smaller: spin"],
  ["loops in review", "review: (trials) => (isOdd(trials) ? spin() : {})"],
  ["returns a number from review", "review: (trials) => (isOdd(trials) ? 3 : {})"],
  [
    "gives a share that is no number",
    "review: (trials) => ({ findings: isOdd(trials) ? [{ code: 'format', message: '', share: 'half' }] : [] })",
  ],
])("a judge that %s asks for a person, and keeps every verdict", async (_, steps) => {
  const odd = await mark(steps);
  expect(odd).toMatchObject({ score: 2.5, pending: 0, needsReview: true });
  expect(odd.findings.map(({ code }) => code)).toEqual(["wrong", "wrong", "grader-error"]);
});

test.each([
  ["throws in smaller", "smaller() { throw new Error('oops'); }"],
  ["throws in size", "size() { throw new Error('oops'); }"],
  ["yields smaller inputs for ever", "*smaller() { for (let n = 9; ; n++) yield { n: 1, other: n }; }"],
  [
    "leaves a timer that would throw later",
    inPlay("setInterval(() => { if (globalThis.next) throw 1; }, 1);") +
      ", prepare(program) { globalThis.next = !program.sources[0].text.includes('input'); }",
  ],
])("a judge that %s changes no mark", async (_, steps) => {
  expect(await mark(steps)).toMatchObject({ score: 2.5, pending: 0, needsReview: false });
});

test("waiting for the student's program does not count against the judge", async () => {
  const cwd = course("", 0.5);
  const slow =
    "import time\ndef double(n):\n    while n == 1 and time.process_time() < 1.2: pass\n    return 2 * n\n";
  const work = folderWith({ "slow/lab.py": slow });
  await grade([work], { cwd });
  expect(resultsIn(join(cwd, "reports")).results).toMatchObject([{ score: 10 }]);
});

test("a judge that loops while loading is an input error", async () => {
  const { exitCode, stderr } = await grade(["class"], { cwd: course("size: spin()") });
  expect(exitCode).toBe(2);
  expect(stderr).toContain("judge.mjs: This judge failed to load");
});

test("a judge's own titles name its faults, and no other judge's do", async () => {
  const odd = await mark(`titles: { wrong: "It does not double" },
    review: (trials) => ({ findings: isOdd(trials) ? [{ code: "no-recursion", message: "" }] : [] })`);
  expect(odd.faults.map(({ title }) => title)).toEqual(["It does not double", "No recursion"]);
});

test.runIf(process.platform === "linux")("Ctrl-C ends a run whose judge loops, and its hosts", async () => {
  const cwd = course(inPlay("await program.converse(() => { writeFileSync('looping', ''); spin(); });"), 600);
  const running = grade(["class"], { cwd });
  onTestFinished(() => void running.kill("SIGKILL"));
  await expect.poll(() => existsSync(join(cwd, "looping")), PATIENTLY).toBe(true);
  const hosts = descendantsOf(running.pid!);
  expect(hosts).not.toEqual([]);
  running.kill("SIGINT");
  expect((await running).exitCode).toBe(130);
  await expect.poll(() => stillRunning(hosts), PATIENTLY).toEqual([]);
});
