// Playing the timeline: the steps of the first run, or the time of the views that have their own.
import { type ReadonlySignal, signal } from "@preact/signals";
import type { Rules, View } from "protocol";
import type { Edits } from "./edits";
import type { Frames } from "./frames";
import type { Kit, Speed } from "./kit";
import type { Study } from "./study";

/** What the timeline needs of a figure. */
interface Figure {
  view: ReadonlySignal<View>;
  kit: ReadonlySignal<Kit>;
  rules: Rules;
  edits: Edits;
  study: Study;
  frames: Frames;
  look(change: Partial<View>): void;
  arrange(change: Partial<Kit>): void;
}

const TICK_MS: Record<Speed, number> = { slow: 450, medium: 50, fast: 110 };

export class Playback {
  readonly playing = signal(false);
  private timer?: number;

  constructor(private readonly page: Figure) {}

  /** The view has a time of its own, in place of the run's steps. */
  get timed(): boolean {
    return ["mixing", "sweeps"].includes(this.page.view.value.view ?? "");
  }

  get position(): number {
    const { step, time } = this.page.view.value;
    return this.timed ? (time ?? 0) : Math.min(this.end, step ?? this.page.frames.drawn.value?.step ?? 0);
  }

  get end(): number {
    const { view, time = 0 } = this.page.view.value;
    if (!this.timed) return this.page.edits.shown.value?.analysis.budget ?? 0;
    const span = view === "sweeps" ? 60 : 4 * (this.page.study.details.value?.mixing?.steps ?? 25);
    return Math.min(this.page.rules.maxTime, Math.max(10, span, time));
  }

  /** The furthest that can be typed. */
  get limit(): number {
    return this.timed ? this.page.rules.maxTime : this.end;
  }

  /** The places that dragging snaps to. */
  get stops(): number[] {
    if (!this.timed) return this.page.edits.shown.value?.analysis.checkpoints ?? [0];
    const count = Math.min(this.end, 200);
    return Array.from({ length: count + 1 }, (_, i) => Math.round((i * this.end) / count));
  }

  go(position: number): void {
    this.page.look(this.timed ? { time: position } : { step: position });
  }

  /** Goes somewhere by hand. The end of the run is no fixed step: it follows the runs after an edit. */
  seek(position: number): void {
    this.pause();
    if (!this.timed && position === this.end) this.page.look({ step: undefined });
    else {
      this.go(position);
      this.showStory();
    }
  }

  /** Goes to a step that was picked on a chart. */
  pick(step: number): void {
    if (!this.timed) this.seek(Math.min(step, this.end));
  }

  /** The story takes the place of a cell's figures, but not of the calculator or the pins. */
  private showStory(): void {
    if (!this.timed && this.page.kit.peek().tab === "cell") this.page.arrange({ tab: "story" });
  }

  private get atEnd(): boolean {
    return this.position >= this.end || (!this.timed && this.page.view.value.step === undefined);
  }

  step(): void {
    this.pause();
    this.go(this.atEnd ? 1 : this.position + 1);
    if (!this.timed) this.page.arrange({ tab: "story" });
  }

  play(): void {
    if (this.atEnd) this.go(0);
    this.playing.value = true;
    this.showStory();
    this.schedule();
  }

  pause(): void {
    clearTimeout(this.timer);
    this.playing.value = false;
  }

  private schedule(): void {
    this.timer = setTimeout(() => {
      const next = this.next();
      if (this.page.frames.busy) this.schedule();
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
