import { expect, test } from "vitest";
import { describeEdits } from "../../harness/core/describe-edits.js";

test.each([
  [["int n = 0"], ["int n = 0;"], "`;` added on line 7"],
  [["if a <= b:"], ["if a < b:"], "`<=` changed to `<` on line 7"],
  [["n = len(a) - 1"], ["n = len(a)"], "`- 1` removed from line 7"],
  [["    return n"], ["return n"], "other indentation on line 7"],
  [[], ["import java.util.List;"], "`import java.util.List;` added at line 7"],
  [["a", "b"], [], "the removal of lines 7 to 8"],
  [["a", "b"], ["b", "a"], "a change on lines 7 to 8"],
])("%j to %j", (before, after, words) => {
  expect(describeEdits([{ file: "a.py", line: 7, before, after }])).toBe(words);
});
