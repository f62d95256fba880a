import type { VNode } from "preact";
import { roundPoints } from "../../../core/points.js";
import type { Result } from "../../../core/result.js";
import { range, sum, unique } from "../../../support/lists.js";
import { plural } from "../../../support/words.js";
import { excerptLabel } from "../../excerpt/text.js";
import { type Status, statusOf } from "../../status.js";
import { StudentLink } from "./parts.js";

const BINS = 10;
const ROWS_PER_TABLE = 100;

const STATUSES: Record<Status, string> = {
  review: "⚑ Review",
  held: "On hold",
  pending: "To mark",
  final: "Final",
};

/** How many scores fall in each tenth of the total. Full marks count in the top one. */
export function distribution(scores: readonly number[], total: number): number[] {
  const binOf = (score: number): number => Math.floor((BINS * score) / (total || 1) + 1e-9);
  const bins = scores.map((score) => Math.max(0, Math.min(BINS - 1, binOf(score))));
  return range(BINS).map((bin) => bins.filter((each) => each === bin).length);
}

export function Scores({ results, total }: { results: readonly Result[]; total: number }): VNode {
  const scores = results.map(({ score }) => score).sort((a, b) => a - b);
  const middle = (scores.length - 1) / 2;
  const figures = {
    Marked: scores.length,
    Median: roundPoints((scores[Math.floor(middle)]! + scores[Math.ceil(middle)]!) / 2),
    Mean: roundPoints(sum(scores) / scores.length),
  };
  const counts = distribution(scores, total);
  const edge = (bin: number): number => roundPoints((bin * total) / BINS);
  return (
    <div class="two">
      <div>
        <dl class="figures">
          {Object.entries(figures).map(([name, value]) => (
            <div>
              <dt class="label">{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        <p class="soft">
          {`Out of ${total}, from ${scores[0]} to ${scores.at(-1)}.`}
          {results.some(({ pending }) => pending > 0) && " Points still to be marked are not counted."}
        </p>
      </div>
      <ol class="histogram" aria-label="Score distribution">
        {counts.map((count, bin) => (
          <li title={`${edge(bin)} to ${edge(bin + 1)}: ${plural(count, "student")}`}>
            {count > 0 && count}
            <i style={`height:${Math.ceil((80 * count) / Math.max(...counts))}px`} />
            <small>{edge(bin)}</small>
          </li>
        ))}
      </ol>
    </div>
  );
}

/** Cut into blocks that a browser lays out only when they scroll into view, so that a large class opens quickly. */
export function ClassTable({ results }: { results: readonly Result[] }): VNode {
  const blocks = range(Math.ceil(results.length / ROWS_PER_TABLE));
  return (
    <>
      {blocks.map((block) => (
        <div class={block > 0 ? "later" : undefined}>
          <table class="fixed">
            <thead>
              <tr>
                <th>Student</th>
                <th class="n" style="width:4rem">
                  Mark
                </th>
                <th class="n wide" style="width:6.5rem">
                  Automatic
                </th>
                <th class="n wide" style="width:4.6rem">
                  Cases
                </th>
                <th style="width:5.8rem">Status</th>
                <th class="wide" style="width:36%">
                  Costliest fault
                </th>
              </tr>
            </thead>
            <tbody>{results.slice(block * ROWS_PER_TABLE, (block + 1) * ROWS_PER_TABLE).map(row)}</tbody>
          </table>
        </div>
      ))}
    </>
  );
}

function row(result: Result): VNode {
  const { name, student, score, automaticScore, cases, faults, lateDays } = result;
  const status = statusOf(result);
  const others = unique(faults.map(({ code }) => code)).length - 1;
  return (
    <tr>
      <td>
        <StudentLink result={result} /> {student !== name && <small>{excerptLabel(student)}</small>}
      </td>
      <td class="n">
        <b>{score}</b>
      </td>
      <td class="n wide soft">{automaticScore}</td>
      <td class="n wide">{`${cases.filter(({ passed }) => passed).length}/${cases.length}`}</td>
      <td class={status === "review" ? "bad" : "soft"}>
        {STATUSES[status]}
        {lateDays > 0 && <small class="late">{` ${plural(lateDays, "day")} late`}</small>}
      </td>
      <td class="wide">
        {faults[0] && excerptLabel(faults[0].diagnoses[0]?.title ?? faults[0].title)}
        {others > 0 && <small>{` +${others}`}</small>}
      </td>
    </tr>
  );
}
