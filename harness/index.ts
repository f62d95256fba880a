export { grade, type GradeOptions, type Progress } from "./grade.js";
export type { ResultJson, ResultsJson } from "./report/results-json.js";
export type { Diagnosis, DiffLine, Evidence, Finding, Highlight, Note } from "./judge/finding.js";
export type { Context, Judge, JudgedTrial, Review, Trial, Work } from "./judge/judge.js";
export type { Answerer, Ending, Json, Program, Run, TextFile, Turn } from "./run/program.js";
export { InputError } from "./support/errors.js";
