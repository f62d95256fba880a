import { Grid, lettersOf, type Placement } from "../../../reference/crossword/grid.js";
import { alignments, keepsClear } from "../../../reference/crossword/placement.js";

/** A word that is not on the grid. */
export interface Skip {
  word: string;
  /** The words that were on the grid at its last turn. */
  before: Placement[];
  /** Its legal places then, edges aside. With nothing before it, it may go anywhere and this is empty. */
  places: Placement[];
}

export interface Replay {
  /** The placed words, in the order of the list. */
  placed: Placement[];
  skips: Skip[];
  /** The layout cannot arise in this order, so the program came back to words that it had skipped. */
  retried: boolean;
}

/** Rebuilds the student's own legal layout word by word, to see what each missing word faced at its turn. */
export function replay(runs: readonly Placement[], final: Grid, order: readonly string[]): Replay {
  const hasInnerWords = order.some(
    (word) => !runs.some((run) => run.word === word) && innerPlaces(word, runs, final).length > 0,
  );
  const skipped = replayOnce(runs, final, order, false);
  if (!hasInnerWords) return skipped;
  const covered = replayOnce(runs, final, order, true);
  const faults = ({ skips, retried }: Replay): number => Number(retried) + skips.filter(hadPlace).length;
  return faults(covered) <= faults(skipped) ? covered : skipped;
}

/** Whether the word could have been placed, edges aside. */
export function hadPlace({ places, before }: Skip): boolean {
  return places.length > 0 || before.length === 0;
}

/** `plan` inside `plane` may have been placed and then laid over, or skipped. Both are allowed. */
function replayOnce(
  runs: readonly Placement[],
  final: Grid,
  order: readonly string[],
  placesInner: boolean,
): Replay {
  const grid = new Grid();
  const waiting = [...runs];
  const placed: Placement[] = [];
  const skips: Skip[] = [];
  let retried = false;
  const joins = (placement: Placement, other = grid): boolean =>
    other.size === 0 || lettersOf(placement).some(({ row, col }) => other.at(row, col));

  for (const [turn, word] of order.entries()) {
    const own = waiting.filter((run) => run.word === word);
    const comesAgain = order.lastIndexOf(word) > turn;
    const inner =
      own.length > 0 || placed.some((each) => each.word === word) ? [] : innerPlaces(word, runs, final);
    const next = new Grid(
      inner.length > 1
        ? order
            .flatMap((each) => waiting.filter((run) => run.word === each))
            .slice(0, 1)
            .flatMap(lettersOf)
        : [],
    );
    const placement =
      own.find((run) => joins(run)) ??
      (comesAgain ? undefined : own[0]) ??
      (placesInner || grid.size === 0
        ? inner.find((each) => joins(each, grid.size === 0 ? next : grid))
        : undefined);
    if (placement) {
      retried ||= !joins(placement);
      if (waiting.includes(placement)) waiting.splice(waiting.indexOf(placement), 1);
      grid.place(placement);
      placed.push(placement);
    } else if (inner.length === 0 && !runs.some((run) => run.word === word) && order.indexOf(word) === turn) {
      skips.push({ word, before: [...placed], places: legalPlaces(grid, word) });
    }
  }
  if (!retried && waiting.length === 0) return { placed, skips, retried };
  const all = [...placed, ...waiting];
  return {
    placed: all,
    skips: skips.map(({ word }) => ({ word, before: all, places: legalPlaces(final, word) })),
    retried: true,
  };
}

function legalPlaces(grid: Grid, word: string): Placement[] {
  return alignments(grid, word).filter((placement) => keepsClear(grid, placement));
}

/** Where a word lies inside a longer one. A one-letter word lies wherever its letter does. */
function innerPlaces(word: string, runs: readonly Placement[], final: Grid): Placement[] {
  if (word.length === 1) {
    return final
      .letters()
      .flatMap(({ row, col, letter }) =>
        letter === word ? [{ word, row, col, direction: "across" as const }] : [],
      );
  }
  return runs.flatMap((run) =>
    run.word.includes(word)
      ? lettersOf(run).flatMap(({ row, col }, index) =>
          run.word.startsWith(word, index) ? [{ ...run, word, row, col }] : [],
        )
      : [],
  );
}
