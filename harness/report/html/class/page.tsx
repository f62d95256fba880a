import type { VNode } from "preact";
import type { Assignment } from "../../../core/assignment.js";
import type { ClassResults } from "../../../core/class-results.js";
import { safeName } from "../../../support/safe-name.js";
import { plural } from "../../../support/words.js";
import { excerptLabel } from "../../excerpt/text.js";
import { GRADES_PATH, INDEX_PATH, linkFrom, pairPath, RESULTS_PATH } from "../../paths.js";
import { percent } from "../../wording.js";
import { renderPage } from "../page.js";
import { CLASS_CSS } from "../styles.js";
import { Attention } from "./attention.js";
import { Folded } from "./parts.js";
import { FaultGroups, PassRates } from "./patterns.js";
import { ClassTable, Scores } from "./scores.js";

export function renderClassPage(results: ClassResults): string {
  return renderPage(
    "Class results",
    CLASS_CSS,
    <>
      <header>
        <span class="label">{`${plural(results.marked.length, "submission")} · for staff only`}</span>
        <h1>Class results</h1>
      </header>
      <nav>
        {results.assignments.map(({ id, title }) => (
          <a href={`#assignment-${safeName(id)}`}>{excerptLabel(title)}</a>
        ))}
        {[GRADES_PATH, RESULTS_PATH].map((path) => (
          <a href={linkFrom(INDEX_PATH, path)}>{path}</a>
        ))}
      </nav>
      <main>
        <Attention results={results} />
        {results.assignments.map((assignment) => (
          <Assignment assignment={assignment} all={results} />
        ))}
      </main>
    </>,
  );
}

function Assignment({ assignment, all }: { assignment: Assignment; all: ClassResults }): VNode {
  const isOurs = (each: { assignment: string }): boolean => each.assignment === assignment.id;
  const results = all.marked.map(({ result }) => result).filter(isOurs);
  const names = new Map(results.map(({ student, name }) => [student, name]));
  const [similar, absent] = [all.similar.filter(isOurs), all.absent.filter(isOurs)];
  const id = (section: string): string => `${section}-${safeName(assignment.id)}`;
  const sections: [string, string, VNode | false][] = [
    [
      "faults",
      "Students by fault",
      results.length > 0 && <FaultGroups titles={assignment.faultTitles} results={results} />,
    ],
    [
      "similar",
      "Similar code",
      similar.length > 0 && (
        <Folded
          first={5}
          rows={similar.map((pair) => (
            <tr>
              <td>
                <a href={linkFrom(INDEX_PATH, pairPath(pair))}>
                  {pair.students.map((student) => excerptLabel(names.get(student) ?? student)).join(" and ")}
                </a>
              </td>
              <td class="n" style="width:6.5rem">{`${percent(pair.score)} alike`}</td>
            </tr>
          ))}
        />
      ),
    ],
    [
      "absent",
      "Handed in nothing",
      absent.length > 0 && (
        <Folded
          rows={absent.map(({ name, student }) => (
            <tr>
              <td>
                {excerptLabel(name)} <small>{excerptLabel(student)}</small>
              </td>
            </tr>
          ))}
        />
      ),
    ],
    ["marks", "Marks", results.length > 0 && <ClassTable results={results} />],
    ["cases", "Pass rate of each case", results.length > 0 && <PassRates results={results} />],
  ];
  const present = sections.filter(([, , content]) => content);
  return (
    <section class="assignment" id={id("assignment")}>
      <h2>{excerptLabel(assignment.title)}</h2>
      <nav>
        {present.map(([key, heading]) => (
          <a href={`#${id(key)}`}>{heading}</a>
        ))}
      </nav>
      {results.length > 0 && <Scores results={results} total={assignment.total} />}
      {present.map(([key, heading, content]) => (
        <>
          <h3 id={id(key)}>{heading}</h3>
          {content}
        </>
      ))}
    </section>
  );
}
