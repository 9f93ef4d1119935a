// The first run, played once when a first visit opens. Its step is no part of the view, so it is never saved, linked or undone.
import { signal } from "@preact/signals";
import type { Shown } from "../acts/edits";
import type { Frames } from "../results/frames";
import type { Study } from "../results/study";

export const OPENING_MS = 20_000;
const FIRST_STEPS_A_SECOND = 3;
const TICK_MS = 50;
/** Up to this step the engine can run ahead of the first run at no cost. */
const CHEAP_STEPS = 500;
/** Past this step it keeps to the checkpoints, of which the engine has copies. */
const SMOOTH_STEPS = 20_000;

/** The step at a fraction x of the time: n·x·(budget/n)^(x²), where n is what the first pace would reach. */
export function stepAt(share: number, budget: number): number {
  const steady = Math.min(budget, (FIRST_STEPS_A_SECOND * OPENING_MS) / 1000);
  return Math.floor(steady * share * (budget / steady) ** (share ** 2));
}

export class Opening {
  /** Undefined when it is not playing. */
  readonly step = signal<number>();
  private timer?: number;
  private began = 0;

  constructor(private readonly page: { frames: Frames; study: Study }) {}

  play(shown: Shown): void {
    this.end();
    this.page.frames.cancel(); // a finished floor must not show first
    this.step.value = 0;
    this.began = performance.now();
    this.timer = setInterval(() => this.tick(shown), TICK_MS);
  }

  end(): void {
    clearInterval(this.timer);
    this.step.value = undefined;
  }

  /** The step follows the clock, so a slow machine shows fewer frames, and takes no longer. */
  private tick({ analysis: { firstRun, stops } }: Shown): void {
    const { runs } = this.page.study;
    const share = (performance.now() - this.began) / OPENING_MS;
    if (share >= 1 || ["asking", "stopped"].includes(runs.state.peek())) this.end();
    else if (!this.page.frames.busy) {
      const reached = Math.max(CHEAP_STEPS, Math.floor(runs.progress.peek() * firstRun));
      const due = Math.min(stepAt(share, firstRun), reached);
      const step = due > SMOOTH_STEPS ? (stops.findLast((stop) => stop <= due) ?? 0) : due;
      this.step.value = Math.max(step, this.step.peek() ?? 0);
    }
  }
}
