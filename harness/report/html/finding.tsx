import type { ComponentChildren, VNode } from "preact";
import type { Diagnosis, Finding } from "../../core/finding.js";
import { excerptProse } from "../excerpt/text.js";
import { pasteInstruction } from "../wording.js";
import type { Draw } from "./evidence.js";
import { Prose } from "./page.js";

const EVIDENCE_PER_FINDING = 4;

interface Props {
  finding: Finding;
  draw: Draw;
  diagnoses?: readonly Diagnosis[];
  /** The most characters of any one text. */
  longest?: number;
}

/** The input, what happened, the picture, and then what to do. Leading grids stand beside the words if there is room. */
export function FindingView({ finding, draw, diagnoses = [], longest }: Props): VNode {
  const { input, message, hint, reproduce } = finding;
  const evidence = (finding.evidence ?? []).slice(0, EVIDENCE_PER_FINDING);
  const drawn = evidence.map(draw);
  const grids = [...evidence, undefined].findIndex((each, index) => each?.kind !== "grid" || !drawn[index]);
  const isBeside = grids > 0;
  const html = (figures: typeof drawn): { __html: string } => ({ __html: figures.join("") });
  return (
    <div class="finding">
      <div class={isBeside ? "beside" : undefined}>
        <div>
          {input && (
            <Step label="Input">
              <p class="input">
                <Prose text={input} longest={longest} />
              </p>
            </Step>
          )}
          <p class="said">
            <Prose text={message} longest={longest} />
          </p>
        </div>
        <div class="shown" dangerouslySetInnerHTML={html(isBeside ? drawn.slice(0, grids) : drawn)} />
        <div>
          {diagnoses.map(({ title, advice }) => (
            <div class="step cause">
              <span class="label">Likely cause</span>
              <b>{excerptProse(title)}.</b> <Prose text={advice} />
            </div>
          ))}
          {hint && (
            <Step label="What to look at">
              <Prose text={hint} longest={longest} />
            </Step>
          )}
          {reproduce && (
            <Step label="See it yourself">
              <Prose text={pasteInstruction(reproduce.where)} longest={longest} />
              <pre class="paste">{excerptProse(reproduce.line)}</pre>
            </Step>
          )}
        </div>
      </div>
      {isBeside && <div dangerouslySetInnerHTML={html(drawn.slice(grids))} />}
      {drawn.includes(undefined) && <small>Some evidence is left out, to keep this page small.</small>}
    </div>
  );
}

function Step({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <div class="step">
      <span class="label">{label}</span>
      {children}
    </div>
  );
}
