// A case that needs a data file which the student's program did not get is the assignment's fault, not the student's.
import type { Case } from "../core/assignment.js";
import type { Finding } from "../core/finding.js";
import { needsModel } from "../judges/registry.js";
import { asCode, listed, shortened } from "../support/words.js";
import { findHiddenInputs } from "./hidden-inputs.js";
import type { Job } from "./job.js";

export interface MissingData {
  /** Each takes the place of one case's failure. */
  findings: (Finding & { case: string })[];
  warnings: string[];
}

/** Whether the student's program passes a public case when it has the hidden cases' files too. */
type PassesWithAllFiles = (testCase: Case) => Promise<boolean>;

/** Finds which of the failed cases cannot be done with the files that the student had. */
export async function findMissingData(
  job: Job,
  failed: readonly Case[],
  passes: PassesWithAllFiles,
): Promise<MissingData> {
  const found = [
    await findFilesReadEarly(job, failed, passes),
    await findUnsuppliedFiles(job, failed),
    await findWithheldFiles(job, failed),
  ];
  return {
    findings: found.flatMap((each) => each?.findings ?? []),
    warnings: found.flatMap((each) => each?.warnings ?? []),
  };
}

/** A right program may read every supplied file as it starts, where the model reads only the one that it needs. */
async function findFilesReadEarly(
  { assignment }: Job,
  failed: readonly Case[],
  passes: PassesWithAllFiles,
): Promise<MissingData | undefined> {
  if (findHiddenInputs(assignment).length === 0) return undefined;
  const cases = await keepCases(
    failed.filter(({ hidden }) => !hidden),
    passes,
  );
  return { findings: cases.map((each) => lacksFile(each, "a data file")), warnings: [] };
}

/** The model reads a file of its own that neither the student nor `supplied/` has. */
async function findUnsuppliedFiles(job: Job, failed: readonly Case[]): Promise<MissingData | undefined> {
  const { assignment, judge, work, model } = job;
  const available = [...work.paths, ...assignment.resources.supplied];
  const isAvailable = (file: string): boolean => available.some((path) => `/${path}`.endsWith(`/${file}`));
  const files = model?.dataFiles.filter((file) => !isAvailable(file)) ?? [];
  if (!model || files.length === 0) return undefined;

  const modelled = failed.filter((each) => needsModel(assignment, each));
  const cases = await keepCases(modelled, (each) => model.needs(files, each, judge));
  if (cases.length === 0) return undefined;
  const names = files.map((path) => asCode(path, 80));
  return {
    findings: cases.map((each) => lacksFile(each, listed(names, "or"))),
    warnings: [
      `${assignment.id}: the model solution reads ${listed(files, "or")}, which students' programs do not get. Move it from the model's folder to supplied/.`,
    ],
  };
}

/** A public case uses a file that `findHiddenInputs` took for a hidden case's, as when its name is built from parts. */
async function findWithheldFiles(job: Job, failed: readonly Case[]): Promise<MissingData | undefined> {
  const { assignment, judge, model, modelWithoutHiddenInputs } = job;
  if (!model || !modelWithoutHiddenInputs) return undefined;

  const publicCases = failed.filter(({ hidden }) => !hidden);
  const cases = await keepCases(publicCases, (each) =>
    model.differsFrom(modelWithoutHiddenInputs, each, judge),
  );
  const [first] = cases;
  if (!first) return undefined;
  const files = shortened(listed(findHiddenInputs(assignment), "or"), 200);
  return {
    findings: cases.map((each) => lacksFile(each, "a data file")),
    warnings: [
      `${assignment.id}: the public case "${first.name}" uses ${files}, which only hidden cases name, so students' programs do not get it there. Write the file's whole name in a public case, or move it from supplied/ to the hidden case's \`files\`.`,
    ],
  };
}

/** A case that cannot be asked about is not kept. */
async function keepCases(cases: readonly Case[], isKept: (each: Case) => Promise<boolean>): Promise<Case[]> {
  const kept: Case[] = [];
  for (const each of cases) {
    if (await isKept(each).catch(() => false)) kept.push(each);
  }
  return kept;
}

function lacksFile({ name }: Case, file: string): MissingData["findings"][number] {
  return {
    code: "set-up-error",
    case: name,
    message: `This case needs ${file}, which the assignment does not give to your program.`,
    hint: "This is not your fault. The points wait for a person.",
    unsure: true,
  };
}
