/** What a case file sets for the tests whose names match a pattern. */
export type TestOverride = { match: string; weight?: number; hidden?: boolean; criterion?: string };

/** A whole test file, until its tests have been found. `tests` is its path from the `tests/` folder. */
export type SuiteInput = { tests: string; overrides: TestOverride[] };

/** One test of that file, by the id that its host gave it. */
export type TestInput = { tests: string; test: string };

/** A test's name less its parameters: `test_double[2-4]` and `double(int) [1] 2, 4` lose all from the bracket. */
export function withoutParameters(name: string): string {
  return name.replace(/(?<=.)\s*[[(#].*$/s, "");
}
