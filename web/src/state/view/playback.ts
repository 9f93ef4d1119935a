// Playing the timeline: the steps of the first run, or the time of the views that have their own.
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Rules, View } from "protocol";
import type { Engine } from "../../engine/engine";
import { sourceOf } from "../../engine/source";
import type { Edits } from "../acts/edits";
import type { Frames } from "../results/frames";
import type { Study } from "../results/study";
import type { Kit, Speed } from "./kit";
import type { Opening } from "./opening";

/** What the timeline needs of the page. */
export interface PageParts {
  engine: Engine;
  opening: Opening;
  view: ReadonlySignal<View>;
  kit: ReadonlySignal<Kit>;
  rules: Rules;
  edits: Edits;
  study: Study;
  frames: Frames;
  race: { frames: ReadonlySignal<Frames[]> };
  report(error: unknown): void;
  look(change: Partial<View>): void;
  arrange(change: Partial<Kit>): void;
}

const TICK_MS: Record<Speed, number> = { slow: 450, medium: 50, fast: 110 };

/** The views that have a time of their own, with how far their slider goes. That of mixing follows the mixing time. */
const OWN_TIMES: Record<string, { unit: string; span?: number }> = {
  mixing: { unit: "step" },
  sweeps: { unit: "sweep", span: 60 },
  evaluation: { unit: "sweep", span: 200 },
  iteration: { unit: "round", span: 10 },
};

export class Playback {
  private readonly ticking = signal(false);
  readonly playing = computed(() => this.ticking.value || this.page.opening.step.value !== undefined);
  /** The search for the next reward, while it lasts. */
  readonly searching = signal<AbortController>();
  /** Why the last search found nothing. */
  readonly remark = signal<string>();
  private timer?: number;

  constructor(private readonly page: PageParts) {}

  /** The view has a time of its own, in place of the run's steps. */
  get timed(): boolean {
    return Object.hasOwn(OWN_TIMES, this.page.view.value.view ?? "");
  }

  /** What the timeline counts. */
  get unit(): string {
    return OWN_TIMES[this.page.view.value.view ?? ""]?.unit ?? "step";
  }

  /** The grid is of no use without the controls under it, even in an embed that did not ask for them. */
  get needed(): boolean {
    return this.timed || Boolean(this.page.view.value.drive);
  }

  /** The step of the first run that the grid is at, by hand or in the opening. Undefined is the end of the run. */
  get stepShown(): number | undefined {
    return this.page.view.value.step ?? this.page.opening.step.value;
  }

  get position(): number {
    if (this.timed) return this.page.view.value.time ?? 0;
    return Math.min(this.end, this.stepShown ?? this.page.frames.drawn.value?.step ?? 0);
  }

  get finished(): boolean {
    return this.position >= this.end || (!this.timed && this.stepShown === undefined);
  }

  get end(): number {
    const { view, time = 0 } = this.page.view.value;
    if (!this.timed) return this.page.edits.shown.value?.analysis.firstRun ?? 0;
    const span = OWN_TIMES[view ?? ""]?.span ?? 4 * (this.page.study.details.value?.mixing?.steps ?? 25);
    return Math.min(this.page.rules.maxTime, Math.max(10, span, time));
  }

  /** The furthest that can be typed. */
  get limit(): number {
    return this.timed ? this.page.rules.maxTime : this.end;
  }

  /** The places that dragging snaps to. */
  get stops(): number[] {
    if (!this.timed) return this.page.edits.shown.value?.analysis.stops ?? [0];
    const count = Math.min(this.end, 200);
    return Array.from({ length: count + 1 }, (_, i) => Math.round((i * this.end) / count));
  }

  go(position: number): void {
    this.page.look(this.timed ? { time: position } : { step: position });
  }

  /** Goes somewhere by hand. The end of the run is no fixed step: it follows the runs after an edit. */
  seek(position: number): void {
    batch(() => {
      this.pause();
      if (!this.timed && position === this.end) this.page.look({ step: undefined });
      else {
        this.go(position);
        this.showStory();
      }
    });
  }

  /** Goes to a step that was picked on a chart. */
  pick(step: number): void {
    if (!this.needed) this.seek(Math.min(step, this.end));
  }

  /** The story takes the place of a cell's figures, but not of the calculator or the pins. */
  showStory(): void {
    const { tab } = this.page.kit.peek();
    const free = tab === "cell" || (tab === undefined && this.page.view.peek().drive);
    if (!this.timed && free) this.page.arrange({ tab: "story" });
  }

  /** A run starts over after its last step. A view's own time goes on past the end of the slider. */
  step(): void {
    this.tell(this.finished && !this.timed ? 1 : Math.min(this.limit, this.position + 1));
  }

  private tell(position: number): void {
    batch(() => {
      this.pause();
      this.go(position);
      if (!this.timed) this.page.arrange({ tab: "story" });
    });
  }

  /** Goes to the next step that pays other than a plain one. From the end of the run, that is the first of them. */
  async nextReward(): Promise<void> {
    const shown = this.page.edits.shown.peek();
    if (!shown) return;
    this.hold();
    const search = new AbortController();
    this.searching.value = search;
    try {
      const params = { source: sourceOf(shown.solo), step: this.stepShown };
      const { value } = await this.page.engine.call("reward", params, { signal: search.signal });
      if (value.step) this.tell(value.step);
      else this.remark.value = value.remark;
    } catch (error) {
      if (!search.signal.aborted) this.page.report(error);
    }
    if (this.searching.peek() === search) this.searching.value = undefined;
  }

  /** Gives up the search, and forgets what it found. */
  dropSearch(): void {
    this.searching.peek()?.abort();
    this.searching.value = undefined;
    this.remark.value = undefined;
  }

  play(): void {
    this.hold();
    if (this.finished) this.go(0);
    this.ticking.value = true;
    this.showStory();
    this.schedule();
  }

  /** Stops all that moves the timeline. The opening then gives way to the end of the run. */
  pause(): void {
    clearTimeout(this.timer);
    this.ticking.value = false;
    this.page.opening.end();
    this.dropSearch();
  }

  /** Pauses by hand, and stays at the step that the opening had come to. */
  hold(): void {
    const step = this.page.opening.step.peek();
    batch(() => {
      this.pause();
      if (step !== undefined) this.go(step);
    });
  }

  private schedule(): void {
    this.timer = setTimeout(() => {
      const next = this.next();
      if (this.page.race.frames.peek().some((frames) => frames.busy)) this.schedule();
      else if (next >= this.end) this.seek(this.end);
      else {
        this.go(next);
        this.schedule();
      }
    }, TICK_MS[this.page.kit.value.speed]);
  }

  /** Medium starts a step at a time and speeds up. Fast hops from one checkpoint to the next. */
  private next(): number {
    const now = this.position;
    if (this.page.kit.value.speed === "slow") return now + 1;
    if (this.page.kit.value.speed === "medium") return now + Math.ceil((now + 1) / 40);
    return this.timed ? now + Math.ceil(this.end / 30) : (this.stops.find((stop) => stop > now) ?? this.end);
  }
}
