// Single figures of scenarios that are not on show, such as the points of a sweep.
// What has been run is not run again.
import type { Measured, Need, Rules, Scenario } from "protocol";
import { joined } from "../engine/bytes";
import type { Engine } from "../engine/engine";
import { sourceOf } from "../engine/source";
import { learns } from "./kinds";
import { isLarge } from "./runs";

const KEPT_BYTES = 60e6;
const KEPT_FIGURES = 500;

export class Measurer {
  private readonly runs = new Map<string, Bytes>();
  private readonly figures = new Map<string, Measured>();

  constructor(
    readonly engine: Engine,
    private readonly rules: Rules,
  ) {}

  /** The steps that it would take, or 0 if the figure is known. */
  cost(scenario: Scenario, figure: string): number {
    if (this.figures.has(this.keyOf(scenario, { figure })) || !this.takesSteps(scenario, figure)) return 0;
    return (this.needsRuns(figure) ? scenario.runs : 1) * scenario.budget;
  }

  private takesSteps(scenario: Scenario, figure: string): boolean {
    return this.needsRuns(figure) || learns(scenario.explore, this.rules);
  }

  private remember(key: string, bytes: Bytes): void {
    this.runs.set(key, bytes);
    let room = KEPT_BYTES;
    for (const [old, kept] of [...this.runs].reverse()) {
      room -= kept.length;
      if (room < 0) this.runs.delete(old);
    }
  }

  async measure(scenario: Scenario, need: Need, signal: AbortSignal): Promise<Measured> {
    const key = this.keyOf(scenario, need);
    const known = this.figures.get(key);
    if (known) return known;
    const bytes = this.needsRuns(need.figure) ? await this.run(scenario, signal) : undefined;
    const { value } = await this.engine.call("measure", { source: sourceOf(scenario), need }, { bytes, signal });
    this.figures.set(key, value);
    for (const old of [...this.figures.keys()].slice(0, -KEPT_FIGURES)) this.figures.delete(old);
    return value;
  }

  private keyOf(scenario: Scenario, need: Need): string {
    return JSON.stringify([need, sourceOf(scenario)]);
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
    this.remember(key, bytes);
    return bytes;
  }
}
