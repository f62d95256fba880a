import { join } from "node:path";
import type { Assignment } from "../core/assignment.js";
import { findDependencies } from "../runner/dependencies.js";
import { RunCache } from "../runner/run-cache.js";
import { userCache } from "../sandbox/staging.js";
import { digest } from "../support/digest.js";

/** What was found by running an assignment's model solution, kept in the user's cache until the assignment changes. */
export async function cachedForModel<Value>(
  topic: "tests" | "inputs",
  assignment: Assignment,
  find: () => Promise<Value>,
): Promise<Value> {
  const key = digest(findDependencies(assignment).verdicts, readRuntimeVariables());
  const cache = new RunCache(join(userCache(), topic, key));
  const known = cache.get<Value>("found");
  if (known) return known;
  const value = cache.set("found", await find());
  try {
    cache.save();
  } catch {
    // Without a cache that can be written, it is found again next time.
  }
  return value;
}

/** A test may skip itself on some runtimes. These choose the runtime, and are much quicker to read than to follow. */
function readRuntimeVariables(): unknown {
  return Object.entries(process.env)
    .filter(([name]) => /^(PATH|GRIDMARK_(?!STATS).*|.*_HOME)$/i.test(name))
    .sort(([a], [b]) => a.localeCompare(b));
}
