// The results that the cards draw beside the scenario's own: those of its pins, and of parallel sampling.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Scenario } from "protocol";
import type { Playground } from "../playground";
import { equal } from "../work/equal";
import { type Pin, pinnable } from "../work/work";
import { Study } from "./study";

export class Comparisons {
  readonly pinned = signal<{ pin: Pin; study: Study }[]>([]);
  /** The results of `parallel`. */
  readonly overlay: Study;

  constructor(private readonly page: Playground) {
    this.overlay = new Study(page.engine, (error) => page.report(error, "parallel"), "overlay");
  }

  private readonly overlaid = computed(() => Boolean(this.page.view.value.parallel));
  /** The same scenario under parallel sampling, while the regret card is asked to draw that too. */
  readonly parallel = computed((): Scenario | undefined => {
    const scenario = this.page.edits.scenario.value;
    if (!this.overlaid.value || scenario?.sampling !== "walk") return undefined;
    return { ...scenario, sampling: "parallel", explore: { kind: "uniform" }, rivals: undefined };
  });

  get studies(): Study[] {
    return [...(this.parallel.value ? [this.overlay] : []), ...this.pinned.value.map(({ study }) => study)];
  }

  /** Keeps the results up to date, until the functions that it returns are called. */
  follow(): (() => void)[] {
    return [this.followParallel(), this.followPins()];
  }

  private followParallel(): () => void {
    return effect(() => {
      const [goal, parallel] = [this.page.goal.value, this.parallel.value];
      void this.page.restarts.value;
      if (!this.page.awake.value) return;
      untracked(() => {
        if (this.page.edits.refusal.value?.control === "parallel") this.page.edits.refusal.value = undefined;
        if (parallel) this.overlay.open(parallel, goal);
        else this.overlay.stop();
      });
    });
  }

  private followPins(): () => void {
    const wanted = computed(() => (this.page.edits.scenario.value ? this.page.work.value?.pins : undefined));
    return effect(() => {
      const [pins = [], awake] = [wanted.value, this.page.awake.value];
      untracked(() => {
        const before = this.pinned.value;
        const studyOf = (pin: Pin): Study =>
          before.find((old) => old.pin.scenario === pin.scenario)?.study ??
          new Study(this.page.engine, this.page.report, "pin");
        const pinned = pins.map((pin) => ({ pin, study: studyOf(pin) }));
        for (const old of before) if (!pinned.some(({ study }) => study === old.study)) old.study.stop();
        batch(() => {
          this.pinned.value = pinned;
          for (const { pin, study } of awake ? pinned : []) {
            if (study.runs.results.value?.complete && study.details.value?.complete) continue;
            const present = this.page.study.shown.value;
            if (present && equal(pin.scenario, pinnable(present.scenario, this.page.view.value.selected ?? 0)))
              study.copy(this.page.study);
            study.open(pin.scenario, this.page.goal.value);
          }
        });
      });
    });
  }
}
