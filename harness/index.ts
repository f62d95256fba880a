export { grade, type GradeOptions, type Progress } from "./workflows/grade/grade.js";
export type { ResultJson, ResultsJson } from "./report/results-json.js";
export type { Diagnosis, DiffLine, Evidence, Finding, Highlight, Note } from "./core/finding.js";
export type { Context, Judge, JudgedTrial, Review, Trial, Variation, Work } from "./core/judge.js";
export type { Answerer, Ending, Program, Run, RunOptions, TextFile, Turn } from "./core/program.js";
export type { Value } from "./core/value.js";
export type { Json } from "./support/json.js";
export { InputError } from "./support/errors.js";
