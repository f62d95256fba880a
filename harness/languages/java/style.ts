import type { Finding } from "../../core/finding.js";
import type { TextFile } from "../../core/program.js";
import {
  type Checked,
  oncePerName,
  type StyleRule,
  styleFindings,
  WORST_NAME_SHARE,
} from "../style/style-finding.js";
import { parseFiles } from "../syntax/parsed-file.js";
import { attributeComments, classComments, methodComments } from "./comments.js";
import { javaIndentation } from "./indentation.js";
import { java } from "./language.js";
import { javaNames } from "./names.js";
import type { JavaStyleRules } from "./style-rules.js";

/**
 * Shares of the style deduction. Naming and indentation affect every line, so they weigh most. Comments share the
 * other 0.4 by how much each kind has to explain: a method most, an attribute least.
 */
const WEIGHTS = {
  naming: 0.3,
  indentation: 0.3,
  methodComments: 0.25,
  classComments: 0.1,
  attributeComments: 0.05,
};
/** Indentation costs its whole weight once this share of lines is wrong. Even in chaos, some lines are right by chance. */
const WORST_INDENTATION_SHARE = 0.75;

/** Measures naming, comments and indentation against the usual Java conventions. */
export async function checkJavaStyle(files: readonly TextFile[], rules: JavaStyleRules): Promise<Finding[]> {
  const parsed = await parseFiles(files, java);
  const tolerant = (places: Checked[]): Pick<StyleRule, "places" | "free"> => ({
    places,
    free: rules.tolerance * places.length,
  });
  const names = rules.naming
    ? oncePerName(parsed.flatMap((each) => javaNames(each, rules.allowedNames)))
    : [];
  const indented = rules.indentation ? parsed.flatMap(javaIndentation) : [];
  const attributes = rules.attributeComments;
  return styleFindings([
    {
      topic: "naming",
      weight: WEIGHTS.naming,
      places: names,
      free: 0,
      worst: names.length * WORST_NAME_SHARE,
      complaint: "Some names break Java's conventions",
      hint: "Write classes like `GameBoard`, methods and variables like `findWord`, and constants like `MAX_SEED`.",
    },
    {
      topic: "class-comments",
      weight: WEIGHTS.classComments,
      ...tolerant(rules.classComments ? parsed.flatMap(classComments) : []),
      complaint: "Some classes have no comment",
      hint: "Above each class, say in a sentence what it is for.",
    },
    {
      topic: "method-comments",
      weight: WEIGHTS.methodComments,
      ...tolerant(
        rules.methodComments ? parsed.flatMap((each) => methodComments(each, rules.minMethodLines)) : [],
      ),
      complaint: "Some methods have no comment",
      hint: "Above each method, say what it does, what its parameters mean and what it returns.",
    },
    {
      topic: "attribute-comments",
      weight: WEIGHTS.attributeComments,
      ...tolerant(attributes === "none" ? [] : parsed.flatMap((each) => attributeComments(each, attributes))),
      complaint: "Some attributes need a comment",
      hint: "Above or beside each attribute, say what it holds.",
    },
    {
      topic: "indentation",
      weight: WEIGHTS.indentation,
      ...tolerant(indented),
      worst: indented.length * WORST_INDENTATION_SHARE,
      complaint: "The indentation of some lines does not show which block they are in",
      hint: "Go in one step after each `{`, and back out at its `}`. Your editor's Format command does this for you.",
    },
  ]);
}
