import * as z from "zod";

export const pythonStyleRules = z.strictObject({
  comments: z.boolean().default(true).describe("Functions are explained by a docstring or a comment."),
  minFunctionLines: z
    .int()
    .min(1)
    .default(6)
    .describe("A function with fewer lines of code than this needs no comment."),
  names: z.boolean().default(true).describe("The names of functions and variables say what they are for."),
  allowedNames: z
    .array(z.string())
    .default([])
    .describe("More names to accept, besides the usual short ones such as i, j, r, c, x, y and L."),
  maxLineLength: z.int().min(0).default(120).describe("The longest line of code. 0 turns the rule off."),
  maxFunctionLines: z
    .int()
    .min(0)
    .default(100)
    .describe("The most lines of code in one function. 0 turns the rule off."),
  tolerance: z
    .number()
    .min(0)
    .max(1)
    .default(0.2)
    .describe("The part of the functions or names, from 0 to 1, that may break a rule free of charge."),
});

export type PythonStyleRules = z.output<typeof pythonStyleRules>;
