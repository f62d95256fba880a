import type { VNode } from "preact";
import type { Highlight } from "../../core/finding.js";
import { groupBy, unique } from "../../support/lists.js";
import { type GridExcerpt, HIGHLIGHT_MEANINGS } from "../excerpt/grid.js";

const CELL = 28;
const RULER = 20;

/** An SVG with one path for all the cells and one text for each row, which is far smaller than a table. */
export function Grid({ grid }: { grid: GridExcerpt }): VNode {
  const { columnNumbers, rows, highlights, cropped } = grid;
  const [firstRow, firstColumn] = [rows[0], columnNumbers[0]];
  if (!firstRow || firstColumn === undefined) return <p class="soft">(empty)</p>;
  const left = (col: number): number => RULER + (col + 1 - firstColumn) * CELL;
  const top = (row: number): number => RULER + (row + 1 - firstRow.number) * CELL;
  const [width, height] = [columnNumbers.length * CELL, rows.length * CELL];

  const written = rows.map(({ number, cells }) => ({
    y: top(number - 1),
    xs: cells.flatMap(({ letter }, index) => (letter ? [RULER + index * CELL] : [])),
    letters: cells.map(({ letter }) => letter).join(""),
  }));
  const mesh = [
    ...rows.map((_, index) => `M${RULER} ${RULER + index * CELL}h${width}`),
    ...columnNumbers.map((_, index) => `M${RULER + index * CELL} ${RULER}v${height}`),
    `M${RULER} ${RULER + height}h${width}v${-height}`,
  ];
  const tiles = written.flatMap(({ y, xs }) => xs.map((x) => `M${x} ${y}h${CELL}v${CELL}h-${CELL}z`));
  const steps = highlights.filter(({ step }) => step !== undefined).sort((a, b) => a.step! - b.step!);
  const route = steps.map(({ row, col }) => `${left(col) + CELL / 2},${top(row) + CELL / 2}`);
  const lit = rows.flatMap(({ cells }) => cells.flatMap(({ highlight }) => highlight ?? []));
  const scale = Math.max(rows.length, columnNumbers.length) <= 5 ? 1.5 : 1;

  return (
    <>
      <svg
        role="img"
        aria-label={describe(grid)}
        viewBox={`0 0 ${RULER + width + 2} ${RULER + height + 2}`}
        width={(RULER + width + 2) * scale}
      >
        <rect class="ground" x={RULER} y={RULER} width={width} height={height} />
        <path class="mesh" d={mesh.join("")} />
        <path class="tiles" d={tiles.join("")} />
        {route.length > 1 && <polyline class="route" points={route.join(" ")} />}
        {lit.map(({ kind, row, col }) => shape(kind, left(col), top(row)))}
        <g class="ruler">
          {columnNumbers.map((number) => label(left(number - 1) + CELL / 2, RULER - 6, number))}
          {rows.map(({ number }) => label(RULER / 2 - 1, top(number - 1) + 18, number))}
        </g>
        {written.map(
          ({ y, xs, letters }) => letters && label(xs.map((x) => x + CELL / 2).join(" "), y + 19.5, letters),
        )}
        <g class="order">
          {stepLabels(steps).map(({ row, col, text }) => label(left(col) + 4, top(row) + 7, text))}
        </g>
      </svg>
      <p class="key">
        {unique(lit.map(({ kind }) => kind)).map((kind) => (
          <span>
            <svg viewBox={`0 0 ${CELL} ${CELL}`} width="17" aria-hidden="true">
              {shape(kind, 0, 0)}
            </svg>
            {HIGHLIGHT_MEANINGS[kind]}.
          </span>
        ))}
        {cropped && <span>{cropped}</span>}
      </p>
    </>
  );
}

function label(x: number | string, y: number, text: number | string): VNode {
  return (
    <text x={x} y={y}>
      {text}
    </text>
  );
}

/** Each kind has an outline of its own, so that it reads without colour. */
function shape(kind: Highlight["kind"], x: number, y: number): VNode {
  if (kind === "path")
    return <circle class="is-path" cx={x + CELL / 2} cy={y + CELL / 2} r={CELL / 2 - 3.5} />;
  return (
    <>
      <rect class={`is-${kind}`} x={x + 1.5} y={y + 1.5} width={CELL - 3} height={CELL - 3} />
      {kind === "fault" && <path class="corner" d={`M${x + CELL - 10} ${y + 1}h9v9z`} />}
    </>
  );
}

/** A path that uses a cell twice shows both its steps there. */
function stepLabels(steps: readonly Highlight[]): { row: number; col: number; text: string }[] {
  return [...groupBy(steps, ({ row, col }) => `${row},${col}`).values()].map((visits) => ({
    row: visits[0].row,
    col: visits[0].col,
    text: visits.map(({ step }) => step).join(","),
  }));
}

/** For screen readers. */
function describe({ columnNumbers, rows, highlights }: GridExcerpt): string {
  const filled = rows.filter(({ cells }) => cells.some(({ letter }) => letter));
  const lines = filled.map(
    ({ number, cells }) => `Row ${number}: ${cells.map(({ letter }) => letter || ".").join("")}`,
  );
  const marks = [...groupBy(highlights, ({ kind }) => kind)].map(
    ([kind, [first]]) => `Row ${first.row + 1}, column ${first.col + 1} ${HIGHLIGHT_MEANINGS[kind]}`,
  );
  return [`Grid from column ${columnNumbers[0]}`, ...lines, ...marks].join("; ");
}
