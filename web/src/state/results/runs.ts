// The runs of one scenario: shared among the Workers, and summarised as they advance.
import { batch, signal } from "@preact/signals";
import type { Goal, Problem, RunProgress, Scenario, Summary } from "protocol";
import { joined } from "../../engine/bytes";
import type { Engine } from "../../engine/engine";
import { Cancelled, problemOf } from "../../engine/errors";
import { sourceOf } from "../../engine/source";
import type { Shown } from "../acts/edits";
import { Latest, pause } from "../latest";

/** Past this many steps in all, the runs wait for a click. */
export const ASK_ABOVE = 1e9;
/** In pairs, or in rows of a table. */
const LARGE_WORLD = 10_000;
/** While runs go on, the chart and the grid are drawn no more often than this. Drawing slows the runs. */
const REDRAW_MS = { chart: 150, grid: 300 };
/** With no core to spare, drawing holds up the runs, so it is this many times rarer. */
const CRAMPED_REDRAW = 2.5;

/** Steps a second on one Worker, from the latest run that ended. */
let pace = 1e7;

/** The first runs get a call each, so that their curves stream in. Past them, this many share one. */
const [SINGLE_RUNS, GROUP] = [100, 50];

/** One call's runs: usually one. */
interface Run {
  index: number;
  count: number;
  controller?: AbortController;
  /** Of its latest start, however that ends. */
  ended?: Promise<void>;
  curves?: Bytes;
  steps: number;
  done: boolean;
}

export interface Results extends Shown {
  summary: Summary;
  complete: boolean;
}

function callsFor(runs: number): Run[] {
  const calls: Run[] = [];
  for (let index = 0; index < runs; index += calls.at(-1)?.count ?? 1)
    calls.push({ index, count: index < SINGLE_RUNS ? 1 : Math.min(GROUP, runs - index), steps: 0, done: false });
  return calls;
}

export const isLarge = ({ scenario, analysis }: Shown): boolean =>
  Math.max(analysis.pairs, scenario.world.transitions?.length ?? 0) > LARGE_WORLD;

export class Runs {
  /** Stays, stale, until new curves come. */
  readonly results = signal<Results>();
  readonly state = signal<"running" | "asking" | "stopped" | "done">("done");
  readonly progress = signal(0);
  /** When the replayed run last had something new to show. */
  readonly replayed = signal(0);

  /** What a script that learns has printed in the first run, and any mistake that it made in a run. */
  readonly script = signal<{ runKey: string; printed?: string[]; mistake?: Problem }>();

  private runs: Run[] = [];
  private shown?: Shown;
  private goal?: Goal;
  private readonly summarising: Latest;

  constructor(
    private readonly engine: Engine,
    private readonly replay: boolean,
    private readonly onError: (error: unknown) => void,
  ) {
    this.summarising = new Latest(onError);
  }

  /** The results, if they are those of this very scenario. */
  of(scenario: Scenario | undefined): Results | undefined {
    const results = this.results.value;
    return results?.scenario === scenario ? results : undefined;
  }

  /** Starts whatever runs the scenario lacks. Those that an edit leaves the same are kept. */
  follow(shown: Shown, goal: Goal, approved = false): void {
    const same = shown.analysis.runKey === this.shown?.analysis.runKey;
    const wanted = callsFor(shown.solo.runs);
    const kept = same ? this.runs.filter(({ count }, place) => count === wanted[place]?.count).length : 0;
    for (const run of this.runs.splice(kept)) run.controller?.abort();
    if (!same) this.summarising.cancel();
    if (this.script.peek()?.mistake) this.script.value = undefined; // a run that is still wanted will make it again
    const going = same && this.state.peek() === "running" && kept === wanted.length;
    this.shown = shown;
    this.goal = goal;
    this.runs.push(...wanted.slice(kept));
    if (this.stepsLeft() > ASK_ABOVE && !approved && !going) {
      this.stop();
      this.state.value = "asking";
      this.update();
      return;
    }
    this.state.value = "running";
    for (const [place, run] of this.runs.entries())
      if (!run.done && !run.controller) run.ended = this.start(run, place, shown);
    this.update();
  }

  copy(other: Runs): void {
    this.shown = other.shown;
    this.runs = other.runs.map((run) => ({ ...run, controller: undefined, ended: undefined }));
  }

  resume(): void {
    if (this.shown && this.goal) this.follow(this.shown, this.goal, true);
  }

  stop(): void {
    this.abortFrom(0);
    if (this.state.peek() === "running") this.state.value = "stopped";
  }

  private abortFrom(place: number): void {
    for (const run of this.runs.slice(place)) {
      run.controller?.abort();
      run.controller = undefined;
    }
  }

  /** The lead Worker has lost the replay, so the first run must be made again. */
  forgetReplay(): void {
    const [first] = this.runs;
    if (first) first.done = false;
  }

  secondsLeft(): number {
    return this.stepsLeft() / pace / Math.min(this.engine.workers, this.runs.length);
  }

  private stepsLeft(): number {
    return this.runs.reduce((left, run) => left + (run.done ? 0 : run.count), 0) * this.stepsInRun();
  }

  /** Where the budget counts episodes, the first run stands for the others. */
  private stepsInRun(): number {
    const { solo, analysis } = this.shown ?? {};
    return (solo?.unit === "episodes" ? analysis?.firstRun : analysis?.budget) ?? 0;
  }

  /** The curves so far, for the engine. */
  bytes(): Bytes {
    return joined(this.runs.flatMap((run) => run.curves ?? []));
  }

  private async start(run: Run, place: number, shown: Shown): Promise<void> {
    run.controller = new AbortController();
    const { signal } = run.controller;
    const replay = this.replay && place === 0;
    const { runKey } = shown.analysis;
    let gridOwed = false;
    let first: { time: number; steps: number } | undefined;
    const take = ({ value: { steps, printed }, bytes }: { value: RunProgress; bytes: Bytes }): void => {
      if (printed) this.script.value = { runKey, printed };
      first ??= { time: performance.now(), steps };
      if (performance.now() > first.time + 200 && steps > first.steps)
        pace = (1000 * (steps - first.steps)) / (performance.now() - first.time);
      run.steps = steps;
      const scored = bytes.length > (run.curves?.length ?? 0);
      if (scored) run.curves = bytes;
      gridOwed ||= scored;
      if (replay && (run.done || (gridOwed && performance.now() > this.replayed.peek() + this.redrawMs("grid")))) {
        this.replayed.value = performance.now();
        gridOwed = false;
      }
      this.update(scored || run.done);
    };
    try {
      const large = isLarge(shown);
      const last = await this.engine.run(
        { source: sourceOf(shown.solo), index: run.index, more: run.count - 1, replay },
        { signal, onEvent: take },
        large,
      );
      if (signal.aborted) return;
      run.done = true;
      run.controller = undefined;
      take(last);
    } catch (error) {
      if (error instanceof Cancelled || signal.aborted) return;
      const mistake = problemOf(error);
      const inScript = mistake.path === "explore.source";
      if (inScript) {
        // The earliest run with a mistake is the one to tell of, whichever Worker was quicker.
        this.abortFrom(place + 1);
        await Promise.all(this.runs.slice(0, place).map(({ ended }) => ended));
        if (signal.aborted) return;
      }
      this.stop();
      if (inScript) {
        this.script.value = { runKey, mistake };
        if (this.replay) this.replayed.value = performance.now(); // the grid shows how far the first run came
      }
      this.onError(error);
    }
  }

  private redrawMs(part: keyof typeof REDRAW_MS): number {
    return REDRAW_MS[part] * (this.engine.workers <= 2 ? CRAMPED_REDRAW : 1);
  }

  private update(changed = true): void {
    const { shown, goal } = this;
    if (!shown || !goal) return;
    const steps = this.runs.reduce((total, run) => total + run.steps, 0);
    this.progress.value = Math.min(1, steps / Math.max(1, shown.solo.runs * this.stepsInRun()));
    if (!changed || (this.runs.length > 0 && !this.runs.some((run) => run.curves))) return;
    this.summarising.request(
      async (signal) => {
        const complete = this.runs.every((run) => run.done);
        const params = { source: sourceOf(shown.solo), goal };
        const { value: summary } = await this.engine.call("summarise", params, { bytes: this.bytes(), signal });
        batch(() => {
          this.results.value = { ...shown, summary, complete };
          if (complete && shown === this.shown) this.state.value = "done";
        });
        // A summary of many runs takes long, and holds them up.
        if (!complete) await pause(this.redrawMs("chart") * Math.max(1, shown.solo.runs / 500), signal);
      },
      this.runs.every((run) => run.done) ? 0 : undefined,
    );
  }
}
