import type { FaultTitles } from "../../core/fault-titles.js";

/** For a judge that checks style. */
export const STYLE_TITLES: FaultTitles = { style: "Readability", "style/*": "Readability: *" };
