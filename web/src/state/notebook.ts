// A student's work in the lessons, which outlives a reload and a closed tab.
import { effect, type ReadonlySignal, untracked } from "@preact/signals";
import type { Store } from "./store";

/** The work in one block of a lesson. It is kept by the block's place, and holds while the block asks the same. */
export class Note<T> {
  private readonly key: string;

  constructor(
    private readonly store: Store,
    lesson: string,
    block: number,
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
