import { expect, test } from "vitest";
import { copyPath, feedbackPaths, pairPath, staffPath } from "../../harness/report/paths.js";
import { safeName } from "../../harness/support/safe-name.js";

const ada = { assignment: "crossword", student: "ada-park" };

test("plain ids name their own files, and staff pages stay out of feedback/", () => {
  expect(feedbackPaths(ada)).toEqual({
    html: "feedback/crossword/ada-park.html",
    text: "feedback/crossword/ada-park.txt",
  });
  expect(staffPath(ada)).toBe("staff/crossword/ada-park.html");
  expect(safeName("1234-567")).toBe("1234-567");
});

test("awkward ids get short, portable names that differ even where case is ignored", () => {
  const ids = [
    ["ada", "Ada", "ADA", "ada.", "ada ", "ada\n", "a\nb", "a/b", "a\\b", "a-b", "a:b"],
    ["..", ".", "", "../../x", ".hidden", "-rf", "con", "NUL", "aux.txt", "com1"],
    ["zo\u00eb", "zoe\u0308", "zoe", "李", "王", "\ud800", "\ud801"],
    ["x".repeat(300), "x".repeat(301), safeName("Ada"), safeName("Ada").toLowerCase()],
  ].flat();
  const names = ids.map(safeName);
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(ids.length);
  for (const name of names) {
    expect(name).toMatch(/^\w[\w.~-]{0,63}$/);
    expect(name).not.toMatch(/^(con|nul|aux|com1)(\.|$)|\.$/i);
  }
});

test("such a name stays readable", () => {
  expect(safeName("Zoë O'Brien")).toMatch(/^Zoe-O-Brien~[0-9a-f]{12}$/);
});

test("a copy keeps only an extension that runs nothing", () => {
  expect(copyPath(ada, "docs/Life Cycle.PDF")).toMatch(
    /^staff\/crossword\/files\/ada-park\/Life-Cycle~\w+\.pdf$/,
  );
  for (const file of ["r.html", "r.svg", "r.xhtml", "r.pdf.exe", "r.bat", "r"]) {
    expect(copyPath(ada, file)).toMatch(/\.txt$/);
  }
  expect(copyPath(ada, "a/r.pdf")).not.toBe(copyPath(ada, "b/r.pdf"));
});

test("a pair has one page, whoever is named first", () => {
  const page = (...students: string[]) => pairPath({ assignment: "crossword", students });
  expect(page("a", "b")).toBe(page("b", "a"));
  expect(page("a", "b-c")).not.toBe(page("a-b", "c"));
});
