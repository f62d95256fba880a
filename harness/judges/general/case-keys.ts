import * as z from "zod";
import type { Draw } from "../../core/program.js";
import type { SuiteInput } from "../../core/test-suite.js";
import type { Language } from "../../languages/language.js";
import { pathsClash } from "../../support/file-names.js";
import { UNPORTABLE, unportablePaths } from "../../support/safe-name.js";
import { type Mistake, quoted } from "../../support/yaml/explain.js";
import {
  anyValue,
  isMapping,
  listOrText,
  Literal,
  number,
  oneOf,
  text,
  typedLine,
} from "../../support/yaml/fields.js";
import type { ValidKeys } from "../../support/yaml/yaml-file.js";
import { EXTRA_COMPARISONS, type GeneralInput } from "./input.js";
import { splitArguments } from "./shell-words.js";
import { suiteInput, testKeys } from "./test-keys.js";

const FUNCTION_NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;

const asOne = (line: string): string[] => [line];
const anyText = z.preprocess((value) => (value instanceof Literal ? value.typed : value), text(z.string()));

/** Regular expressions, as a list or just one. */
export const patterns = listOrText(
  z.array(
    text(z.string().min(1)).superRefine((pattern, context) => {
      try {
        RegExp(pattern);
      } catch {
        context.addIssue(
          `is not a regular expression: ${quoted(pattern)}. Put a backslash before any \`(\`, \`[\`, \`*\` or \`+\` that stands for itself.`,
        );
      }
    }),
  ),
  asOne,
);

const files = z.record(z.string(), anyText).superRefine((given, context) => {
  const paths = Object.keys(given);
  const unportable = unportablePaths(paths);
  for (const path of paths) {
    const isInside = path.split("/").every((part) => /^(?!\.\.?$)[^\\:*?"<>|\p{Cc}]{1,100}$/u.test(part));
    if (!isInside)
      context.addIssue(
        `cannot hold ${quoted(path)}. Name a file inside the working folder, as in \`data/in.txt\`.`,
      );
    else if (paths.some((other) => other.length > path.length && pathsClash(path, other)))
      context.addIssue(`has ${quoted(path)} both as a file and as a folder. Rename one.`);
    else if (unportable.includes(path) && !paths.some((other) => other !== path && pathsClash(path, other)))
      context.addIssue(`cannot hold ${quoted(path)}. ${UNPORTABLE} Rename it.`);
  }
});

const whole = number(z.int());
const drawGroup = z
  .strictObject({
    from: whole.optional(),
    to: whole.optional(),
    values: listOrText(z.array(whole)).optional().describe("Whole numbers, each from `from` to `to`."),
    items: listOrText(z.array(text())).optional().describe("What a choice from a list gives."),
    fractions: listOrText(z.array(number(z.number().min(0).lt(1)))).optional(),
  })
  .superRefine(({ from, to, values, items, fractions }, context) => {
    if ([values, items, fractions].filter(Boolean).length !== 1)
      context.addIssue(
        "needs one of `values`, `items` and `fractions`, as in `{ from: 1, to: 6, values: [3, 5] }`.",
      );
    else if (values && (from === undefined || to === undefined))
      context.addIssue(
        "needs `from` and `to`, so that a program that draws 0 to 5 and adds 1 gets the same number.",
      );
    else if (values?.some((value) => value < Number(from) || value > Number(to)))
      context.addIssue(`has a value that is not from ${from} to ${to}. Correct it, or the range.`);
  });

const numberText = text().refine(
  (typed) => /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(typed),
  "must be a number, such as 3 or -2.5.",
);
const expectations = z
  .strictObject({
    value: anyValue.optional().describe("What the call or the expression gives."),
    raises: text().optional().describe("The class of the exception."),
    output: anyText.optional().describe("All that is printed, with or without the prompts."),
    contains: listOrText(z.array(text()), asOne)
      .optional()
      .describe("Words or phrases that must be printed."),
    lacks: listOrText(z.array(text()), asOne).optional().describe("Words or phrases that must not be."),
    matches: patterns.optional().describe("Regular expressions that must match somewhere in the output."),
    numbers: listOrText(z.array(numberText).min(1))
      .optional()
      .describe("Numbers that must be printed in this order."),
    files: files.optional().describe("What files must hold afterwards."),
    exitStatus: number(z.int().min(0).max(255)).optional(),
  })
  .refine(
    (given) =>
      Object.entries(given).some(
        ([key, each]) => key === "value" || typeof each !== "object" || Object.keys(each ?? {}).length > 0,
      ),
    "is empty, so every program would pass. Add a key such as `output`, or remove it.",
  );

export const caseKeys = {
  input: listOrText(z.array(typedLine).max(1000), (block) => block.replace(/\n$/, "").split("\n"))
    .optional()
    .describe("The lines to type, as a list or a block. [] runs the program with none."),
  call: text()
    .refine(
      (name) => FUNCTION_NAME.test(name),
      "must be only a function's name. Put its arguments under `args`, or use `eval`.",
    )
    .optional()
    .describe("The Python function to call."),
  args: z.array(anyValue).optional().describe("The function's arguments."),
  eval: text().optional().describe("Statements, then an expression, in the assignment's language."),
  argv: listOrText(z.array(typedLine), splitArguments).optional().describe("Command-line arguments."),
  files: files.optional().describe("Names and contents of files in the working folder."),
  draws: z
    .preprocess(
      (value) => (isMapping(value) ? [value] : value),
      z.array(drawGroup).meta({ type: ["array", "object"] }),
    )
    .optional()
    .describe("What random draws give, in order."),
  compare: listOrText(z.array(oneOf(EXTRA_COMPARISONS)))
    .optional()
    .describe("What else must match the model's."),
  ignoreLines: patterns.optional().describe("Lines of output that match one of these are left out."),
  expect: expectations.optional().describe("The answer, in place of the model solution's."),
  ...testKeys,
};

type Keys = ValidKeys<typeof caseKeys>;

export function mistakesIn(keys: Keys, language: Language): Mistake[] {
  const { input, call, args, argv, files: given, draws, compare = [], expect } = keys;
  const hasCode = call !== undefined || keys.eval !== undefined;
  const besideTests = Object.entries(keys).find(
    ([key, value]) => value !== undefined && !(key in testKeys),
  )?.[0];
  const checks: [isWrong: unknown, message: string, ...path: string[]][] = [
    [
      keys.overrides && keys.tests === undefined,
      "`overrides` needs `tests`, the test file. Add it.",
      "overrides",
    ],
    [
      keys.tests !== undefined && besideTests,
      `A case with \`tests\` cannot have \`${besideTests}\`. Remove it, or make two cases.`,
      besideTests ?? "",
    ],
    [args && call === undefined, "`args` needs `call`, the name of the function. Add it.", "args"],
    [
      !hasCode && !input && !argv && !given && !draws && !expect && keys.tests === undefined,
      "This case has no `input`, `call`, `eval` or `tests`. To type nothing, write `input: []`.",
    ],
    [
      call !== undefined && keys.eval !== undefined,
      "A case cannot have both `call` and `eval`. Make two cases.",
      "eval",
    ],
    [
      call !== undefined && input,
      "A case cannot have both `call` and `input`. Use `eval` for a function that reads input.",
      "input",
    ],
    [
      call !== undefined && !language.callsFunctions,
      `\`call\` is only for Python. Use \`eval\` for ${language.title}.`,
      "call",
    ],
    [
      hasCode && argv,
      "`argv` is for a run of the whole program. Remove it, or the `call` or `eval`.",
      "argv",
    ],
    [
      compare.length > 0 && expect,
      "`compare` is about the model solution, which a case with `expect` does not use. Remove one.",
      "compare",
    ],
    [
      compare.includes("args") && call === undefined,
      "Only a `call` has `args` to compare. In an `eval`, end with the variable.",
      "compare",
    ],
    [
      compare.includes("message") && keys.eval === undefined,
      "Only an `eval` has an exception whose `message` can be compared.",
      "compare",
    ],
    [
      expect?.value !== undefined && !hasCode,
      "Only a `call` or an `eval` has a `value`. For what is printed, use `output`.",
      "expect",
      "value",
    ],
    [expect?.raises !== undefined && keys.eval === undefined, "`raises` needs `eval`.", "expect", "raises"],
    [
      expect?.raises !== undefined && expect.value !== undefined,
      "An expression cannot both give a `value` and raise. Remove one.",
      "expect",
      "raises",
    ],
  ];
  const [, message, ...path] = checks.find(([isWrong]) => isWrong) ?? [];
  return message === undefined ? [] : [{ path, message }];
}

export function inputOf({
  input,
  call,
  args = [],
  eval: source,
  draws,
  tests,
  overrides,
  ...rest
}: Keys): GeneralInput | SuiteInput {
  if (tests !== undefined) return suiteInput(tests, overrides);
  const scripted = draws?.flatMap(({ from = 0, to = 0, values = [], items = [], fractions = [] }): Draw[] => [
    ...values.map((value) => ({ value, from, to })),
    ...items.map((item) => ({ item })),
    ...fractions.map((fraction) => ({ fraction })),
  ]);
  const common = { ...rest, ...(scripted && { draws: scripted }) };
  if (call !== undefined) return { call, args, ...common };
  return source === undefined
    ? { input: input ?? [], ...common }
    : { eval: source, ...(input && { input }), ...common };
}
