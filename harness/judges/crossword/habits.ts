import { Grid, GRID_SIZE, type Placement } from "../../../reference/crossword/grid.js";
import { liesOnGrid } from "../../../reference/crossword/placement.js";
import { minBy, sum } from "../../support/lists.js";
import {
  type Anchor,
  anchorsFor,
  type Axis,
  type Frame,
  frameOf,
  type Size,
  sizeOf,
  type Span,
  spanOf,
} from "./frame.js";
import type { Box } from "./legality.js";
import { inOrder, type Order, ORDERS } from "./orders.js";
import { learnStyle, type Printout, readGrid, type Reading, type Style } from "./reader/read-grid.js";
import { replay, type Replay, type Skip } from "./replay.js";

export interface Sample extends Printout {
  /** The list as the program left it. */
  left: readonly string[];
}

/** A word that was left out though it had a place. */
export interface Miss extends Skip {
  /** Its places inside the frame; none, if it was the first word. */
  fits: Placement[];
}

/** One grid, read in the light of all the others. */
export interface Analysis {
  reading: Reading | undefined;
  frame: Frame;
  /** Only for a legal or empty grid. */
  replay?: Replay;
  misses: Miss[];
}

interface Explanation {
  order: Order;
  anchors: Partial<Record<Axis, Anchor>>;
  misses: number;
  retried: number;
}

const WHOLE: Frame = { row: 0, col: 0, height: GRID_SIZE, width: GRID_SIZE, isKnown: true };

/** What holds for all of one program's grids: how they are drawn, where their edges are, and its order of words. */
export class Habits {
  readonly style: Style;
  readonly size: Size & { isRowShort: boolean };
  readonly order: Order;
  /** The share of its layouts that cannot arise in that order. */
  readonly retriedShare: number;
  readonly printsGrids: boolean;
  /** The share of its grids of several words that are illegal as read. */
  readonly illegalShare: number;
  readonly crossesWords: boolean;
  readonly #anchors: Explanation["anchors"];
  readonly #readings = new Map<string, Reading | undefined>();
  readonly #replays = new Map<Reading, Map<string, Replay>>();

  constructor(samples: readonly Sample[], allowReordering: boolean) {
    this.style = learnStyle(samples);
    const readings = samples.flatMap((sample) => this.#read(sample) ?? []);
    this.size = sizeOf(readings);
    const several = samples.flatMap((sample) => (sample.words.length > 1 ? (this.#read(sample) ?? []) : []));
    this.illegalShare =
      several.filter(({ legality }) => !legality.isLegal).length / Math.max(1, several.length);
    this.printsGrids = readings.length > 0;
    this.crossesWords = readings.some(({ legality }) =>
      legality.placed.some((a) => legality.placed.some((b) => crosses(a, b))),
    );
    const legal = samples.filter((sample) => this.#read(sample)?.legality.isLegal);
    const best = this.#explain(legal, allowReordering ? (Object.keys(ORDERS) as Order[]) : ["as listed"]);
    this.order = best.order;
    this.retriedShare = best.retried / Math.max(1, legal.length);
    this.#anchors = best.anchors;
  }

  analyse(sample: Sample): Analysis {
    const reading = this.#read(sample);
    if (!reading) {
      const played = replay([], new Grid(), inOrder(this.order, sample.words, sample.left));
      return {
        reading,
        frame: WHOLE,
        replay: played,
        misses: missesOf(played, WHOLE, this.#longest).slice(0, 1),
      };
    }
    const played = reading.legality.isLegal ? this.#replay(sample, this.order) : undefined;
    const first =
      played?.placed[0] ??
      reading.legality.placed.find(({ word }) => word === inOrder(this.order, sample.words, sample.left)[0]);
    const frame = frameOf(spansOf(reading, first), this.#anchors, this.size);
    return { reading, frame, replay: played, misses: played ? missesOf(played, frame, this.#longest) : [] };
  }

  get #longest(): number {
    return Math.min(GRID_SIZE, Math.max(this.size.row, this.size.col));
  }

  #read(sample: Sample): Reading | undefined {
    const key = `${sample.words.join()}\n${sample.text}`;
    if (!this.#readings.has(key)) this.#readings.set(key, readGrid(sample, this.style));
    return this.#readings.get(key);
  }

  #replay(sample: Sample, order: Order): Replay {
    const reading = this.#read(sample)!;
    const words = inOrder(order, sample.words, sample.left);
    const known = this.#replays.get(reading) ?? new Map<string, Replay>();
    if (!known.has(words.join()))
      known.set(words.join(), replay(reading.legality.placed, reading.grid, words));
    this.#replays.set(reading, known);
    return known.get(words.join())!;
  }

  /**
   * An order that clears the program wins. Otherwise an order also answers for each layout that it cannot
   * explain, or a far-fetched one would excuse real faults as retries.
   */
  #explain(samples: readonly Sample[], orders: readonly Order[]): Explanation {
    const explanations: Explanation[] = [];
    for (const order of orders) {
      const explanation = this.#explainIn(samples, order);
      if (explanation.misses + explanation.retried === 0) return explanation;
      explanations.push(explanation);
    }
    return minBy(explanations, ({ misses, retried }) => (misses > 0 ? 1e6 : 0) + misses + retried)!;
  }

  #explainIn(samples: readonly Sample[], order: Order): Explanation {
    const grids = samples.map((sample) => {
      const played = this.#replay(sample, order);
      return { played, spans: spansOf(this.#read(sample)!, played.placed[0]) };
    });
    const [rows, cols] = (["row", "col"] as const).map((axis): (Anchor | undefined)[] => {
      const anchors =
        grids.length === 0
          ? [() => 0]
          : anchorsFor(
              grids.map(({ spans }) => spans[axis]),
              this.size[axis],
            );
      return anchors.length > 0 ? anchors : [undefined];
    });
    const doubtful = grids.filter(({ played }) =>
      played.skips.some((skip) => skip.places.length > 0 || skip.before.length === 0),
    );
    const retried = grids.filter(({ played }) => played.retried).length;
    const options = rows!.flatMap((row) => cols!.map((col) => ({ row, col })));
    let best: Explanation | undefined;
    for (const anchors of options) {
      const misses = sum(
        doubtful.map(
          ({ played, spans }) => missesOf(played, frameOf(spans, anchors, this.size), this.#longest).length,
        ),
      );
      if (!best || misses < best.misses) best = { order, anchors, misses, retried };
      if (misses === 0) break;
    }
    return best!;
  }
}

function spansOf(reading: Reading, first: Placement | undefined): Record<Axis, Span> {
  return { row: spanOf(reading, "row", first), col: spanOf(reading, "col", first) };
}

function missesOf({ skips }: Replay, frame: Box, longest: number): Miss[] {
  return skips.flatMap((skip) => {
    const fits = skip.places.filter((place) => liesIn(place, frame));
    const isMissed = skip.word.length <= longest && (skip.before.length === 0 || fits.length > 0);
    return isMissed ? [{ ...skip, fits }] : [];
  });
}

export function liesIn(place: Placement, box: Box): boolean {
  return liesOnGrid({ ...place, row: place.row - box.row, col: place.col - box.col }, box.height, box.width);
}

export function crosses(a: Placement, b: Placement): boolean {
  if (a.direction === b.direction) return false;
  const [across, down] = a.direction === "across" ? [a, b] : [b, a];
  const [along, below] = [down.col - across.col, across.row - down.row];
  return along >= 0 && along < across.word.length && below >= 0 && below < down.word.length;
}
