export type { Diagnosis, DiffLine, Evidence, Finding, Highlight, Note } from "./judge/finding.js";
export type { Context, Judge, JudgedTrial, Review, Trial, Work } from "./judge/judge.js";
export type { Answerer, Ending, Json, Program, Run, TextFile, Turn } from "./run/program.js";
export { InputError } from "./support/errors.js";
