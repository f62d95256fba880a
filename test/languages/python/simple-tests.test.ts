// A host calls a simple pytest test itself, with code that another host compiled. pytest must agree with it.
import { beforeEach, expect, test } from "vitest";
import { expectSameTests } from "../../helpers/differential.js";
import { needPytest } from "../../helpers/frameworks.js";
import { host } from "../../helpers/programs.js";
import { codesOf, suite } from "../../judges/general/suite-marking.js";

beforeEach(needPytest);

const PROGRAM = {
  "main.py": "calls = []\ndef f(n):\n    return 1 // n\ndef depth(n):\n    return n and 1 + depth(n - 1)\n",
};
const statuses = (text: string, others = {}, program = PROGRAM) =>
  expectSameTests("python", program, {
    "test_it.py": `import pytest\nfrom main import *\n${text}`,
    ...others,
  });

test("simple tests end as they do under pytest", async () => {
  const text = `
def test_passes(): assert f(1) == 1
def test_fails(): assert f(1) == 2
def test_crashes(): f(0)
def test_expects_error():
    with pytest.raises(ZeroDivisionError): f(1)
def test_skips(): pytest.skip("later")
def test_exits(): exit()
def test_overflows(): assert depth(1000) == 1000
def test_recurses(): assert depth(900) == 900
@pytest.mark.xfail
def test_marked(): f(0)`;
  expect(await statuses(text)).toEqual({
    test_passes: "passed",
    test_fails: "failed",
    test_crashes: "error",
    test_expects_error: "failed",
    test_skips: "skipped",
    test_exits: "error",
    test_overflows: "error",
    test_recurses: "passed",
    test_marked: "skipped",
  });
});

test.for([
  ["a set-up function", "def setup_function(): calls.append(1)", "failed"],
  ["a module's set-up", "def setUpModule(): calls.append(1)", "failed"],
  ["an automatic fixture", "@pytest.fixture(autouse=True)\ndef start(): calls.append(1)", "failed"],
  ["a module's mark", "pytestmark = pytest.mark.skip", "skipped"],
])("%s is not passed over", async ([, code, status]) => {
  expect(await statuses(`${code}\ndef test_it(): assert calls == []`)).toEqual({ test_it: status });
});

test("a helper with a library's name is found", async () => {
  const helper = { "statistics.py": "OWN = True" };
  const text = "from statistics import OWN\ndef test_it(): assert OWN";
  expect(await statuses(text, helper)).toEqual({ test_it: "passed" });
});

test("a student's own tests folder gives the program no module", async () => {
  const { mark } = await suite({
    "test_it.py": "from lab import double\ndef test_it(): assert double(2) == 4",
  });
  const files = {
    "lab.py": "import statistics\ndef double(n): return statistics.twice(n)",
    "tests/statistics.py": "def twice(n): return 2 * n",
  };
  expect(codesOf(await mark(files))).toEqual({ test_it: "crash" });
});

test("an assert at the top of a test file leaves the other tests their messages", async () => {
  const text = `from lab import double, greet
assert 1 + 1 == 2
def test_double(): assert double(2) == 4
def test_greet(): assert greet`;
  const { mark } = await suite({ "test_it.py": text });
  expect(Object.keys(await mark({ "lab.py": "def double(n): return 2 * n" }))).toEqual(["test_greet"]);
  const wrong = await mark({ "lab.py": "def double(n): return 5\ndef greet(): pass" });
  expect(wrong.test_double?.message).toMatch(/4.*5|5.*4/);
});

test("every host has the parameters from a set in the same order", async () => {
  const content = "import pytest\n@pytest.mark.parametrize('n', {24, 8, 16, 0})\ndef test_it(n): pass";
  const order = {
    tests: [{ path: "test_it.py", content }],
    upcoming: [{ kind: "list-tests", file: "test_it.py" } as const],
  };
  const list = async () =>
    (await (await host("python", PROGRAM, { order })).request(order.upcoming[0]!)).tests;
  const first = await list();
  expect(first).toHaveLength(4);
  expect(await list()).toEqual(first);
});

test("a test file's compiled code is not used for other text under the same name", async () => {
  expect(await statuses("def test_it(): assert f(1) == 1")).toEqual({ test_it: "passed" });
  expect(await statuses("def test_it(): assert f(1) == 2")).toEqual({ test_it: "failed" });
});
