// All that follows from an analysis: the runs, the cards' figures at the timeline's step, and the slow figures.
import { effect, signal, untracked } from "@preact/signals";
import type { Details, Goal, Scenario } from "protocol";
import type { Engine } from "../../engine/engine";
import { sourceOf } from "../../engine/source";
import type { Shown } from "../acts/edits";
import { Latest } from "../latest";
import { Runs } from "./runs";

const PATIENCE_MS = 80;

export class Study {
  readonly shown = signal<Shown>();
  /** The analysis as the cards show it. Under an explorer that learns it follows the timeline, and comes later. */
  readonly cards = signal<Shown>();
  /** Stays, stale, until new ones come. */
  readonly details = signal<Details & { walkKey: string; complete: boolean }>();
  /** The details that depend on the world alone. */
  readonly ofWorld = signal<Pick<Details, "best" | "optimalRate"> & { worldKey: string }>();
  readonly detailing = signal(false);
  readonly runs: Runs;
  private readonly finding: Latest;
  private readonly analysing: Latest;
  private readonly standing: Latest;
  private askedKey?: string;

  constructor(
    private readonly engine: Engine,
    onError: (error: unknown) => void,
    private readonly role: "explorer" | "pin" | "overlay",
  ) {
    this.runs = new Runs(engine, role === "explorer", onError);
    [this.finding, this.analysing, this.standing] = [new Latest(onError), new Latest(onError), new Latest(onError)];
    // A pin stands at the end of its first run.
    if (role === "pin")
      effect(() => {
        const results = this.runs.results.value;
        if (results?.complete) untracked(() => this.standAt(results.analysis.firstRun));
      });
  }

  /** The cards' analysis, if it is that of the present scenario. */
  get current(): Shown | undefined {
    const cards = this.cards.value;
    return cards?.scenario === this.shown.value?.scenario ? cards : undefined;
  }

  /** The details, if they are those of the policy that the cards show. */
  get fresh(): Details | undefined {
    const details = this.details.value;
    return details?.walkKey === this.current?.analysis.walkKey ? details : undefined;
  }

  follow(shown: Shown, goal: Goal): void {
    if (shown.scenario !== this.shown.peek()?.scenario) this.standing.cancel();
    this.shown.value = shown;
    this.runs.follow(shown, goal);
    if (!shown.analysis.learns) this.show(shown);
  }

  /** Brings the cards to a step of the first run, or with none as far as that has come. */
  standAt(step: number | undefined): void {
    const shown = this.shown.peek();
    if (!shown?.analysis.learns) return;
    this.standing.request(async (signal) => {
      const { value } = await this.engine.call("standing", { source: sourceOf(shown.solo), step }, { signal });
      this.show({ ...shown, analysis: { ...shown.analysis, ...value } });
    });
  }

  private show(cards: Shown): void {
    this.cards.value = cards;
    if (this.role !== "overlay") this.findDetails(cards);
  }

  /** For the first explorer of a scenario that has no analysis yet. */
  open(scenario: Scenario, goal: Goal): void {
    this.analysing.request(async (signal) => {
      const { value: analysis } = await this.engine.call("analyse", sourceOf(scenario), { signal });
      this.follow({ scenario, solo: scenario, analysis }, goal);
    }, PATIENCE_MS);
  }

  /** Takes over another study's results, so that pinning repeats no work. */
  copy(other: Study): void {
    this.shown.value = other.shown.value;
    this.runs.copy(other.runs);
  }

  resume(): void {
    const cards = this.current;
    this.runs.resume();
    if (cards) this.show(cards);
  }

  private findDetails({ solo, analysis: { walkKey, worldKey, counted } }: Shown): void {
    if (walkKey === this.askedKey) return;
    this.askedKey = walkKey;
    const take = (details: Details, complete: boolean): void => {
      this.details.value = { ...details, walkKey, complete };
      if (complete || this.ofWorld.peek()?.worldKey !== worldKey)
        this.ofWorld.value = { best: details.best, optimalRate: details.optimalRate, worldKey };
    };
    this.finding.request(async (signal) => {
      const onEvent = ({ value }: { value: Details }): void => take(value, false);
      const params = { source: sourceOf(solo), step: counted };
      this.detailing.value = true;
      try {
        take((await this.engine.call("details", params, { signal, onEvent })).value, true);
      } finally {
        this.detailing.value = false;
      }
    }, PATIENCE_MS);
  }

  stop(): void {
    for (const task of [this.analysing, this.standing, this.finding]) task.cancel();
    this.runs.stop();
    const details = this.details.peek();
    if (!details?.complete || details.walkKey !== this.askedKey) this.askedKey = undefined;
  }
}
