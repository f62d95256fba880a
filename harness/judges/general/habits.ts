import type { Trial } from "../../core/judge.js";
import { groupBy, unique } from "../../support/lists.js";
import type { GeneralInput, GeneralOptions } from "./input.js";
import { numbersIn } from "./lines.js";
import type { Seen } from "./play.js";
import { remarkIn, type Speech, speechesOf, wordingOf } from "./speech.js";

/** How one program talks, over all the cases. Prompts and answers are held as their wording. */
export interface Manner {
  prompts: Set<string>;
  answers: Set<string>;
  /** For each prompt, those that other input brings up in its place, with the remarks in them. */
  rivals: Map<string, Map<string, string>>;
  /** For each prompt, the positions of the numbers in it that are worked out from the input. */
  results: Map<string, Set<number>>;
  /** The lines that always come before the opening prompt, when that is asked again and again. */
  menu: string[];
  /** Whether it never answers until it has read everything. */
  answersLast: boolean;
}

export interface Habits {
  model: Manner;
  student: Manner;
}

export function studyHabits(trials: readonly Trial<GeneralInput, Seen>[], options: GeneralOptions): Habits {
  const dialogues = trials.filter(({ input }) => "input" in input);
  const manner = (runs: readonly Seen[]): Manner =>
    mannerOf(runs.map(({ turns }) => speechesOf(turns, options)));
  return {
    model: manner(dialogues.flatMap(({ expected }) => expected ?? [])),
    student: manner(dialogues.map(({ seen }) => seen)),
  };
}

export function promptWording({ prompt, heard }: Speech): string {
  return wordingOf(prompt.join(" "), heard);
}

function mannerOf(runs: readonly Speech[][]): Manner {
  const rivals: Manner["rivals"] = new Map();
  const results: Manner["results"] = new Map();
  const places = placesOf(runs);
  for (const place of [...places, ...askingTheSame(runs)]) {
    const alike = groupBy(place, promptWording);
    for (const wording of alike.keys()) {
      const known = rivals.get(wording) ?? new Map<string, string>();
      for (const [other, [speech]] of alike) {
        if (other !== wording) known.set(other, wordingOf(remarkIn(speech!.prompt.join(" ")), speech!.heard));
      }
      rivals.set(wording, known);
    }
  }
  for (const [wording, speeches] of places.flatMap((place) => [...groupBy(place, promptWording)])) {
    results.set(wording, new Set([...(results.get(wording) ?? []), ...workedOut(speeches)]));
  }
  return {
    prompts: new Set(rivals.keys()),
    answers: new Set(
      runs.flatMap((run) => run.slice(1).flatMap(({ answers }) => answers.map((line) => wordingOf(line)))),
    ),
    rivals,
    results,
    menu: menuOf(runs),
    answersLast: runs.every((run) =>
      run.slice(1).every(({ waits, answers }) => !waits || answers.length === 0),
    ),
  };
}

/** Groups the turns that came after the same prompts. Within a group, only the input can explain a difference. */
function placesOf(runs: readonly Speech[][]): Speech[][] {
  const ids = new Map<string, number>();
  const placed = runs.flatMap((run) => {
    let place = 0;
    return run
      .filter(({ waits }) => waits)
      .map((speech) => {
        const here = place;
        const step = `${place} ${promptWording(speech)}`;
        place = ids.get(step) ?? ids.size + 1;
        ids.set(step, place);
        return { here, speech };
      });
  });
  return [...groupBy(placed, ({ here }) => here).values()].map((group) => group.map(({ speech }) => speech));
}

/** Groups the turns that put one question, whatever remark comes before it. */
function askingTheSame(runs: readonly Speech[][]): Speech[][] {
  const question = ({ prompt, heard }: Speech): string => {
    const text = prompt.join(" ");
    return wordingOf(text.slice(remarkIn(text).length), heard);
  };
  const groups = groupBy(
    runs.flatMap((run) => run.slice(1)),
    question,
  );
  groups.delete("");
  return [...groups.values()];
}

/** A count of turns is the same in every case, and the 3 of "number 1 of 3" was typed. Neither is a result. */
function workedOut(speeches: readonly Speech[]): number[] {
  const numbers = speeches.map(({ prompt }) => numbersIn(prompt.join(" ")));
  return [...numbers[0]!.keys()].filter(
    (slot) =>
      unique(numbers.map((each) => each[slot])).length > 1 &&
      speeches.some(({ heard }, i) => !heard.flatMap(numbersIn).includes(numbers[i]![slot]!)),
  );
}

function menuOf(runs: readonly Speech[][]): string[] {
  const opening = runs[0]?.[0];
  if (!opening?.waits) return [];
  const again = runs
    .flatMap((run) => run.slice(1))
    .filter((speech) => speech.waits && promptWording(speech) === promptWording(opening));
  let size = 0;
  const recurs = (back: number): boolean =>
    again.every(({ answers }) => answers.at(back) === opening.answers.at(back));
  while (again.length > 0 && size < opening.answers.length && recurs(-1 - size)) size++;
  return opening.answers.slice(opening.answers.length - size);
}
