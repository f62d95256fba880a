import { textEvidence } from "../../core/evidence.js";
import type { Finding } from "../../core/finding.js";
import type { Review } from "../../core/judge.js";
import type { Program, TextFile } from "../../core/program.js";
import { checkNameComment } from "../../languages/python/name-comment.js";
import { sum } from "../../support/lists.js";
import { plural } from "../../support/words.js";
import { endingFinding } from "../ending.js";
import { countGrids } from "./reader/count-grids.js";
import type { Setup } from "./way-in.js";

const UNREACHED =
  "The file prints a grid for its own tests, but the grader found no way to get one for any other list.";
/** The handout asks for two tests. */
const WANTED = 2;
/** The name, the file's own tests and output.txt each cost a third of the paperwork deduction. */
const SHARE = 1 / 3;

/** Words of this assignment that a title might use. A comment made of them names nobody. */
const TOPIC_WORDS =
  "cps crossword cross puzzle word search grid board matrix letter row column cell place lay horizontal vertical turn".split(
    " ",
  );

export async function checkName(main: TextFile): Promise<Review> {
  const { findings = [], notes } = await checkNameComment(main, TOPIC_WORDS);
  return { findings: findings.map((finding) => ({ ...finding, share: SHARE })), notes };
}

/** The script must itself run two lists. A crash inside the function already fails cases. */
export async function checkOwnTests(program: Program, { way, probes }: Setup): Promise<Review> {
  const run = await program.drive({ kind: "own-run", entry: way.entry });
  const trouble = endingFinding(run, program.sources);
  const paperwork = { code: "paperwork", topic: "own-tests", share: SHARE };
  if (trouble) {
    const isInFunction = run.ending.trace?.some((place) => place.function === way.entry) ?? true;
    if (trouble.unsure || isInFunction) return {};
    const message = `Run by itself, your file does not get through its own tests. ${trouble.message}`;
    return {
      findings: [
        {
          ...paperwork,
          message,
          hint: "Run the whole file once more before you hand it in.",
          evidence: trouble.evidence,
        },
      ],
    };
  }
  const counts = run.returned as
    { run: number; written: number; asked: boolean; printed: string } | undefined;
  if (!counts) return {};
  const notes =
    probes.length === 0 && countGrids(counts.printed) > 0
      ? [{ text: UNREACHED, staffOnly: true, needsReview: true }]
      : [];
  // If the tests wait for input, or there is no function to watch, the lists in the source are counted instead.
  const lists =
    counts.asked || way.entry === "" || probes.length === 0
      ? Math.max(counts.run, counts.written)
      : counts.run;
  if (lists >= WANTED) return { notes };
  const finding = {
    ...paperwork,
    message: `Run by itself, your file tries ${plural(lists, "list")} of words. The handout asks for at least ${WANTED}.`,
    hint: "Call `crossword` on two different lists at the end of the file.",
    evidence: program.sources
      .slice(0, 1)
      .map(({ path, text }) =>
        textEvidence(`The end of ${path}`, text.trimEnd().split("\n").slice(-6).join("\n")),
      ),
  };
  return { findings: [finding], notes };
}

export function checkOutputFile(paths: readonly string[], texts: readonly TextFile[]): Finding | undefined {
  const paperwork = { code: "paperwork", topic: "output-file", share: SHARE };
  const isNamed = (path: string): boolean => /(^|\/)[^/]*out(put)?[^/]*$/i.test(path) && !/\.py$/i.test(path);
  const candidates = texts.filter(({ path }) => isNamed(path) || /(?<!\.py)\.txt$/i.test(path));
  const files = candidates.map((file) => ({ ...file, grids: countGrids(file.text) }));
  if (sum(files.map(({ grids }) => grids)) >= WANTED) return undefined;
  const file = files.find(({ path }) => isNamed(path));
  if (file) {
    return {
      ...paperwork,
      message: `\`${file.path}\` holds ${plural(file.grids, "grid")}, but it should hold the results of ${WANTED} tests.`,
      hint: "Save what your file prints: `python a2.py > output.txt`.",
      evidence: [textEvidence(file.path, file.text, 30)],
    };
  }
  const other = paths.find(isNamed);
  return {
    ...paperwork,
    message: other
      ? `\`${other}\` is not plain text, so it could not be read as \`output.txt\`.`
      : "`output.txt` was not handed in.",
    hint: "Save what your file prints, with `python a2.py > output.txt`, and hand it in too.",
    evidence: [textEvidence("The files handed in", paths.join("\n"), 20)],
    ...(other && { unsure: true }),
  };
}
