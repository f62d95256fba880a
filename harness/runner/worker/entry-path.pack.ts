/** A pack has one bundle, which serves as the command and as the worker. */
export const WORKER_BUNDLE = "grade.js";
