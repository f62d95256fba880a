import * as z from "zod";

const fraction = z.number().min(0).max(1);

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
  tolerance: fraction
    .default(0.2)
    .describe("The part of the functions or names, from 0 to 1, that may break a rule free of charge."),
});

export const javaStyleRules = z.strictObject({
  naming: z
    .boolean()
    .default(true)
    .describe("Classes are UpperCamelCase, constants UPPER_CASE, and methods and variables lowerCamelCase."),
  allowedNames: z.array(z.string()).default([]).describe("Names that the naming rule always accepts."),
  classComments: z.boolean().default(true).describe("Each top-level class has a comment."),
  methodComments: z.boolean().default(true).describe("Each method has a comment."),
  minMethodLines: z
    .int()
    .min(1)
    .default(4)
    .describe("A method with fewer lines of code than this, such as a getter, needs no comment."),
  attributeComments: z
    .enum(["all", "short-names", "none"])
    .default("short-names")
    .describe("Which attributes need a comment: all, those whose names have one or two letters, or none."),
  indentation: z
    .boolean()
    .default(true)
    .describe("Statements in a block line up, further in than the line that opens the block."),
  tolerance: fraction
    .default(0.15)
    .describe("The part of the comments or indented lines, from 0 to 1, that may be amiss free of charge."),
});

export type PythonStyleRules = z.output<typeof pythonStyleRules>;
export type JavaStyleRules = z.output<typeof javaStyleRules>;
