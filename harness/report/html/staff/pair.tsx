import type { VNode } from "preact";
import type { TextFile } from "../../../core/program.js";
import type { Result } from "../../../core/result.js";
import { PAST, type SimilarPair, type Span } from "../../../core/similar-pair.js";
import { SCORE_EXPLAINED } from "../../../similarity/groups.js";
import { plural } from "../../../support/words.js";
import { excerptLabel } from "../../excerpt/text.js";
import { classPath, linkFrom, pairPath, staffPath } from "../../paths.js";
import { percent } from "../../wording.js";
import { type CodeLine, CodeLines, renderPage } from "../page.js";
import { PAIR_CSS } from "../styles.js";
import { type NumberedFile, numberLines, SourceFile } from "./sources.js";

const MOST_PASSAGES = 8;
const PASSAGE_LINES = 60;

export interface Side {
  result: Pick<Result, "assignment" | "student" | "name">;
  sources: readonly TextFile[];
}

/** The longest shared passages side by side, then both programs whole. `sides` follow `pair.students`. */
export function renderPairPage(pair: SimilarPair, sides: readonly Side[]): string {
  const link = (target: string): string => linkFrom(pairPath(pair), target);
  const matches = pair.matches.toSorted(([a], [b]) => b.to - b.from - (a.to - a.from));
  const programs = sides.map(({ sources }, side) =>
    lightUp(
      numberLines(sources),
      matches.map((match) => match[side]!),
    ),
  );
  const names = sides.map(({ result }) => excerptLabel(result.name));
  return renderPage(
    `Similar code: ${names.join(" and ")}`,
    PAIR_CSS,
    <>
      <nav>
        <a href={link(classPath(pair.assignment))}>← Class</a>
        {sides.map(
          ({ result }, side) =>
            !result.student.startsWith(PAST) && <a href={link(staffPath(result))}>{names[side]}</a>,
        )}
        <a href="#whole">Whole programs</a>
      </nav>
      <main>
        <span class="label">Similar code · for staff only</span>
        <h1>{names.join(" and ")}</h1>
        <p>
          <b>{`${percent(pair.score)} alike`}</b>
          {`, in ${plural(matches.length, "passage")}. ${SCORE_EXPLAINED}`}
        </p>
        {matches.length > 0 && (
          <h2>{matches.length > MOST_PASSAGES ? "Longest shared passages" : "Shared passages"}</h2>
        )}
        {matches.slice(0, MOST_PASSAGES).map((match, index) => (
          <>
            <span class="label">{`Passage ${index + 1}`}</span>
            <div class="two">
              {match.map((span, side) => (
                <Passage name={names[side]!} span={span} files={programs[side]!} />
              ))}
            </div>
          </>
        ))}
        <h2 id="whole">Whole programs</h2>
        <p class="soft">
          Shared lines have a bar at the left. Each passage starts with its number at the right.
        </p>
        <div class="two">
          {programs.map((files, side) => (
            <div>
              <h3>{names[side]}</h3>
              {files.map((file) => (
                <SourceFile file={file} />
              ))}
            </div>
          ))}
        </div>
      </main>
    </>,
  );
}

function linesIn(files: readonly NumberedFile[], { file, from, to }: Span): CodeLine[] {
  return files.find(({ path }) => path === file)?.lines.slice(from - 1, to) ?? [];
}

function lightUp(files: NumberedFile[], spans: readonly Span[]): NumberedFile[] {
  for (const [index, span] of spans.entries()) {
    const lines = linesIn(files, span);
    for (const line of lines) line.lit = true;
    if (lines[0]) lines[0].match ??= `${index + 1}`;
  }
  return files;
}

function Passage({ name, span, files }: { name: string; span: Span; files: readonly NumberedFile[] }): VNode {
  const lines = linesIn(files, span);
  return (
    <div>
      <p class="file">{`${name} · ${excerptLabel(span.file)}, lines ${span.from}–${span.to}`}</p>
      <CodeLines
        lines={lines.slice(0, PASSAGE_LINES).map(({ number, text }) => ({ number, text, lit: true }))}
      />
      {lines.length > PASSAGE_LINES && <small>The rest is in the whole programs below.</small>}
    </div>
  );
}
