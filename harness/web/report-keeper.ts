import { spawnSync } from "node:child_process";
import { execa } from "execa";
import pLimit from "p-limit";
import { InputError, messageOf } from "../support/errors.js";
import { packagePath } from "../support/package.js";
import type { Desk } from "./desk.js";

const GRADE = packagePath("dist/grade.js");
/** The reports are rewritten once the marker has paused this long. A large class takes longer, so it waits longer. */
const PAUSE_MS = 1500;
const PAUSE_MS_PER_STUDENT = 10;

/** Keeps the static reports up to date. Another process writes them, so that the page never waits for that. */
export class ReportKeeper {
  /** Why the last update failed. */
  failure: string | undefined;
  private isBehind = false;
  private timer: NodeJS.Timeout | undefined;
  private readonly inTurn = pLimit(1);

  constructor(private readonly desk: Desk) {}

  schedule(students: number): void {
    this.isBehind = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.update(), PAUSE_MS + students * PAUSE_MS_PER_STUDENT).unref();
  }

  async update(): Promise<void> {
    await this.alone(async () => {
      if (!this.isBehind) return;
      this.isBehind = false;
      try {
        await this.grade("refresh");
        this.failure = undefined;
      } catch (error) {
        this.isBehind = true;
        this.failure = `Your decisions are saved, but the static reports are behind them. ${messageOf(error)}`;
      }
    });
  }

  /** For work that takes the lock on the reports folder. */
  alone<Value>(work: () => Promise<Value>): Promise<Value> {
    return this.inTurn(work);
  }

  async regrade(assignment: string): Promise<void> {
    await this.alone(() => this.grade("again", `--assignment=${assignment}`));
  }

  /** For the moment of exit, when nothing can be awaited. */
  finish(say: (text: string) => void): void {
    if (!this.isBehind && this.inTurn.activeCount === 0) return;
    say("Bringing the static reports up to date.");
    const { status } = spawnSync(process.execPath, this.argumentsFor("refresh"), { stdio: "ignore" });
    if (status !== 0) say("That failed. Your decisions are saved: run `grade refresh`.");
  }

  private argumentsFor(...command: string[]): string[] {
    return [GRADE, ...command, `--out=${this.desk.out}`, `--marking=${this.desk.decisions.path}`];
  }

  private async grade(...command: string[]): Promise<void> {
    const { failed, stderr } = await execa(process.execPath, this.argumentsFor(...command), {
      reject: false,
    });
    if (failed) throw new InputError(stderr.split("\n").slice(-10).join("\n"));
  }
}
