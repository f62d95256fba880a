import { pathToFileURL } from "node:url";
import * as z from "zod";
import type { Assignment } from "../../core/assignment.js";
import type { AnyJudge } from "../../core/judge.js";
import { InputError, messageOf } from "../../support/errors.js";
import { nearest } from "../../support/nearest.js";
import { anyValue } from "../../support/yaml/fields.js";
import type { AnyKind } from "../kind.js";

const REQUIRED_STEPS = ["play", "assess"];
const STEPS = [...REQUIRED_STEPS, "prepare", "study", "review", "smaller", "size", "inspect"];

/** A judge in an instructor's own module. Only the module knows its keys, so any are accepted. */
export const customKind: AnyKind = {
  model: "optional",
  faultTitles: {},
  options: z.record(z.string(), anyValue),
  caseKeys: {},
  otherCaseKeys: anyValue,
  expand: (keys) => keys,
  create: importJudge,
  async preview(input, { model }, runModel) {
    const show = (value: unknown): string => JSON.stringify(value, undefined, 2);
    const outcome =
      model === undefined
        ? "There is no model solution to run."
        : `The model solution: ${show(await runModel())}`;
    return `Input: ${show(input)}\n${outcome}\n`;
  },
};

async function importJudge(options: Assignment["options"], assignment: Assignment): Promise<AnyJudge> {
  const file = assignment.judge;
  const url = pathToFileURL(file).href;
  let judge: unknown;
  try {
    const { default: exported } = (await import(url)) as { default?: unknown };
    judge = typeof exported === "function" ? await exported(options, assignment) : exported;
  } catch (error) {
    const line =
      error instanceof Error ? /^\d+/.exec(error.stack?.split(`${url}:`)[1] ?? "")?.[0] : undefined;
    const remedy = `It must be a JavaScript module (.mjs); \`node ${file}\` shows where a syntax error is.`;
    const message = `This judge failed to load: ${messageOf(error).replace(/\.$/, "")}.`;
    throw new InputError(
      line ? { file, line: Number(line), message } : { file, message: `${message} ${remedy}` },
    );
  }
  const faults = faultsOf(judge);
  if (faults.length > 0) throw new InputError(faults.map((message) => ({ file, message })));
  return judge as AnyJudge;
}

function faultsOf(judge: unknown): string[] {
  if (typeof judge !== "object" || judge === null) {
    return [
      "This module gives no judge. Write `export default { play, assess }`, or a function that returns that.",
    ];
  }
  return STEPS.flatMap((step) => {
    const value: unknown = Reflect.get(judge, step);
    if (typeof value === "function" || (value === undefined && !REQUIRED_STEPS.includes(step))) return [];
    const others = Object.keys(judge).filter((key) => !STEPS.includes(key));
    const typo = nearest(step, others);
    return [
      `The judge's \`${step}\` must be a function. ${typo ? `Rename \`${typo}\`.` : "See docs/api.md."}`,
    ];
  });
}
