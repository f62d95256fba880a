import { expect, test } from "vitest";
import { fingerprint } from "../../harness/intake/attempts.js";
import { intakeOf } from "../helpers/course.js";
import { zipOf } from "../helpers/zips.js";

async function read(files: Record<string, string | Uint8Array>) {
  const { handIns } = await intakeOf(files);
  return handIns.map(({ lms, student, name, attempts }) => ({
    who: `${lms} ${student} ${name}`,
    attempts: attempts.map(({ time, markedLate, holds }) =>
      [time, markedLate && "late", ...holds.files.map((file) => file.path)].filter(Boolean).join(" "),
    ),
  }));
}

test.each([
  ["Oct 5, 2019 803 PM", "2019-10-05T20:03"],
  ["Oct 5, 2019 1203 AM", "2019-10-05T00:03"],
  ["Oct 5, 2019 1203 PM", "2019-10-05T12:03"],
  ["Oct 5, 2019 4:17 PM", "2019-10-05T16:17"],
  ["Oct 5, 2019 4_17 PM", "2019-10-05T16:17"],
  ["Oct 5, 2019 4 17\u202fPM", "2019-10-05T16:17"],
  ["Sept 5, 2019 803PM", "2019-09-05T20:03"],
  ["5 October, 2019 803 PM", "2019-10-05T20:03"],
  ["05 March 2026 612 PM", "2026-03-05T18:12"],
  ["10 November, 2026 1305", "2026-11-10T13:05"],
  ["5 févr. 2026 0905", "2026-02-05T09:05"],
])("D2L's time %s", async (stamp, time) => {
  for (const separator of ["/", " - "]) {
    expect(await read({ [`12-7 - May Lee - Park - ${stamp}${separator}a2.py`]: "" })).toEqual([
      { who: "d2l 12 May Lee - Park", attempts: [`${time} a2.py`] },
    ]);
  }
});

test("D2L's attempts are in order of time, and its index is none", async () => {
  const files = {
    "extra/index.html": "",
    "extra/12-7 - Ada Park-Oct 10, 2019 100 AM(1).zip": await zipOf({ "third.py": "" }),
    "extra/12-7 - Ada Park-Oct 10, 2019 100 AM.zip": await zipOf({ "second.py": "" }),
    "extra/12-7 - Ada Park - Oct 9, 2019 1159 PM - a2.py": "",
    "extra/12-7 - Ada Park - Oct 9, 2019 1159 PM - output.txt": "",
  };
  expect((await read(files))[0]!.attempts).toEqual([
    "2019-10-09T23:59 a2.py output.txt",
    "2019-10-10T01:00 second.py",
    "2019-10-10T01:00 third.py",
  ]);
  expect((await intakeOf(files)).unmarked).toEqual([]);
});

test("attempts whose dates cannot be read are not put in order by guesswork", async () => {
  const { handIns } = await intakeOf({
    "1-7 - Ada - 01.02.26 0900/a2.py": "1",
    "1-7 - Ada - 02.01.26 0900/a2.py": "2",
  });
  expect(handIns).toMatchObject([
    { name: "Ada", doubts: [expect.stringContaining("which of this student's attempts")] },
  ]);
});

test("Canvas's marks on resent files are undone", async () => {
  expect(
    await read({
      "parkada_LATE_123_900_WordSearchTest-1.java": "",
      "parkada_LATE_123_800_WordSearchTest.java": "",
      "parkada_LATE_123_901_WordSearch-0f8fad5b-d9cb-469f-a165-70867728950e.java": "",
      "tanbo_45_700_my_2_3_Game.java": "",
      "LATE_anon_x7Kq2_600_Main.java": "",
      "leecy_67_text.html": "",
    }),
  ).toEqual([
    { who: "canvas 123 parkada", attempts: ["late WordSearch.java WordSearchTest.java"] },
    { who: "canvas 45 tanbo", attempts: ["my_2_3_Game.java"] },
    { who: "canvas 67 leecy", attempts: [""] },
    { who: "canvas x7Kq2 x7Kq2", attempts: ["late Main.java"] },
  ]);
});

test("Moodle's folders, old and new, and its flat files", async () => {
  expect(
    await read({
      "Ada Park_41_assignsubmission_file/a2.py": "",
      "Ada Park_41_assignsubmission_onlinetext/onlinetext.html": "",
      "Bo_Tan_42_assignsubmission_file_/a2.py": "",
      "Participant_43_assignsubmission_file_a2.py": "",
      "Participant_43_assignsubmission_file_output.txt": "",
    }),
  ).toEqual([
    { who: "moodle 41 Ada Park", attempts: ["a2.py"] },
    { who: "moodle 42 Bo_Tan", attempts: ["a2.py"] },
    { who: "moodle 43 Participant 43", attempts: ["a2.py output.txt"] },
  ]);
});

test("Blackboard's receipts give names and undo mangled file names", async () => {
  const stem = "Lab_1_a_park_attempt_2019-10-05-23-59-01";
  expect(
    await read({
      [`${stem}.txt`]: `Name: Ada Park (a_park)\r\nFiles:\r\n\tOriginal filename: my a2.py\r\n\tFilename: ${stem}_my20a2.py\r\n`,
      [`${stem}_my20a2.py`]: "",
      "Lab_1_b_park_attempt_2019-10-04-08-00-00_a2.py": "",
    }),
  ).toEqual([
    { who: "blackboard a_park Ada Park", attempts: ["2019-10-05T23:59:01 my a2.py"] },
    { who: "blackboard b_park b_park", attempts: ["2019-10-04T08:00:00 a2.py"] },
  ]);
});

test("a download beside its own unzipped folder is one class, with one fingerprint", async () => {
  const name = "1-7 - Ada Park - Oct 5, 2019 803 PM/a2.py";
  const zip = await zipOf({ [name]: "x" });
  const both = await intakeOf({ "Lab.zip": zip, [`Lab/${name}`]: "x" });
  expect(both.handIns).toMatchObject([{ student: "1", attempts: [{}], doubts: [] }]);
  const [zipped, changed] = [await intakeOf({ "Lab.zip": zip }), await intakeOf({ [name]: "y" })];
  expect(fingerprint(zipped.handIns[0]!)).toBe(fingerprint(both.handIns[0]!));
  expect(fingerprint(changed.handIns[0]!)).not.toBe(fingerprint(both.handIns[0]!));
});
