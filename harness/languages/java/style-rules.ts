import * as z from "zod";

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
  tolerance: z
    .number()
    .min(0)
    .max(1)
    .default(0.15)
    .describe("The part of the comments or indented lines, from 0 to 1, that may be amiss free of charge."),
});

export type JavaStyleRules = z.output<typeof javaStyleRules>;
