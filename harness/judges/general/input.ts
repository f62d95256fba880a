import type { Json } from "../../support/json.js";

export type Dialogue = { input: string[] };
export type Call = { call: string; args: Json[] };

/** A transcript case, once it is loaded. */
export type GeneralInput = Dialogue | Call;

export const SPACINGS = ["exact", "trim", "collapse", "ignore"] as const;
export const PROMPT_RULES = ["format", "exact", "ignore"] as const;

export type GeneralOptions = {
  spacing: (typeof SPACINGS)[number];
  ignoreCase: boolean;
  /** How far a number may be from the model's. Without it, printed numbers are compared as text. */
  tolerance?: number;
  /** What a differently worded prompt costs: the `format` deduction, the case, or nothing. */
  prompts: (typeof PROMPT_RULES)[number];
};

export const DRIVER_FOLDER = "harness/judges/general/call_driver";
