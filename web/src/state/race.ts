// The rivals' results, and the pictures that stand beside the main one: theirs, or a second learner's.
import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Cell, Goal, Scenario, View } from "protocol";
import { joined } from "../engine/bytes";
import { sourceOf } from "../engine/source";
import type { Pointer } from "../grid/board";
import { equal } from "./equal";
import { Frames } from "./frames";
import type { Figure, Playback } from "./playback";
import { rivalScenarios } from "./rivals";
import { Study } from "./study";

export interface Rival {
  scenario: Scenario;
  study: Study;
}

/** What a race needs of a figure. */
interface Host extends Figure {
  playback: Playback;
  awake: ReadonlySignal<boolean>;
  dark: ReadonlySignal<boolean>;
  goal: ReadonlySignal<Goal>;
  pointer: ReadonlySignal<Pointer | undefined>;
  inspected: ReadonlySignal<number>;
  restarts: ReadonlySignal<number>;
}

/** A picture beside the main one. */
interface Pane {
  study: Study;
  view: View;
}

/** The other views are the same for every explorer, or have no scale that all could share. */
const RACED_VIEWS = ["visits", "stationary", "submdp", "learned", "policy"];

export class Race {
  readonly rivals = signal<Rival[]>([]);
  /** The picture in which a cell was picked, from 0 for the main one. */
  readonly picked = signal(0);
  private readonly pool: Frames[] = [];

  constructor(private readonly page: Host) {}

  /** The grid shows two learners of the main explorer. */
  get paired(): boolean {
    const { view, beside } = this.page.view.value;
    return view === "learned" && beside !== undefined;
  }

  /** The rivals could stand beside the main explorer in this view. Drawing and driving need the whole grid. */
  get comparable(): boolean {
    const { view = "visits", drive } = this.page.view.value;
    const free = !drive && this.page.kit.value.tool.kind === "inspect";
    return this.rivals.value.length > 0 && RACED_VIEWS.includes(view) && free && !this.paired;
  }

  private readonly panes = computed((): Pane[] => {
    const { view, learner, explorer, beside, alone, drive, moves } = this.page.view.value;
    const step = this.page.playback.stepShown;
    if (this.paired && this.page.kit.value.tool.kind === "inspect") {
      const second = beside === "explorer" ? { explorer: true } : { learner: Number(beside) };
      return [{ study: this.page.study, view: { view, step, drive, moves, ...second } }];
    }
    const rivals = this.comparable && !alone ? this.rivals.value : [];
    return rivals.map(({ study }) => ({ study, view: { view, step, learner, explorer } }));
  });

  private readonly count = computed(() => this.panes.value.length);

  /** Those of every picture, the main one first. */
  readonly frames = computed((): Frames[] => [
    this.page.frames,
    ...Array.from({ length: this.count.value }, (_, i) => this.framesAt(i)),
  ]);

  /** The picture whose cell's figures are shown. */
  readonly focus = computed(() => {
    const pointer = this.page.pointer.value;
    const pane = pointer ? (pointer.pane ?? 0) : this.picked.value;
    return pane <= this.count.value ? pane : 0;
  });

  get cell(): Cell | undefined {
    return this.frames.value[this.focus.value]?.cell.value;
  }

  /** The name of each picture. */
  get titles(): string[] {
    const names = this.page.edits.shown.value?.analysis.entrants ?? [];
    return this.frames.value.map((frames, i) => (this.paired ? frames.drawn.value?.learner : names[i]) ?? "");
  }

  /** Every entrant's runs are those of the scenario on show, and have ended. */
  get complete(): boolean {
    const scenario = this.page.edits.shown.value?.scenario;
    const rivals = this.rivals.value;
    if (!scenario || !this.page.study.runs.of(scenario)?.complete) return false;
    return rivalScenarios(scenario).every((own, i) => rivals[i]?.study.runs.of(own)?.complete);
  }

  /** Every entrant's runs, for the engine. */
  runs(): { bytes: Bytes; sizes: number[] } {
    const all = [this.page.study, ...this.rivals.peek().map(({ study }) => study)].map((study) => study.runs.bytes());
    return { bytes: joined(all), sizes: all.map((bytes) => bytes.length) };
  }

  forgetReplays(): void {
    for (const { study } of this.rivals.peek()) study.runs.forgetReplay();
  }

  cancelFrames(): void {
    for (const frames of this.pool) frames.cancel();
  }

  /** Gives the ways to stop following. */
  follow(): (() => void)[] {
    return [this.followRivals(), this.followStep(), this.followPanes()];
  }

  private framesAt(index: number): Frames {
    this.pool[index] ??= new Frames(this.page.engine, this.page.report);
    return this.pool[index];
  }

  /** A rival keeps its study, and so its runs, wherever an act has moved it. One that was edited takes a spare one. */
  private followRivals(): () => void {
    const { edits, engine, report, awake, goal, restarts } = this.page;
    return effect(() => {
      const shown = edits.shown.value;
      void [awake.value, goal.value, restarts.value];
      untracked(() => {
        const spare = [...this.rivals.value];
        const take = (fits: (old: Rival) => boolean): Study | undefined =>
          spare.some(fits) ? spare.splice(spare.findIndex(fits), 1)[0]?.study : undefined;
        const scenarios = shown ? rivalScenarios(shown.scenario) : [];
        const same = scenarios.map(({ explore }) => take((old) => equal(old.scenario.explore, explore)));
        const rivals = scenarios.map((scenario, i) => ({
          scenario,
          study: same[i] ?? take(() => true) ?? new Study(engine, report, "rival"),
        }));
        batch(() => {
          for (const { study } of spare) study.stop();
          if (rivals.length + spare.length > 0) this.rivals.value = rivals;
          for (const { scenario, study } of awake.value ? rivals : []) study.open(scenario, goal.value);
        });
      });
    });
  }

  private followStep(): () => void {
    const stepped = computed(() => this.page.view.value.step);
    const last = new WeakMap<Study, unknown[]>();
    return effect(() => {
      for (const { study } of this.page.awake.value ? this.rivals.value : []) {
        const now = [study.shown.value, stepped.value, stepped.value ?? study.runs.replayed.value];
        if (now.some((value, i) => value !== last.get(study)?.[i])) untracked(() => study.standAt(stepped.value));
        last.set(study, now);
      }
    });
  }

  private followPanes(): () => void {
    const last: unknown[][] = [];
    return effect(() => {
      const panes = this.page.awake.value ? this.panes.value : [];
      for (const unused of this.pool.slice(panes.length)) unused.clear();
      last.splice(panes.length);
      for (const [i, { study, view }] of panes.entries()) {
        const [shown, dark] = [study.shown.value, this.page.dark.value];
        const inspect = this.focus.value === i + 1 ? this.page.inspected.value : -1;
        const now = [shown, JSON.stringify(view), dark, view.step ?? study.runs.replayed.value, inspect];
        const changed = now.findIndex((value, at) => value !== last[i]?.[at]);
        last[i] = now;
        if (!shown || changed < 0) continue;
        const params = { source: sourceOf(shown.scenario), view, dark, inspect };
        this.framesAt(i).request(params, changed < now.length - 1 ? shown : undefined, changed <= 1);
      }
    });
  }
}
