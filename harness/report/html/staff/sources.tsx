import type { VNode } from "preact";
import type { Finding } from "../../../core/finding.js";
import type { TextFile } from "../../../core/program.js";
import { plural } from "../../../support/words.js";
import { excerptLabel, excerptLine } from "../../excerpt/text.js";
import { type CodeLine, CodeLines } from "../page.js";

const LINE_WIDTH = 400;
const MOST_LINES = 4000;
const MOST_CHARACTERS = 250_000;

export interface NumberedFile {
  path: string;
  lines: CodeLine[];
  /** How many lines at its end found no room. */
  omitted: number;
}

/** Numbers the lines of a program, up to as many as one page can carry. */
export function numberLines(sources: readonly TextFile[]): NumberedFile[] {
  let [linesLeft, charactersLeft] = [MOST_LINES, MOST_CHARACTERS];
  return sources.map(({ path, text }) => {
    const all = text.trimEnd().split("\n");
    const lines: CodeLine[] = [];
    for (; lines.length < all.length && linesLeft > 0 && charactersLeft > 0; linesLeft--) {
      const line = excerptLine(all[lines.length]!, LINE_WIDTH);
      charactersLeft -= line.length;
      lines.push({ number: lines.length + 1, text: line });
    }
    return { path, lines, omitted: all.length - lines.length };
  });
}

export function SourceFile({ file: { path, lines, omitted } }: { file: NumberedFile }): VNode {
  return (
    <>
      <h3 class="file">{excerptLabel(path)}</h3>
      {lines.length > 0 && <CodeLines lines={lines} />}
      {omitted > 0 && <p class="soft">{`${plural(omitted, "more line")} not shown.`}</p>}
    </>
  );
}

/** The whole program, with the lines that findings point at highlighted. */
export function Sources(props: { sources: readonly TextFile[]; findings: readonly Finding[] }): VNode | null {
  if (props.sources.length === 0) return null;
  const files = numberLines(props.sources);
  for (const evidence of props.findings.flatMap((finding) => finding.evidence ?? [])) {
    if (evidence.kind !== "source") continue;
    const line = files.find(({ path }) => path === evidence.file)?.lines[evidence.line - 1];
    if (line) line.lit = true;
  }
  return (
    <section id="source">
      <h2>Source</h2>
      {files.map((file) => (
        <SourceFile file={file} />
      ))}
    </section>
  );
}
