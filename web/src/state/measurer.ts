// Single figures of scenarios that are not on show, such as the points of a sweep. What has been run is not run again.
import type { Rules, RunSpread, Scenario } from "protocol";
import { joined } from "../engine/bytes";
import type { Engine } from "../engine/engine";
import { sourceOf } from "../engine/source";
import { isLarge } from "./runs";

const KEPT_BYTES = 60e6;
const KEPT_FIGURES = 500;

export class Measurer {
  private readonly runs = new Map<string, Bytes>();
  private readonly figures = new Map<string, RunSpread | undefined>();

  constructor(
    private readonly engine: Engine,
    private readonly rules: Rules,
  ) {}

  /** The steps that it would take, or 0 if the figure is known. */
  cost(scenario: Scenario, figure: string): number {
    return this.figures.has(this.keyOf(scenario, figure)) || !this.needsRuns(figure)
      ? 0
      : scenario.runs * scenario.budget;
  }

  /** It gives undefined if the scenario has no such figure. */
  async measure(scenario: Scenario, figure: string, signal: AbortSignal): Promise<RunSpread | undefined> {
    const key = this.keyOf(scenario, figure);
    if (!this.figures.has(key)) {
      const bytes = this.needsRuns(figure) ? await this.run(scenario, signal) : undefined;
      const { value } = await this.engine.call("measure", { source: sourceOf(scenario), figure }, { bytes, signal });
      this.figures.set(key, value.spread);
      for (const old of [...this.figures.keys()].slice(0, -KEPT_FIGURES)) this.figures.delete(old);
    }
    return this.figures.get(key);
  }

  private keyOf(scenario: Scenario, figure: string): string {
    return figure + JSON.stringify(sourceOf(scenario));
  }

  private needsRuns(figure: string): boolean {
    return this.rules.figures.some(({ name, ofRuns }) => name === figure && ofRuns);
  }

  private async run(scenario: Scenario, signal: AbortSignal): Promise<Bytes> {
    const source = sourceOf(scenario);
    const { value: analysis } = await this.engine.call("analyse", source, { signal });
    const key = `${analysis.runKey} ${scenario.runs}`;
    const one = async (_: unknown, index: number): Promise<Bytes> =>
      (await this.engine.run({ source, index, replay: false }, { signal }, isLarge({ scenario, analysis }))).bytes;
    const bytes = this.runs.get(key) ?? joined(await Promise.all(Array.from({ length: scenario.runs }, one)));
    this.runs.set(key, bytes);
    let room = KEPT_BYTES;
    for (const [old, kept] of [...this.runs].reverse()) {
      room -= kept.length;
      if (room < 0) this.runs.delete(old);
    }
    return bytes;
  }
}
