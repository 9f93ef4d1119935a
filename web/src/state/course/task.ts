// A lesson's challenge, as its figure sees it. The engine decides what an answer may change, and whether it passes.
import type { Adopted, Block, Challenge, QuestionParams, Rules, Scenario, Verdict } from "protocol";
import type { Engine } from "../../engine/engine";

export class Task {
  constructor(
    readonly link: string,
    readonly challenge: Challenge,
  ) {}

  static of({ figure }: Block): Task | undefined {
    return figure?.challenge && new Task(figure.link, figure.challenge);
  }

  /** Whether only some keys may change, as in homework or where the challenge lists them under `free`. */
  get strict(): boolean {
    return this.challenge.free !== undefined;
  }

  allows(key: string): boolean {
    return this.challenge.free?.some((free) => key === free || key.startsWith(`${free}.`)) ?? true;
  }

  /** Choosing a slow kind of explorer usually lowers the budget of steps. In a strict challenge it must not. */
  rulesFor(rules: Rules): Rules {
    if (!this.strict) return rules;
    return {
      ...rules,
      explorers: rules.explorers.map((kind) => ({ ...kind, budget: undefined, learningBudget: undefined })),
    };
  }

  /** Refuses a scenario that the question does not allow. */
  async admit(engine: Engine, scenario: Scenario, signal: AbortSignal): Promise<void> {
    await engine.call("admit", this.paramsOf(scenario), { signal });
  }

  /** With no answer, it judges the figure as it was set. */
  async judge(engine: Engine, answer: unknown, signal: AbortSignal): Promise<Verdict> {
    return (await engine.call("judge", this.paramsOf(answer), { signal })).value;
  }

  /** The figure as the lesson set it, with the answer's values for the keys that may change. */
  async adopt(engine: Engine, answer: unknown, signal?: AbortSignal): Promise<Adopted> {
    return (await engine.call("adopt", this.paramsOf(answer), { signal })).value;
  }

  private paramsOf(answer: unknown): QuestionParams {
    return { link: this.link, challenge: this.challenge, answer: JSON.stringify(answer) };
  }
}
