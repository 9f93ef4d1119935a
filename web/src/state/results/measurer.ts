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

  /** The steps that it would take, or 0 if the metric is known. */
  cost(trial: Trial, metric: Metric): number {
    if (this.known.get(JSON.stringify(this.paramsOf(trial, metric)))) return 0;
    return (metric.ofRuns ? trial.scenario.runs : Number(trial.learns)) * trial.scenario.budget;
  }

  /** Undefined if the trial has no such metric. */
  async measure(trial: Trial, metric: Metric, signal: AbortSignal): Promise<RunSpread | undefined> {
    const params = this.paramsOf(trial, metric);
    const key = JSON.stringify(params);
    const spreads = this.known.get(key) ?? (await this.engine.share("measure", params, { signal })).value;
    this.known.set(key, spreads);
    return spreads[metric.name];
  }

  /** The metrics of the runs are measured together, since the runs are all that they cost. */
  private paramsOf({ scenario }: Trial, metric: Metric): MeasureParams {
    const metrics = metric.ofRuns ? this.rules.figures.filter(({ ofRuns }) => ofRuns) : [metric];
    return { source: sourceOf(scenario), figures: metrics.map(({ name }) => name) };
  }
}
