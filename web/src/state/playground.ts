// The state of one live figure. Data goes one way: an act makes a scenario, and the engine makes the rest.
import { batch, computed, effect, type ReadonlySignal, type Signal, signal, untracked } from "@preact/signals";
import type { Rules, Scenario, Still, View } from "protocol";
import type { Engine } from "../engine/engine";
import { recordedSize } from "../engine/source";
import { cellNamed, nameOf, type Pointer } from "../grid/board";
import { Edits } from "./acts/edits";
import { Opener } from "./acts/opener";
import { Tools } from "./acts/tools";
import type { Task } from "./course/task";
import { Comparisons } from "./results/comparisons";
import type { Frames } from "./results/frames";
import { Measurer } from "./results/measurer";
import { Race } from "./results/race";
import type { Study } from "./results/study";
import { Sweep } from "./results/sweep";
import type { FigureState } from "./storage/saved";
import { Drive } from "./view/drive";
import type { Kit } from "./view/kit";
import { Opening } from "./view/opening";
import { viewAfter } from "./view/place";
import { Playback } from "./view/playback";
import { equal } from "./work/equal";
import { forEmbedding, hasUnfinishedScript, linkParams, type Work } from "./work/work";

/** In characters. */
const LINKED_RECORDINGS = 200_000;

export class Playground {
  readonly edits: Edits;
  readonly tools: Tools;
  readonly opening: Opening = new Opening(this);
  readonly opener: Opener = new Opener(this);
  readonly comparisons: Comparisons;
  readonly measurer: Measurer;
  readonly sweep: Sweep;
  readonly race: Race = new Race(this);
  readonly playback: Playback = new Playback(this);
  readonly drive: Drive = new Drive(this);

  readonly work = computed(() => this.edits.history.value?.present);
  readonly view = signal<View>({});
  readonly kit: Signal<Kit>;
  /** All that the person has made, with the acts that are still being worked out. */
  readonly state = computed((): FigureState | undefined => {
    const history = this.edits.wanted.value;
    return history && { history, view: this.view.value, kit: this.kit.value };
  });

  /** Off screen a figure has no Worker and no canvas, and keeps only its state. */
  readonly awake = signal(false);
  readonly pointer = signal<Pointer>();
  /** The cell that a finger last picked. */
  readonly tapped = signal<number>();
  /** The editor's own history of each script, by the explorer's colour and then by its entry in the menu. */
  readonly editors = new Map<number, Map<string, unknown>>();
  readonly exporting = signal<AbortController>();
  /** The panel that fills the window. */
  readonly enlarged = signal<string>();
  /** Draws the grid's cells as they are on screen. */
  readonly cells: { current: (() => SVGSVGElement) | null } = { current: null };
  /** Stands in for the opening scenario's grid until there is a frame. */
  readonly still = signal<Omit<Still, "picture"> & { picture: Bytes }>();

  readonly selected = computed(() => cellNamed(this.edits.shown.value?.analysis.board, this.view.value.cell));
  readonly inspected = computed(
    () => this.pointer.value?.cell ?? this.selected.value ?? this.edits.shown.value?.analysis.rarest.cell ?? -1,
  );
  readonly goal = computed(() => this.work.value?.goal ?? this.rules.goal);
  readonly restarts = signal(0);
  private readonly stops: (() => void)[];

  constructor(
    readonly engine: Engine,
    readonly rules: Rules,
    readonly dark: ReadonlySignal<boolean>,
    readonly task?: Task,
  ) {
    this.kit = signal<Kit>({ tool: { kind: "inspect" }, brushes: rules.brushes, speed: "medium" });
    const guard = task?.strict
      ? (scenario: Scenario, signal: AbortSignal) => task.admit(engine, scenario, signal)
      : undefined;
    const selected = computed(() => this.view.value.selected ?? 0);
    this.edits = new Edits(engine, rules, selected, (old, work) => this.keepPlace(old, work), guard);
    this.comparisons = new Comparisons(this);
    this.tools = new Tools(engine, this.edits, this.kit);
    this.measurer = new Measurer(engine, rules);
    this.sweep = new Sweep(this, this.measurer);
    engine.onRestart = () => {
      this.race.forgetReplays();
      this.restarts.value++;
    };
    this.stops = [...this.race.follow(), ...this.comparisons.follow(), this.followSleep(), this.sweep.follow()];
  }

  /** The selected explorer's results. */
  get study(): Study {
    return this.race.studyOf(this.edits.shown.value?.colour ?? (this.rules.explorerColours[0] as number));
  }

  /** The selected explorer's picture. */
  get frames(): Frames {
    return this.race.frames.value[this.race.lead.value] as Frames;
  }

  readonly report = (error: unknown, control?: string): void => this.edits.report(error, control);

  /** A view's own time means nothing to another view, so each starts at 0. */
  look(change: Partial<View>): void {
    const [old, view] = [this.view.peek(), { ...this.view.peek(), ...change }];
    const switched = (view.view ?? "visits") !== (old.view ?? "visits");
    batch(() => {
      if (switched) this.playback.pause();
      this.view.value = switched ? { ...view, time: change.time } : view;
    });
  }

  /** It is the whole playground, and no figure that an author has cut down. */
  get whole(): boolean {
    const { show, controls } = this.view.value;
    return !show && !controls;
  }

  /** Whether the person may change a key of the scenario. */
  allows(key: string): boolean {
    return this.task?.allows(key) ?? true;
  }

  /** Plays the opening, if the grid shows the visits of a trajectory and nothing else is asked for. */
  greet(): void {
    const shown = this.edits.shown.peek();
    const { view = "visits", step, drive } = this.view.peek();
    const walks = shown?.scenario.sampling === "walk" && shown.scenario.runs > 0;
    if (walks && view === "visits" && step === undefined && !drive) this.opening.play(shown);
  }

  arrange(change: Partial<Kit>): void {
    this.kit.value = { ...this.kit.peek(), ...change };
  }

  /** Turns the controls, the cards' sentences and Step to the explorer of that colour. */
  follow(colour: number): void {
    const place = this.edits.entrants.peek().findIndex((entrant) => entrant.colour === colour);
    if (place < 0 || place === (this.view.peek().selected ?? 0)) return;
    batch(() => {
      this.look({ selected: place > 0 ? place : undefined });
      this.playback.dropSearch();
      this.putBrushAway();
    });
  }

  /** An explorer that learns takes no paint. */
  private putBrushAway(): void {
    if (this.edits.shown.peek()?.analysis.learns && this.kit.peek().tool.kind === "paint")
      this.arrange({ tool: { kind: "inspect" } });
  }

  /** Picks a cell, or lets go of it. Its figures open, unless it was picked to draw on or to start the mixing from. */
  select(cell?: number, pane = this.race.picked.peek()): void {
    const board = this.edits.shown.peek()?.analysis.board;
    const { tool, tab } = this.kit.peek();
    batch(() => {
      const picked = this.race.panes.peek()[pane]?.entrant;
      if (picked) this.follow(picked.colour);
      this.race.pickedLearner.value = pane;
      this.look({ cell: board && cell !== undefined ? nameOf(board, cell) : undefined });
      if (cell === undefined) this.arrange({ tab: tab === "cell" ? undefined : tab });
      else if (tool.kind === "inspect" && this.view.peek().view !== "mixing") this.arrange({ tab: "cell" });
    });
  }

  fold(panel: string, folded: boolean): void {
    this.arrange({ folded: { ...this.kit.peek().folded, [panel]: folded } });
  }

  enlarge(panel: string | undefined): void {
    this.enlarged.value = panel;
  }

  /** Takes up a saved state. It is not worked out until `edits.show` is called. */
  restore({ history, view, kit }: FigureState): void {
    batch(() => {
      this.edits.history.value = history;
      this.view.value = view;
      this.arrange(kit);
    });
  }

  /** The view stays on the same learner and explorer, wherever an act has moved them. */
  private keepPlace(old: Work | undefined, work: Work): void {
    const view = old && viewAfter(this.view.peek(), old, work);
    if (view && !equal(view, this.view.peek())) this.view.value = view;
    for (const colour of this.editors.keys())
      if (!work.identities.some((identity) => identity.colour === colour)) this.editors.delete(colour);
    this.putBrushAway();
    this.drive.follow(old, work);
    if (old && work.scenario !== old.scenario) {
      this.opening.end(); // the grid must show what the edit does to the whole run
      this.playback.dropSearch();
    }
    if (work.scenario.runs === 0 && !this.playback.timed) this.playback.pause();
  }

  /** Its recordings are small enough for the link to be made again at every change. */
  get fitsLink(): boolean {
    const { scenario, pins = [] } = this.work.peek() ?? {};
    const all = [...(scenario ? [scenario] : []), ...pins.map((pin) => pin.scenario)];
    return all.reduce((total, each) => total + recordedSize(each), 0) <= LINKED_RECORDINGS;
  }

  /** The fragment, with its #, that opens what is shown. An embed has no use for what the scenario does not hold. */
  async fragment(view: View = this.view.peek(), embedded = false): Promise<string> {
    const [work, entrants] = [this.work.peek(), this.edits.entrants.peek()];
    if (!work || entrants.length === 0) throw new Error("No scenario is open yet.");
    if (embedded) this.checkFinished("An embed");
    const renamed = entrants.some((entrant) => entrant.renamed);
    const params = linkParams(embedded ? forEmbedding(work) : work, view, renamed, this.rules);
    return `#${(await this.engine.call("link", params)).value}`;
  }

  /** Refuses to make something of the scenario while that holds an older script than an editor shows. */
  checkFinished(what: string): void {
    const work = this.work.peek();
    if (!work || !hasUnfinishedScript(work)) return;
    const whose = this.edits.entrants.peek().find(({ colour }) => this.edits.mistakes.peek()?.has(colour));
    const script = whose && work.scenario.rivals ? `the script of ${whose.name}` : "the script";
    throw new Error(
      `${what} can't be made while ${script} has a mistake. Mend it first, or use Share: a link keeps it as it is.`,
    );
  }

  /** Shows progress for an export, and lets the user stop it. */
  async cancellable<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    this.exporting.value = controller;
    try {
      return await work(controller.signal);
    } finally {
      if (this.exporting.peek() === controller) this.exporting.value = undefined;
    }
  }

  /** Stops all long work. */
  cancel(): void {
    this.exporting.peek()?.abort();
    this.playback.dropSearch();
    this.edits.cancel();
    this.sweep.stop();
    for (const study of this.studies()) study.stop();
  }

  resume(): void {
    this.sweep.resume();
    for (const study of this.studies()) study.resume();
  }

  studies(): Study[] {
    return [...this.race.studies.value, ...this.comparisons.studies];
  }

  dispose(): void {
    this.awake.value = false;
    for (const stop of this.stops) stop();
    this.edits.cancel();
    this.sleep();
  }

  private sleep(): void {
    this.playback.pause();
    this.comparisons.overlay.stop();
    for (const study of this.studies()) study.stop();
    this.sweep.stop();
    this.race.cancelFrames();
    this.race.forgetReplays();
    this.engine.stop();
  }

  /** A figure stays awake until it has taken in its last act, so none is lost. */
  private followSleep(): () => void {
    const needed = computed(() => this.awake.value || this.edits.pending);
    return effect(() => {
      if (!needed.value) untracked(() => this.sleep());
    });
  }
}
