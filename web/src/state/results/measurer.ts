// Measures the trials of a sweep, each on a free Worker. What has been measured is not run again.
import type { MeasureParams, Metric, Rules, RunSpread, Trial } from "protocol";
import { SizedCache } from "../../engine/cache";
import type { Engine } from "../../engine/engine";
import { sourceOf } from "../../engine/source";

const KEPT_BYTES = 20e6;

type Spreads = Partial<Record<string, RunSpread>>;

export class Measurer {
  private readonly known = new SizedCache<Spreads>(KEPT_BYTES, (spreads) => JSON.stringify(spreads).length);

  constructor(
    private readonly engine: Engine,
    private readonly rules: Rules,
  ) {}

  /** The steps that it would take, or 0 if the figure is known. */
  cost(trial: Trial, figure: Metric): number {
    if (this.known.get(JSON.stringify(this.paramsOf(trial, figure)))) return 0;
    return (figure.ofRuns ? trial.scenario.runs : Number(trial.learns)) * trial.scenario.budget;
  }

  /** Undefined if the trial has no such figure. */
  async measure(trial: Trial, figure: Metric, signal: AbortSignal): Promise<RunSpread | undefined> {
    const params = this.paramsOf(trial, figure);
    const key = JSON.stringify(params);
    const spreads = this.known.get(key) ?? (await this.engine.share("measure", params, { signal })).value;
    this.known.set(key, spreads);
    return spreads[figure.name];
  }

  /** The figures of the runs are measured together, since the runs are all that they cost. */
  private paramsOf({ scenario }: Trial, figure: Metric): MeasureParams {
    const figures = figure.ofRuns ? this.rules.figures.filter(({ ofRuns }) => ofRuns) : [figure];
    return { source: sourceOf(scenario), figures: figures.map(({ name }) => name) };
  }
}
