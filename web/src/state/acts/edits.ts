// A person's acts, in the order in which they were made. Each is worked out by the engine, and then either enters
// the history together with its analysis, or is refused and changes nothing.
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Problem, Rules, Scenario } from "protocol";
import type { Engine } from "../../engine/engine";
import { Cancelled, problemOf, Refusal } from "../../engine/errors";
import { amend, before, type Direction, type History, record, travel } from "../work/history";
import { type Work, withScenario } from "../work/work";
import { type Analysed, type Entrant, type Guard, type Shown, WorkAnalyser } from "./analysing";
import type { Gesture } from "./gesture";
import { finishTyping } from "./typing";

export type { Shown };

export interface How {
  /** Where a refusal is shown. */
  control: string;
  gesture?: Gesture;
  /** Withdraws the act. */
  signal?: AbortSignal;
  /** Runs together with the new result, if the act is accepted. */
  also?(): void;
}

/** The result, the refusal, or Cancelled. */
export type Outcome = Shown | Error;

type Trail = History<Work>;

/** An act has `now` if its effect is known at once, and `later` if the engine must make it. */
interface Act extends How {
  now?(history: Trail): Trail;
  later?(history: Trail | undefined, signal: AbortSignal): Promise<Trail>;
  settle(outcome: Outcome): void;
}

/** An analysis that takes longer than this gives way to a later act of the same gesture. */
const PATIENCE_MS = 80;
/** During a drag, runs would be thrown away before they showed anything, so they wait for a pause this long. */
const DRAG_PAUSE_MS = 100;
/** Leaving a field for another control commits both at once, so a refusal outlasts other acts for this long. */
const READING_MS = 2000;
const TRAVEL: Gesture = {};
const NONE: Entrant[] = [];

export class Edits {
  /** Undefined until something has been opened. */
  readonly history = signal<Trail>();
  /** What is known of the history's present. A history that was saved has nothing until `show` is called. */
  private readonly analysed = signal<Analysed>();
  /** By explorer, in the scenario's order. */
  readonly entrants = computed(() => this.analysed.value?.entrants ?? NONE);
  readonly scenario = computed(() => this.entrants.value[0]?.scenario);
  /** The selected explorer. */
  readonly shown = computed(() => this.entrants.value[this.selected.value] ?? this.entrants.value[0]);
  /** Of the unfinished scripts, by the explorer's colour. */
  readonly mistakes = computed(() => this.analysed.value?.mistakes);
  readonly refusal = signal<Problem & { control: string; time?: number }>();
  private readonly queue = signal<Act[]>([]);
  /** The history as the controls show it, which may be ahead of the results. */
  readonly wanted = computed(() =>
    this.queue.value.reduce((history, act) => (history && act.now?.(history)) ?? history, this.history.value),
  );
  private working?: { acts: Act[]; controller: AbortController; began: number; timer?: number };
  private readonly analyser: WorkAnalyser;

  /** `selected` is the place of the explorer that the page follows. */
  constructor(
    private readonly engine: Engine,
    readonly rules: Rules,
    private readonly selected: ReadonlySignal<number>,
    private readonly onAccept: (old: Work | undefined, work: Work) => void,
    guard?: Guard,
  ) {
    this.analyser = new WorkAnalyser(engine, rules, guard);
  }

  get pending(): boolean {
    return this.queue.value.length > 0;
  }

  act(how: How, make: (work: Work) => Work): Promise<Outcome> {
    return this.enqueue({ ...how, now: (history) => record(history, make(history.present), how.gesture) });
  }

  change(control: string, change: (scenario: Scenario) => Partial<Scenario>, gesture?: Gesture): void {
    void this.act({ control, gesture }, (work) =>
      withScenario(work, { ...work.scenario, ...change(work.scenario) }, this.rules),
    );
  }

  /** For an act that needs the engine. It is given the work from before its gesture, and must redo all of that. */
  ask(how: How, make: (work: Work | undefined, signal: AbortSignal) => Promise<Work>): Promise<Outcome> {
    const later = async (history: Trail | undefined, signal: AbortSignal): Promise<Trail> =>
      record(history, await make(history && before(history, how.gesture), signal), how.gesture);
    return this.enqueue({ ...how, later });
  }

  travel(direction: Direction): void {
    void this.enqueue({ control: "page", gesture: TRAVEL, now: (history) => travel(history, direction) });
  }

  /** Works out a saved history. If it ends on an act that is refused, it goes back to the last that is not. */
  async show(): Promise<Outcome> {
    for (;;) {
      const outcome = await this.enqueue({ control: "page", now: (history) => history });
      const history = this.history.peek();
      if (!(outcome instanceof Refusal) || !history) return outcome;
      this.history.value = history.past.length > 0 ? { ...travel(history, "undo"), future: [] } : undefined;
    }
  }

  /** Resolves once all that was typed or asked for has been accepted or refused. */
  async settled(): Promise<void> {
    if (this.history.peek() || this.queue.peek().length > 0)
      await new Promise((settle) => this.push({ control: "", settle }));
    else finishTyping();
  }

  cancel(): void {
    this.withdraw(this.queue.peek());
  }

  private enqueue(act: Omit<Act, "settle">): Promise<Outcome> {
    return new Promise((settle) => {
      const whole = { ...act, settle };
      act.signal?.addEventListener("abort", () => this.withdraw([whole]));
      if (act.gesture?.dragged) this.engine.holdRuns(DRAG_PAUSE_MS);
      this.push(whole);
    });
  }

  private push(act: Act): void {
    finishTyping();
    this.queue.value = [...this.queue.peek(), act];
    const { working } = this;
    if (!working) void this.drain();
    else if (this.leading().length > working.acts.length)
      working.timer ??= setTimeout(() => working.controller.abort(), working.began + PATIENCE_MS - performance.now());
  }

  private withdraw(acts: Act[]): void {
    if (this.working?.acts.some((act) => acts.includes(act))) this.working.controller.abort();
    this.end(acts, new Cancelled());
  }

  private end(acts: Act[], outcome: Outcome): void {
    this.queue.value = this.queue.peek().filter((act) => !acts.includes(act));
    for (const act of acts) act.settle(outcome);
  }

  /** The first act that waits, with those of the same gesture that follow it. */
  private leading(): Act[] {
    const queue = this.queue.peek();
    const other = queue.findIndex((act, i) => i > 0 && (!act.gesture || act.gesture !== queue[0]?.gesture));
    return other < 0 ? queue : queue.slice(0, other);
  }

  private async drain(): Promise<void> {
    for (let acts = this.leading(); acts.length > 0; acts = this.leading()) {
      const controller = new AbortController();
      this.working = { acts, controller, began: performance.now() };
      try {
        await this.carryOut(acts, controller.signal);
      } catch (error) {
        // Acts that gave way are still in the queue, and are tried again together with the later ones.
        if (!controller.signal.aborted) this.refuse(acts, error as Error);
      }
      clearTimeout(this.working.timer);
    }
    this.working = undefined;
  }

  private refuse(acts: Act[], error: Error): void {
    batch(() => {
      this.report(error, acts.at(-1)?.control);
      this.end(acts, error);
    });
  }

  report(error: unknown, control = "page"): void {
    if (!(error instanceof Cancelled)) this.refusal.value = { ...problemOf(error), control, time: performance.now() };
  }

  private async carryOut(acts: Act[], signal: AbortSignal): Promise<void> {
    const last = acts.at(-1) as Act;
    const old = this.history.peek();
    const history = last.later
      ? await last.later(old, signal)
      : old && acts.reduce((sofar, act) => act.now?.(sofar) ?? sofar, old);
    if (!history || !(last.later ?? last.now)) return this.end(acts, new Cancelled());
    const analysed = await this.analyser.workOut(history.present, this.analysed.peek(), signal);
    signal.throwIfAborted();
    batch(() => {
      const refusal = this.refusal.peek();
      const unread = refusal && ![last.control, "page"].includes(refusal.control) && last.control !== "page";
      if (!unread || performance.now() > (refusal.time ?? 0) + READING_MS) this.refusal.value = undefined;
      this.history.value = amend(history, analysed.work);
      this.analysed.value = analysed;
      this.onAccept(old?.present, analysed.work);
      last.also?.();
      this.end(acts, this.shown.peek() as Shown);
    });
  }
}
