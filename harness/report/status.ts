import type { Result } from "../mark/result.js";

/** What stands between a mark and its release, most urgent first. */
export type Status = "review" | "held" | "pending" | "final";

export function statusOf(result: Result): Status {
  if (result.needsReview) return "review";
  if (result.staff?.hold) return "held";
  return result.pending > 0 ? "pending" : "final";
}
