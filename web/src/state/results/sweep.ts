// A sweep: one metric against one setting, for each explorer. The points arrive as they end.
import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Knob, Metric, Points, RunSpread, Scenario, Trial } from "protocol";
import { Cancelled, problemOf } from "../../engine/errors";
import { sourceOf, withPartsOf } from "../../engine/source";
import { pause } from "../latest";
import type { PageParts } from "../view/playback";
import { withScenario } from "../work/work";
import type { Measurer } from "./measurer";
import { ASK_ABOVE } from "./runs";

export interface Swept extends Points {
  /** What it was made from. */
  of: { scenario: Scenario; vary: string; metric: Metric };
  /** By entrant. */
  colours: number[];
  /** By the place of each trial that has ended. One that has no such metric is undefined. */
  spreads: Map<number, RunSpread | undefined>;
  /** All that it has still to take. */
  steps: number;
}

/** During a drag, points would be thrown away before they ended. */
const SETTLE_MS = 150;

export class Sweep {
  /** Stays, stale, until new points come. */
  readonly swept = signal<Swept>();
  readonly state = signal<"running" | "asking" | "stopped" | "done">("done");
  readonly problem = signal<string>();
  private controller?: AbortController;

  constructor(
    private readonly page: PageParts & { awake: ReadonlySignal<boolean> },
    private readonly measurer: Measurer,
  ) {}

  private readonly vary = computed(() => this.page.view.value.vary);

  /** The one that the link names, or else the reward of an agent that learns or races, or else a learner's regret. */
  readonly metric = computed((): Metric => {
    const shown = this.page.edits.shown.value;
    const { runs = 0, learners = [], rivals, sampling } = shown?.scenario ?? {};
    const earns = shown?.analysis.learns || (sampling === "walk" && (rivals || learners.length === 0));
    const name = this.page.view.value.figure ?? (runs === 0 ? "minProbability" : earns ? "reward" : "regret");
    return this.page.rules.figures.find((metric) => metric.name === name) as Metric;
  });

  /** The points, if they are those of what is on show. */
  get current(): Swept | undefined {
    const swept = this.swept.value;
    const { scenario, vary, metric } = swept?.of ?? {};
    return scenario === this.page.edits.scenario.value && vary === this.vary.value && metric === this.metric.value
      ? swept
      : undefined;
  }

  get progress(): number {
    const swept = this.current;
    return swept ? swept.spreads.size / swept.trials.length : 0;
  }

  follow(): () => void {
    return effect(() => {
      if (this.vary.value !== undefined)
        void [this.page.edits.scenario.value, this.metric.value, this.page.awake.value];
      untracked(() => this.start(false));
    });
  }

  /** Sweeps a number over its usual values. */
  begin({ key, values }: Knob): void {
    this.page.look({ vary: `${key}=${values}` });
    this.page.arrange({ folded: { ...this.page.kit.peek().folded, sweep: false } });
  }

  /** Makes one point's scenario the one on show. */
  open(place: number): void {
    const scenario = this.current?.scenarios[place];
    if (scenario)
      void this.page.edits.act({ control: "page" }, (work) => withScenario(work, scenario, this.page.rules));
  }

  stop(): void {
    this.controller?.abort();
    if (this.state.peek() === "running") this.state.value = "stopped";
  }

  resume(): void {
    if (["asking", "stopped"].includes(this.state.peek())) this.start(true);
  }

  private start(approved: boolean): void {
    this.controller?.abort();
    const [scenario, vary] = [this.page.edits.scenario.peek(), this.vary.peek()];
    if (vary === undefined) this.swept.value = undefined;
    this.problem.value = undefined;
    this.state.value = scenario && vary !== undefined && this.page.awake.peek() ? "running" : "done";
    if (!scenario || vary === undefined || this.state.peek() === "done") return;
    this.controller = new AbortController();
    const { signal } = this.controller;
    this.take({ scenario, vary, metric: this.metric.peek() }, approved, signal).catch((error) => {
      if (signal.aborted || error instanceof Cancelled) return;
      this.controller?.abort(); // the other trials
      this.problem.value = problemOf(error).message;
      this.state.value = "done";
    });
  }

  private async take(of: Swept["of"], approved: boolean, signal: AbortSignal): Promise<void> {
    const colours = this.page.edits.entrants.peek().map(({ colour }) => colour);
    await pause(SETTLE_MS, signal);
    const { value: points } = await this.page.engine.call(
      "sweep",
      { source: sourceOf(of.scenario), vary: of.vary },
      { signal },
    );
    const scenarios = points.scenarios.map((made) => withPartsOf(of.scenario, made));
    const trials = points.trials.map((trial) => ({ ...trial, scenario: withPartsOf(of.scenario, trial.scenario) }));
    const steps = trials.reduce((total, trial) => total + this.measurer.cost(trial, of.metric), 0);
    const spreads: Swept["spreads"] = new Map();
    const show = (): void => {
      signal.throwIfAborted();
      this.swept.value = { ...points, scenarios, of, colours, steps, spreads: new Map(spreads) };
    };
    // Points that are all known come at once, so the chart need not go blank first.
    if (steps > 0) show();
    if (steps > ASK_ABOVE && !approved) {
      this.state.value = "asking";
      return;
    }
    const measure = async (trial: Trial, place: number): Promise<void> => {
      spreads.set(place, await this.measurer.measure(trial, of.metric, signal));
      show();
    };
    await Promise.all(trials.map(measure));
    this.state.value = "done";
  }
}
