import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { filesUnder } from "../../../harness/support/disk.js";
import { grade } from "../../helpers/cli.js";
import { folderWith } from "../../helpers/files.js";
import { needPytest } from "../../helpers/frameworks.js";

const MODEL = "def double(n):\n    return n + n + 0\n";
const HIDE = "overrides: [{ match: '*secret*', hidden: true }]";

it("cuts hidden tests, and all that only they use, out of a student pack that still works", async () => {
  const cwd = folderWith({
    "cases/lab/model/lab.py": MODEL,
    "cases/lab/cases.yaml": `- { name: a, tests: test_lab.py, ${HIDE} }\n- { name: b, tests: lab.py, ${HIDE} }`,
    "cases/lab/tests/test_lab.py": `import unittest
from lab import double
LARGE = 77001
def large():
    return LARGE

class Open(unittest.TestCase):
    def test_small(self):
        self.assertEqual(double(int(open("small.txt").read())), 4)

    # 77002 is the trap
    def test_secret(self):
        self.assertEqual(double(large()), 2 * large())

class Closed(unittest.TestCase):
    def setUp(self):
        self.n = 77003

    def test_secret_file(self):
        self.assertGreater(double(self.n), int(open("large.txt").read()))
`,
    "cases/lab/tests/small.txt": "2",
    "cases/lab/tests/large.txt": "77004",
    "cases/lab/tests/lab.py": `def double(n):
    """
    >>> double(1)
    2
    """
    return n + n + 0

def secret():
    """
    >>> double(77005) > 0
    True
    """
`,
    "work/lab.py": "def double(n):\n    return n * n\n",
  });
  expect(await grade(["export", "students"], { cwd })).toMatchObject({ exitCode: 0 });
  const pack = join(cwd, "reports/gridmark-check");
  const own = filesUnder(pack).filter((path) => /assignments|\.json$/.test(path.slice(pack.length)));
  expect(own.map((path) => readFileSync(path, "utf8")).join()).not.toMatch(/7700|secret|n \+ 0/);
  const { stdout } = await execa("node", [join(pack, "grade.js"), "check", "work"], { cwd, reject: false });
  expect(stdout).toMatch(/1 of 2/);
  expect(stdout).toMatch(/expected `?2`?, but got `?1/);

  await grade(["export", "gradescope"], { cwd });
  expect(readFileSync(join(cwd, "reports/lab-autograder.zip")).includes("tests/large.txt")).toBe(true);
});

it("refuses to pack a function that makes both hidden and public tests", async (context) => {
  await needPytest(context);
  const cwd = folderWith({
    "cases/lab/model/lab.py": MODEL,
    "cases/lab/cases.yaml": `- { name: a, tests: test_lab.py, ${HIDE} }`,
    "cases/lab/tests/test_lab.py": `import lab, pytest
@pytest.mark.parametrize("text", ["open", "secret"])
def test_text(text):
    assert lab.double(len(text)) > 0
`,
  });
  const { exitCode, stderr } = await grade(["export", "students"], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("both hidden and public")]);
});
