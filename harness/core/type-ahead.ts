import type { Answerer } from "./program.js";

/** Lines that a host has before a run starts, so that the program never waits for the grader. */
export interface TypeAhead {
  lines: readonly string[];
  /** What happens if the program reads again after the last line. */
  end: "stop" | "end-of-input";
}

/** What the program had printed since the last line, each time that it waited for one. */
export interface Read {
  printed: string;
  errors: string;
}

/** An answerer that can often tell beforehand what it will type. A wrong forecast only costs a second run. */
export type Forecaster = Answerer & { forecast?: () => TypeAhead | undefined };

export function withForecast(answer: Answerer, forecast: Forecaster["forecast"]): Forecaster {
  return Object.assign((printed: string, errors: string) => answer(printed, errors), { forecast });
}

export const typeNothing = withForecast(
  () => null,
  () => ({ lines: [], end: "end-of-input" }),
);

/** Shows the answerer each read in turn. False as soon as it would have typed anything else. */
export function confirmTyping(answer: Answerer, { lines, end }: TypeAhead, reads: readonly Read[]): boolean {
  const afterLast = end === "stop" ? undefined : null;
  return reads.every(({ printed, errors }, index) => answer(printed, errors) === (lines[index] ?? afterLast));
}
