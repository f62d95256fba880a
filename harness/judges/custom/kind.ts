import * as z from "zod";
import { anyValue } from "../../support/yaml/fields.js";
import type { AnyKind } from "../kind.js";

/** A judge in an instructor's own module. Only the module knows its keys, so any are accepted. */
export const customKind: AnyKind = {
  model: "optional",
  faultTitles: {},
  options: z.record(z.string(), anyValue),
  caseKeys: {},
  otherCaseKeys: anyValue,
  expand: (keys) => keys,
  create: async (options, assignment) => (await import("./import-judge.js")).importJudge(options, assignment),
  async preview(input, { model }, runModel) {
    const show = (value: unknown): string => JSON.stringify(value, undefined, 2);
    const outcome =
      model === undefined
        ? "There is no model solution to run."
        : `The model solution: ${show(await runModel())}`;
    return `Input: ${show(input)}\n${outcome}\n`;
  },
};
