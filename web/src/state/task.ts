// A lesson's challenge, as its figure sees it: what may change, and how it stands.
import type { Challenge, Rules, Scenario, Verdict } from "protocol";
import type { Engine } from "../engine/engine";
import { sourceOf, withRowsOf } from "../engine/source";
import type { Measurer } from "./measurer";

export interface Standing {
  verdicts: Verdict[];
  /** Why it can't pass, whatever its figures. */
  barred?: string;
}

export class Task {
  constructor(
    readonly link: string,
    readonly challenge: Challenge,
  ) {}

  /** It is marked, or its author has said what may change. */
  get strict(): boolean {
    return this.challenge.free !== undefined;
  }

  allows(key: string): boolean {
    return this.challenge.free?.some((free) => key === free || key.startsWith(`${free}.`)) ?? true;
  }

  /** In homework, choosing a slow explorer leaves the budget alone. */
  rulesFor(rules: Rules): Rules {
    if (!this.strict) return rules;
    return {
      ...rules,
      explorers: rules.explorers.map((kind) => ({ ...kind, budget: undefined, learningBudget: undefined })),
    };
  }

  /** Refuses a scenario that the question does not allow. */
  async trials(
    engine: Engine,
    scenario: Scenario,
    signal: AbortSignal,
  ): Promise<{ scenarios: Scenario[]; barred?: string }> {
    const params = { link: this.link, challenge: this.challenge, source: sourceOf(scenario) };
    const { value } = await engine.call("trials", params, { signal });
    return { ...value, scenarios: value.scenarios.map((made) => withRowsOf(scenario, made)) };
  }

  /** Until the figure's own runs have ended, it leaves out each need that would take steps. */
  async judge(measurer: Measurer, scenario: Scenario, ended: boolean, signal: AbortSignal): Promise<Standing> {
    const { scenarios, barred } = await this.trials(measurer.engine, scenario, signal);
    const verdicts: Verdict[] = [];
    for (const [i, need] of this.challenge.needs.entries()) {
      const trial = scenarios[i] as Scenario;
      const waits = !ended && measurer.takesSteps(trial, need.figure);
      verdicts.push(waits ? { met: false } : (await measurer.measure(trial, need, signal)).verdict);
    }
    return { verdicts, barred };
  }

  /** The figure with the free keys of an answer. */
  async adopt(engine: Engine, answer: unknown, signal?: AbortSignal): Promise<{ scenario?: Scenario; set?: string[] }> {
    const params = { link: this.link, challenge: this.challenge, answer: JSON.stringify(answer) };
    return (await engine.call("adopt", params, { signal })).value;
  }
}
