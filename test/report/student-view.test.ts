import { expect, test } from "vitest";
import type { Finding } from "../../harness/core/finding.js";
import { forStudent } from "../../harness/report/student-view.js";
import { writeReports } from "../../harness/report/write.js";
import { folderWith } from "../helpers/files.js";
import { classOf, missedWord, readTree, resultOf } from "./fixtures.js";

const secret: Finding = {
  code: "stray-word",
  case: "secret list",
  message: "SECRET message",
  hint: "SECRET hint",
  topic: "SECRET topic",
  input: "SECRET input",
  reproduce: { line: "SECRET line", where: "SECRET where" },
  evidence: [{ kind: "text", caption: "SECRET caption", text: "SECRET output" }],
};

test("a hidden case keeps only its name and the kind of fault", () => {
  const seen = forStudent(resultOf("ada", [secret]));
  expect(JSON.stringify(seen)).not.toContain("SECRET");
  expect(seen.faults[0]).toMatchObject({
    pointsLost: 2,
    example: { code: "stray-word", case: "secret list" },
  });
});

test("a fault whose smallest example is hidden leads with a public one instead", () => {
  const hidden = { ...secret, code: "missed-word", topic: undefined };
  const result = resultOf("ada", [hidden, missedWord], { examples: [hidden] });
  expect(forStudent(result).faults[0]!.example).toBe(missedWord);
});

test("a finding from a case that is not known to be public is withheld", () => {
  const result = resultOf("ada");
  result.findings.push({ ...secret, case: "renamed since" });
  expect(JSON.stringify(forStudent(result))).not.toContain("SECRET");
});

test("a field that is added to a result stays with staff", () => {
  expect(forStudent(Object.assign(resultOf("ada"), { twin: "bea" }))).not.toHaveProperty("twin");
});

test("no feedback file holds anything for staff, and the staff page holds it all", async () => {
  const notes = [
    { text: "SECRET thanks to a tutor", staffOnly: true },
    { text: "SECRET same name as bea", staffOnly: true, needsReview: true },
    { text: "An open note" },
  ];
  const out = folderWith();
  const similar = [
    { assignment: "puzzle", students: ["ada", "bea-lund"] as [string, string], score: 1, matches: [] },
  ];
  await writeReports(classOf([resultOf("ada", [secret], { notes }), resultOf("bea-lund")], { similar }), out);
  const files = readTree(out);
  for (const path of ["feedback/puzzle/ada.html", "feedback/puzzle/ada.txt"]) {
    expect(files[path]).not.toMatch(/SECRET|bea-lund|[Ss]imilar|staff\//);
    expect(files[path]).toContain("secret list");
    expect(files[path]).toContain("An open note");
  }
  for (const word of ["message", "hint", "input", "line", "output", "thanks", "same name"]) {
    expect(files["staff/puzzle/ada.html"]).toContain(`SECRET ${word}`);
  }
});
