import type { FaultTitles } from "../../core/fault-titles.js";
import { STYLE_TITLES } from "../style/titles.js";

export const RULE_TITLES: FaultTitles = {
  "no-recursion": "A function must be recursive",
  "no-recursion/*": "* must be recursive",
  forbidden: "The program may use something that is not allowed",
  "forbidden/*": "* is not allowed",
  "no-name": "No name at the top",
  ...STYLE_TITLES,
};

/** The findings of rules on how a program must work. A repair may not add one. */
export const RULE_CODES = ["no-recursion", "forbidden"];
