// A student's work in the lessons, which outlives a reload and a closed tab.
import { effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Figure, Lesson, Prediction } from "protocol";
import type { Store } from "./store";

/** The work in one block of a lesson. It is kept by the block's place, and holds while the block asks the same. */
export class Note<T> {
  private readonly key: string;

  constructor(
    private readonly store: Store,
    lesson: string,
    block: number | string,
    private readonly asks: string,
  ) {
    this.key = `lesson/${lesson}/${block}`;
  }

  read(): T | undefined {
    const saved = this.store.read<{ asks: string; work: T }>(this.key);
    return saved?.asks === this.asks ? saved.work : undefined;
  }

  write(work: () => T | undefined): void {
    this.store.write(this.key, () => ({ asks: this.asks, work: work() }));
  }

  /** Writes whenever the state changes from what it is now, until the function that it returns is called. */
  follow<State>(state: ReadonlySignal<State | undefined>, work: (state: State) => T | undefined): () => void {
    let last = state.peek();
    return effect(() => {
      const now = state.value;
      if (now !== undefined && last !== undefined && now !== last) untracked(() => this.write(() => work(now)));
      last = now;
    });
  }
}

/** A block's lesson, and its place there. */
export type Place = [lesson: string, block: number];

/** How many of a lesson's predictions are answered and challenges solved, and how many it has. */
export interface Progress {
  done: number;
  tasks: number;
}

/** The answers and the verdicts of all lessons. Reading one subscribes to changes of any. */
export class Notebook {
  private readonly revision = signal(0);

  constructor(private readonly store: Store) {}

  /** Makes readers look again, as they must when another tab has written. */
  refresh(): void {
    this.revision.value = this.revision.peek() + 1;
  }

  private read<T>(note: Note<T>): T | undefined {
    void this.revision.value;
    return note.read();
  }

  private guessNote(place: Place, { question, options }: Prediction): Note<number> {
    return new Note(this.store, ...place, [question, ...options].join());
  }

  private verdictNote([lesson, block]: Place, { link, challenge }: Figure): Note<boolean> {
    const needs = challenge?.needs.map(({ figure, above, below }) => [figure, above, below]);
    return new Note(this.store, lesson, `${block}/solved`, JSON.stringify([link, needs]));
  }

  guess(place: Place, prediction: Prediction): number | undefined {
    return this.read(this.guessNote(place, prediction));
  }

  answer(place: Place, prediction: Prediction, option: number): void {
    this.guessNote(place, prediction).write(() => option);
    this.refresh();
  }

  /**
   * Keeps a challenge's verdict. It is undefined while a changed figure waits for one: that counts as unsolved if the
   * reader leaves, but is not announced, so that the contents hold still during a drag.
   */
  judge(place: Place, figure: Figure, solved: boolean | undefined): void {
    const note = this.verdictNote(place, figure);
    if (Boolean(note.read()) !== Boolean(solved)) note.write(() => solved);
    if (solved !== undefined) this.refresh();
  }

  progress({ name, blocks }: Lesson): Progress {
    const tasks = blocks.flatMap(({ prediction, figure }, i) => {
      if (prediction) return [this.guess([name, i], prediction) !== undefined];
      return figure?.challenge ? [this.read(this.verdictNote([name, i], figure)) === true] : [];
    });
    return { done: tasks.filter(Boolean).length, tasks: tasks.length };
  }
}
