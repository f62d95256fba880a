/** The bundle that a worker thread runs, relative to the package. */
export const WORKER_BUNDLE = "dist/judge-worker.js";
