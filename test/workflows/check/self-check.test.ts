import { join } from "node:path";
import { expect, test } from "vitest";
import { grade } from "../../helpers/cli.js";
import { folderWith } from "../../helpers/files.js";
import { zipOf } from "../../helpers/zips.js";

const ECHO = "print(input())\n";
const assignment = (id: string) => ({
  [`${id}/model/${id}.py`]: ECHO,
  [`${id}/cases.yaml`]: "cases:\n  - { name: one, input: [a] }\n  - { name: two, input: [b] }\n",
});
const cases = folderWith({ ...assignment("first"), ...assignment("second") });

async function check(files: Record<string, string | Uint8Array>, args: string[] = [], from = ".") {
  const { stdout } = await grade(["check", "--cases", cases, ...args], {
    cwd: join(folderWith(files), from),
  });
  return { stdout, last: stdout.trimEnd().split("\n").at(-1) };
}

test("the last line speaks for every assignment", async () => {
  const { stdout, last } = await check({ "first.py": "print(0)", "second.py": ECHO });
  expect(last).toBe("Not ready: first did not pass. See above.");
  expect(stdout.match(/FAIL.*/g)).toEqual(["FAIL  all 2 cases, for one reason (see 1 above)"]);
});

test("a missing program is the first thing to mend", async () => {
  expect((await check({ "notes.md": "" }, ["--assignment", "first"])).last).toContain(
    'Start with "Files to hand in"',
  );
});

test("says which zip was not checked, and which holds the pack", async () => {
  const zip = await zipOf({ "first.py": ECHO, "gridmark-check/gridmark-pack.json": "{}" });
  const files = { "first.py": ECHO, "work.zip": zip, "gridmark-check.zip": zip };
  expect((await check(files)).stdout.match(/\S+ was not checked/g)).toEqual(["work.zip was not checked"]);
  expect((await check(files, ["work.zip"])).stdout).toContain("work.zip holds the gridmark-check folder");
});

test.each(["gridmark-check", "gridmark-check/gridmark-check"])(
  "finds the work from inside %s",
  async (from) => {
    const files = { "first.py": ECHO, "gridmark-check/gridmark-check/gridmark-pack.json": "{}" };
    expect((await check(files, [], from)).last).toBe("All 2 cases pass. Ready to hand in.");
  },
);

test("a long source line is shown whole", async () => {
  const line = `print(${"1 + ".repeat(25)}missing_name)`;
  expect((await check({ "first.py": line })).stdout).toContain(line);
});
