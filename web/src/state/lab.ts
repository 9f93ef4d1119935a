// One experiment on the page: its settings, and its curves as they come in.
import { batch, signal } from "@preact/signals";
import type { Experiment, LabResult, Problem, Scenario } from "protocol";
import type { Engine } from "../engine/engine";
import { problemOf } from "../engine/errors";
import { nameTable, sourceOf } from "../engine/source";
import { Latest } from "./latest";

export interface LabWork {
  /** The settings that differ from the defaults, as KEY=VALUE. */
  set: string[];
  /** Undefined for the experiment's own world. */
  scenario?: Scenario;
}

const keyOf = (change: string): string | undefined => change.split("=")[0]?.toLowerCase();

export class Lab {
  readonly work = signal<LabWork>();
  /** Stays, stale, until that of new settings comes. */
  readonly result = signal<LabResult & { work: LabWork; csv?: Bytes }>();
  readonly state = signal<"new" | "starting" | "running" | "stopped" | "done">("new");
  readonly problem = signal<Problem>();
  private readonly running = new Latest((error) =>
    batch(() => {
      this.early = undefined;
      this.problem.value = problemOf(error);
      this.state.value = "stopped";
    }),
  );

  /** The settings that have been changed while its fragment is being read. They outlast that. */
  private early?: string[];

  /** Gives the settings that it first opens on, in the place of its fragment's. */
  resumed?: () => Promise<string[] | undefined>;

  /** `start` is the fragment that it opens on, unless there is saved work. */
  constructor(
    readonly engine: Engine,
    readonly experiment: Experiment,
    private readonly start: string,
    saved?: LabWork,
  ) {
    this.work.value = saved;
  }

  get stale(): boolean {
    return this.result.value?.work !== this.work.value;
  }

  /** The value of a setting, if the work changes it. */
  changed(key: string): number | undefined {
    const given = this.work.value?.set.findLast((change) => keyOf(change) === key.toLowerCase());
    const value = Number(given?.split("=")[1]);
    return Number.isFinite(value) ? value : undefined;
  }

  change(key: string, value: number): void {
    const set = this.experiment.settings.flatMap((setting) => {
      const wanted = setting.key === key ? value : this.changed(setting.key);
      return wanted === undefined ? [] : [`${setting.key}=${wanted}`];
    });
    if (!this.early) {
      this.run({ ...this.work.peek(), set });
      return;
    }
    this.early = [...this.early.filter((change) => keyOf(change) !== key.toLowerCase()), `${key}=${value}`];
    this.work.value = { ...this.work.peek(), set };
  }

  /** Goes to the settings and the scenario of the fragment that it was made with. */
  reset(set?: () => Promise<string[] | undefined>): void {
    this.state.value = "starting";
    this.early = [];
    this.running.request(async (signal) => {
      const { value } = await this.engine.call("open", { fragment: this.start }, { signal });
      if (value.scenario) nameTable(value.scenario, value.table);
      const given = (await set?.()) ?? value.set ?? [];
      if (signal.aborted) return;
      const early = this.early ?? [];
      const kept = given.filter((change) => !early.some((later) => keyOf(later) === keyOf(change)));
      const work = { set: [...kept, ...early], scenario: value.scenario };
      this.early = undefined;
      this.work.value = work;
      await this.compute(work, signal);
    }, 0);
  }

  run(work = this.work.peek()): void {
    if (!work) {
      this.reset(this.resumed);
      return;
    }
    this.early = undefined;
    batch(() => {
      this.work.value = work;
      this.state.value = "starting";
    });
    this.running.request((signal) => this.compute(work, signal), 100);
  }

  private async compute(work: LabWork, signal: AbortSignal): Promise<void> {
    const take = (result: LabResult, csv?: Bytes): void =>
      batch(() => {
        this.result.value = { ...result, work, csv };
        this.problem.value = undefined;
        if (work === this.work.peek()) this.state.value = csv ? "done" : "running";
      });
    const { value, bytes } = await this.engine.call(
      "lab",
      { name: this.experiment.name, set: work.set, source: work.scenario && sourceOf(work.scenario) },
      { signal, onEvent: (event) => take(event.value) },
    );
    take(value, bytes);
  }

  cancel(): void {
    this.running.cancel();
    this.early = undefined;
    if (this.state.peek() !== "done") this.state.value = "stopped";
  }

  async fragment(): Promise<string> {
    const { set, scenario } = this.work.peek() ?? {};
    const params = { lab: this.experiment.name, set, source: scenario && sourceOf(scenario), view: {} };
    return `#${(await this.engine.call("link", params)).value}`;
  }
}
