// Each explorer's results, and the pictures that stand side by side: one for each explorer, or for two learners.
import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Cell, Goal, Source, View } from "protocol";
import { joined } from "../../engine/bytes";
import { Refusal } from "../../engine/errors";
import { sourceOf } from "../../engine/source";
import type { Pointer } from "../../grid/board";
import { type Entrant, naming } from "../acts/analysing";
import type { PageParts, Playback } from "../view/playback";
import { withSpecs } from "../work/explorers";
import { Frames } from "./frames";
import { isLarge } from "./runs";
import { Study } from "./study";

/** What a race needs of a figure. */
interface Host extends Omit<PageParts, "study" | "frames"> {
  playback: Playback;
  awake: ReadonlySignal<boolean>;
  dark: ReadonlySignal<boolean>;
  goal: ReadonlySignal<Goal>;
  pointer: ReadonlySignal<Pointer | undefined>;
  inspected: ReadonlySignal<number>;
  restarts: ReadonlySignal<number>;
}

/** One picture. */
interface Pane {
  entrant: Entrant;
  view: View;
}

/** The other views are the same for every explorer, or have no scale that all could share. */
const RACED_VIEWS = ["visits", "stationary", "submdp", "learned", "policy", "verdict"];

export class Race {
  /** The picture of a learner in which a cell was picked, where two stand side by side. */
  readonly pickedLearner = signal(0);
  /** By the explorer's colour. */
  private readonly kept = new Map<number, Study>();
  /** By pane. */
  private readonly pool: Frames[] = [];

  constructor(private readonly page: Host) {}

  /** An explorer keeps its study, and so its runs, wherever an act moves it. */
  studyOf(colour: number): Study {
    const report = (error: unknown): void => {
      const entrants = this.page.edits.entrants.peek();
      const name = entrants.length > 1 && entrants.find((entrant) => entrant.colour === colour)?.name;
      this.page.report(name && error instanceof Refusal ? naming(name, error) : error);
    };
    if (!this.kept.has(colour)) this.kept.set(colour, new Study(this.page.engine, report, "explorer"));
    return this.kept.get(colour) as Study;
  }

  /** By explorer, in the scenario's order. */
  readonly studies = computed(() => this.page.edits.entrants.value.map(({ colour }) => this.studyOf(colour)));

  /** The grid shows two learners of the selected explorer. */
  get paired(): boolean {
    const { view, beside } = this.page.view.value;
    return view === "learned" && beside !== undefined;
  }

  /** The explorers could stand side by side in this view. Drawing and driving need the whole grid. */
  get comparable(): boolean {
    const { view = "visits", drive } = this.page.view.value;
    const free = !drive && this.page.kit.value.tool.kind === "inspect";
    return this.page.edits.entrants.value.length > 1 && RACED_VIEWS.includes(view) && free && !this.paired;
  }

  /** The explorers do stand side by side. */
  get abreast(): boolean {
    return this.comparable && !this.page.view.value.alone;
  }

  readonly panes = computed((): Pane[] => {
    const { view, learner, explorer, beside, time, cell, drive, moves } = this.page.view.value;
    const { entrants, shown } = this.page.edits;
    const from = view === "mixing" ? cell : undefined;
    const seen = { view, learner, explorer, step: this.page.playback.stepShown, time, cell: from, drive, moves };
    const panes = (this.abreast ? entrants.value : [shown.value]).flatMap((entrant) =>
      entrant ? { entrant, view: seen } : [],
    );
    if (!this.paired || this.page.kit.value.tool.kind !== "inspect") return panes;
    const second = beside === "explorer" ? { explorer: true } : { explorer: undefined, learner: Number(beside) };
    return panes.flatMap((pane) => [pane, { ...pane, view: { ...seen, ...second } }]);
  });

  private readonly count = computed(() => Math.max(1, this.panes.value.length));

  /** By pane. */
  readonly frames = computed(() => Array.from({ length: this.count.value }, (_, pane) => this.framesAt(pane)));

  /** The pane of the selected explorer, whose steps are told. */
  readonly lead = computed(() =>
    Math.max(
      0,
      this.panes.value.findIndex(({ entrant }) => entrant === this.page.edits.shown.value),
    ),
  );

  /** The pane in which a cell was picked. */
  readonly picked = computed(() => (this.paired ? this.pickedLearner.value : this.lead.value));

  /** The pane whose cell's figures are shown. */
  readonly focus = computed(() => {
    const pointer = this.page.pointer.value;
    const pane = pointer ? (pointer.pane ?? 0) : this.picked.value;
    return pane < this.count.value ? pane : 0;
  });

  get cell(): Cell | undefined {
    return this.frames.value[this.focus.value]?.cell.value;
  }

  /** The name of each picture. */
  get titles(): string[] {
    return this.panes.value.map(
      ({ entrant }, pane) => (this.paired ? this.framesAt(pane).drawn.value?.learner : entrant.name) ?? "",
    );
  }

  /** Every explorer's runs are those of the scenario on show, and have ended. */
  get complete(): boolean {
    const scenario = this.page.edits.scenario.value;
    return scenario !== undefined && this.studies.value.every(({ runs }) => runs.of(scenario)?.complete);
  }

  /** The whole race for the engine, which is to call each explorer what the page does. */
  runs(): { source: Source; bytes: Bytes; sizes: number[] } {
    const entrants = this.page.edits.entrants.peek();
    const specs = entrants.map(({ solo: { explore }, name, renamed }) =>
      renamed ? { ...explore, label: [...name].slice(0, this.page.rules.maxLabel).join("") } : explore,
    );
    const source = sourceOf(withSpecs((entrants[0] as Entrant).scenario, specs));
    const all = this.studies.peek().map(({ runs }) => runs.bytes());
    return { source, bytes: joined(all), sizes: all.map((bytes) => bytes.length) };
  }

  forgetReplays(): void {
    for (const { runs } of this.kept.values()) runs.forgetReplay();
  }

  cancelFrames(): void {
    for (const frames of this.pool) frames.cancel();
  }

  /** Gives the ways to stop following. */
  follow(): (() => void)[] {
    return [this.followPanes(), this.followScenario(), this.followStep()];
  }

  private framesAt(pane: number): Frames {
    this.pool[pane] ??= new Frames(this.page.engine, this.page.report);
    return this.pool[pane];
  }

  private followScenario(): () => void {
    const { edits, engine, awake, goal, restarts } = this.page;
    return effect(() => {
      const entrants = edits.entrants.value;
      void [awake.value, goal.value, restarts.value];
      untracked(() => {
        for (const [colour, study] of entrants.length > 0 ? this.kept : []) {
          if (entrants.some((entrant) => entrant.colour === colour)) continue;
          study.stop();
          this.kept.delete(colour);
        }
        if (!awake.value) return;
        engine.frugal = entrants.some(isLarge);
        for (const entrant of entrants) this.studyOf(entrant.colour).follow(entrant, goal.value);
      });
    });
  }

  /** Under an explorer that learns, the cards follow the timeline. */
  private followStep(): () => void {
    const stepped = computed(() => this.page.view.value.step);
    const last = new WeakMap<Study, unknown[]>();
    return effect(() => {
      const [step, studies] = [stepped.value, this.studies.value];
      if (!this.page.awake.value) for (const study of studies) last.delete(study);
      for (const study of this.page.awake.value ? studies : []) {
        const now = [study.shown.value, step, step ?? study.runs.replayed.value, this.page.restarts.value];
        if (now.some((value, i) => value !== last.get(study)?.[i])) untracked(() => study.standAt(step));
        last.set(study, now);
      }
    });
  }

  /** A figure that sleeps keeps its last pictures, so that they print. */
  private followPanes(): () => void {
    const last: unknown[][] = [];
    return effect(() => {
      const panes = this.panes.value;
      for (const unused of this.pool.slice(this.count.value)) unused.clear();
      last.splice(this.page.awake.value ? panes.length : 0);
      if (!this.page.awake.value) return;
      const [dark, passing] = [this.page.dark.value, this.page.opening.step.value !== undefined];
      for (const [pane, { entrant, view }] of panes.entries()) {
        const live = view.step ?? this.studyOf(entrant.colour).runs.replayed.value;
        const inspect = [this.focus.value, this.lead.value].includes(pane) ? this.page.inspected.value : -1;
        const now = [entrant, JSON.stringify(view), dark, live, passing, inspect];
        const changed = now.findIndex((value, at) => value !== last[pane]?.[at]);
        last[pane] = now;
        if (changed < 0) continue;
        const params = {
          source: sourceOf(entrant.solo),
          view,
          dark,
          inspect,
          passing,
          onShow: entrant.analysis.runKeys,
        };
        // If only `inspect` changed, the picture stays. If the entrant or the view did, a person asked for it.
        const [redraws, asked] = [changed < now.length - 1, changed <= 1];
        this.framesAt(pane).request(params, redraws ? entrant : undefined, asked);
      }
    });
  }
}
