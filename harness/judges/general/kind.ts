import * as z from "zod";
import { anyValue, flag, listOrText, number, oneOf, text, typedLine } from "../../support/yaml/fields.js";
import type { JudgeKind } from "../kind.js";
import { DRIVER_FOLDER, type GeneralInput, type GeneralOptions, PROMPT_RULES, SPACINGS } from "./input.js";
import type { Transcript } from "./play.js";

const PYTHON_NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;

const caseKeys = {
  input: listOrText(z.array(typedLine).max(1000), (block) => block.replace(/\n$/, "").split("\n"))
    .optional()
    .describe("The lines to type, as a list or a block. [] runs the program with none."),
  call: text()
    .refine(
      (name) => PYTHON_NAME.test(name),
      "must be only a function's name. Put its arguments under `args`.",
    )
    .optional()
    .describe("The Python function to call."),
  args: z.array(anyValue).optional().describe("The function's arguments."),
};

export const generalKind: JudgeKind<typeof caseKeys, GeneralInput, GeneralOptions> = {
  model: "required",
  driverFolder: DRIVER_FOLDER,
  faultTitles: {
    "wrong-output": "The output is wrong",
    "wrong-result": "The function returns the wrong value",
    "no-function": "A function is missing or misnamed",
    format: "The wording or drawing differs from the handout",
  },
  codes: { failing: ["wrong-output", "wrong-result", "no-function"], deducted: ["format", "interface"] },
  options: z.strictObject({
    spacing: oneOf(SPACINGS)
      .default("trim")
      .describe("Which differences in spaces and blank lines are free."),
    ignoreCase: flag.default(false).describe("Whether capitals and small letters are the same in output."),
    tolerance: number(z.number().min(0)).optional().describe("How far a number may be from the model's."),
    prompts: oneOf(PROMPT_RULES).default("format").describe("What a differently worded prompt costs."),
  }),
  caseKeys,
  mistakes({ input, call, args }, language) {
    const mistake = (message: string, ...path: string[]): { path: string[]; message: string }[] => [
      { path, message },
    ];
    if (call === undefined) {
      if (args) return mistake("`args` needs `call`, the name of the function. Add it.", "args");
      return input ? [] : mistake("This case has no `input` or `call`. To type nothing, write `input: []`.");
    }
    if (input) return mistake("A case cannot have both `call` and `input`. Make two cases.", "input");
    return language.callsFunctions
      ? []
      : mistake(`\`call\` is only for Python. Use \`input\` for ${language.title}.`, "call");
  },
  expand: ({ input = [], call, args = [] }) => (call === undefined ? { input } : { call, args }),
  async create(options) {
    const { generalJudge } = await import("./judge.js");
    return generalJudge(options);
  },
  async preview(input, _assignment, runModel) {
    const { previewTranscript } = await import("./preview.js");
    return previewTranscript(input, (await runModel()) as Transcript);
  },
};
