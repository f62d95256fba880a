// Inside a worker thread: the steps of a judge, for one submission at a time.
import type { Assignment } from "../../core/assignment.js";
import type { AnyJudge } from "../../core/judge.js";
import type { Answerer, Run } from "../../core/program.js";
import { getJudgeKind } from "../../judges/registry.js";
import { languageCalled } from "../../languages/registry.js";
import { withRules } from "../../languages/rules/with-rules.js";
import { parserFor } from "../../languages/syntax/parser.js";
import type { RunRequest } from "../../sandbox/toolchain.js";
import { InputError } from "../../support/errors.js";
import { cloneAsJson } from "../../support/json.js";
import type { StartRun } from "./batched-play.js";
import { JudgeSession, required } from "./judge-session.js";
import type { Served, WorkerCalls } from "./protocol.js";

export function judgeSteps(run: (number: number, request: RunRequest) => Promise<Run>): Served<WorkerCalls> {
  const judges = new Map<number, AnyJudge>();
  const answerers = new Map<number, Answerer>();
  let runCount = 0;
  let current: JudgeSession | undefined;

  const session = (): JudgeSession => required(current, "judge");
  const start: StartRun = (request, answer = () => null) => {
    const number = runCount++;
    answerers.set(number, answer);
    return run(number, cloneAsJson(request)).finally(() => answerers.delete(number));
  };

  return {
    async warmUp(languages) {
      await Promise.all(languages.map((id) => parserFor(languageCalled(id).grammar)));
    },
    async open(number, assignment) {
      try {
        if (assignment) judges.set(number, await createJudge(assignment));
      } catch (error) {
        if (error instanceof InputError) return { problems: error.problems };
        throw error;
      }
      const judge = required(judges.get(number), "judge");
      current = new JudgeSession(judge, start);
      return { driver: judge.driver?.toString(), titles: judge.titles ?? {} };
    },
    use: (program, setup) => session().use(program, setup),
    prepare: () => session().prepare(),
    play: (input, expected) => session().play(input, expected),
    startPlays: (trials) => session().startPlays(trials),
    resumePlays: (runs) => session().resumePlays(runs),
    study: (trials) => session().study(trials),
    assess: (number, smallerTrial) => session().assess(number, smallerTrial),
    size: (number) => session().size(number),
    smaller: (number, findingIndex) => session().smaller(number, findingIndex),
    vary: (cases, variety) => session().vary(cases, variety),
    review: () => session().review(),
    inspect: (work) => session().inspect(work),
    close() {
      current = undefined;
      return !process.getActiveResourcesInfo().some((kind) => kind === "Timeout" || kind === "Immediate");
    },
    answer(number, printed, errors) {
      const line: unknown = answerers.get(number)?.(printed, errors);
      return typeof line === "string" || line === null ? line : undefined;
    },
  };
}

async function createJudge(assignment: Assignment): Promise<AnyJudge> {
  return withRules(await getJudgeKind(assignment).create(assignment.options, assignment), assignment);
}
