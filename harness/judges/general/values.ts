import type { Json } from "../../support/json.js";
import type { Call, GeneralOptions } from "./input.js";
import { isWithin } from "./lines.js";

/** Correct programs round differently (0.1 + 0.2 is not 0.3), so this much is always allowed, as in `math.isclose`. */
const ROUNDING = { relative: 1e-9, absolute: 1e-12 };

export function sameValue(
  expected: Json | undefined,
  actual: Json | undefined,
  options: GeneralOptions,
): boolean {
  if (typeof expected === "number" && typeof actual === "number") {
    const { tolerance = 0 } = options;
    if (Number.isSafeInteger(expected) && Number.isSafeInteger(actual))
      return Math.abs(expected - actual) <= tolerance;
    return isWithin(
      expected,
      actual,
      Math.max(tolerance, ROUNDING.absolute, ROUNDING.relative * Math.abs(expected)),
    );
  }
  if (typeof expected !== "object" || typeof actual !== "object" || !expected || !actual)
    return expected === actual;
  const found = new Map(Object.entries(actual));
  const wanted = Object.entries(expected);
  return (
    Array.isArray(expected) === Array.isArray(actual) &&
    wanted.length === found.size &&
    wanted.every(([key, value]) => sameValue(value, found.get(key), options))
  );
}

/** A value as Python source. */
export function pythonValue(value: Json): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(pythonValue).join(", ")}]`;
  const entries = Object.entries(value).map(([key, each]) => `${pythonValue(key)}: ${pythonValue(each)}`);
  return `{${entries.join(", ")}}`;
}

export function pythonCall({ call, args }: Call): string {
  return `${call}(${args.map(pythonValue).join(", ")})`;
}
