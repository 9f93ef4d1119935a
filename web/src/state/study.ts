// All that follows from an analysis: the slow figures and the runs.
import { signal } from "@preact/signals";
import type { Details, Goal, Scenario } from "protocol";
import type { Engine } from "../engine/engine";
import { sourceOf } from "../engine/source";
import type { Shown } from "./edits";
import { Latest } from "./latest";
import { Runs } from "./runs";

export class Study {
  readonly shown = signal<Shown>();
  /** Stays, stale, until new ones come. */
  readonly details = signal<Details & { walkKey: string; complete: boolean }>();
  readonly detailing = signal(false);
  readonly runs: Runs;
  private readonly finding: Latest;
  private readonly analysing: Latest;
  private askedKey?: string;

  constructor(
    private readonly engine: Engine,
    onError: (error: unknown) => void,
    private readonly role: "main" | "pin" | "overlay",
  ) {
    this.runs = new Runs(engine, role === "main", onError);
    this.finding = new Latest(onError);
    this.analysing = new Latest(onError);
  }

  /** The details, if they are those of the present walk. */
  get fresh(): Details | undefined {
    const details = this.details.value;
    return details?.walkKey === this.shown.value?.analysis.walkKey ? details : undefined;
  }

  follow(shown: Shown, goal: Goal): void {
    this.shown.value = shown;
    this.runs.follow(shown, goal);
    if (this.role !== "overlay") this.findDetails(shown);
  }

  /** For a scenario that has no analysis yet. */
  open(scenario: Scenario, goal: Goal): void {
    this.analysing.request(async (signal) => {
      const { value: analysis } = await this.engine.call("analyse", sourceOf(scenario), { signal });
      this.follow({ scenario, analysis }, goal);
    }, 80);
  }

  /** Takes over another study's results, so that pinning repeats no work. */
  copy(other: Study): void {
    this.shown.value = other.shown.value;
    this.runs.copy(other.runs);
  }

  resume(): void {
    const shown = this.shown.peek();
    this.runs.resume();
    if (shown && this.role !== "overlay") this.findDetails(shown);
  }

  private findDetails({ scenario, analysis: { walkKey } }: Shown): void {
    if (walkKey === this.askedKey) return;
    this.askedKey = walkKey;
    const take = (details: Details, complete: boolean): void => {
      this.details.value = { ...details, walkKey, complete };
    };
    this.finding.request(async (signal) => {
      const onEvent = ({ value }: { value: Details }): void => take(value, false);
      this.detailing.value = true;
      try {
        take((await this.engine.call("details", sourceOf(scenario), { signal, onEvent })).value, true);
      } finally {
        this.detailing.value = false;
      }
    }, 80);
  }

  stop(): void {
    this.analysing.cancel();
    this.finding.cancel();
    this.runs.stop();
    const details = this.details.peek();
    if (!details?.complete || details.walkKey !== this.askedKey) this.askedKey = undefined;
  }
}
