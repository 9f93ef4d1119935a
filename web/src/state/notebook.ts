// A student's work in the lessons, which outlives a reload and a closed tab.
import { effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Block, Figure, Lesson, Prediction } from "protocol";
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

/** A block's lesson, and its ID if it has points, or else its place there. */
export type Place = [lesson: string, block: number | string];

const idOf = ({ ask, figure }: Block): string | undefined =>
  ask?.id ?? (figure?.challenge?.points === undefined ? undefined : figure.challenge.id);

export const pointsOf = ({ ask, figure }: Block): number | undefined => ask?.points ?? figure?.challenge?.points;

export function placeOf({ name, blocks }: Lesson, block: number): Place {
  const id = idOf(blocks[block] ?? {});
  return [name, id === undefined ? block : `id:${id}`];
}

/** Whether a key of the storage is that of an answer in a lesson. */
export const isAnswerTo = ({ name }: Lesson, key: string): boolean =>
  key.includes(`lesson/${name}/`) && key.endsWith("/answer");

/** No ID starts with @. */
const keyOf = (block: Block, place: number): string => idOf(block) ?? `@${place}`;

/** How many of a lesson's predictions are answered and challenges solved, and how many it has. */
export interface Progress {
  done: number;
  tasks: number;
}

/** The answers and the verdicts of all lessons. Reading one subscribes to changes of any. */
export class Notebook {
  private readonly revision = signal(0);

  constructor(readonly store: Store) {}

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
    const needs = challenge?.needs.map(({ figure, above, below, cell, rival, at }) => [
      figure,
      above,
      below,
      ...[cell, rival, at].filter((own) => own !== undefined),
    ]);
    return new Note(this.store, lesson, `${block}/solved`, JSON.stringify([link, needs]));
  }

  guess(place: Place, prediction: Prediction): number | undefined {
    return this.read(this.guessNote(place, prediction));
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

  isSolved(place: Place, figure: Figure): boolean {
    return this.read(this.verdictNote(place, figure)) === true;
  }

  /** What would be handed in for a block. An ID's holds through any edit of the lesson. */
  answerNote([lesson, block]: Place, { figure }: Block): Note<unknown> {
    return new Note(this.store, lesson, `${block}/answer`, typeof block === "string" ? "" : (figure?.link ?? ""));
  }

  given(place: Place, block: Block): unknown {
    return block.prediction ? this.guess(place, block.prediction) : this.read(this.answerNote(place, block));
  }

  give(place: Place, block: Block, answer: unknown): void {
    if (block.prediction) this.guessNote(place, block.prediction).write(() => answer as number);
    else this.answerNote(place, block).write(() => answer);
    this.refresh();
  }

  /** The JSON of a hand-in. */
  handIn(lesson: Lesson): string {
    const answers = lesson.blocks.map((block, i) => [keyOf(block, i), this.given(placeOf(lesson, i), block)]);
    return JSON.stringify({ version: 1, answers: Object.fromEntries(answers) });
  }

  /** Puts a hand-in's answers in the place of all the work in its lesson. */
  takeUp(lesson: Lesson, handIn: string): void {
    const answers = new Map(Object.entries(JSON.parse(handIn).answers ?? {}));
    for (const [i, block] of lesson.blocks.entries()) {
      const [place, answer] = [placeOf(lesson, i), answers.get(keyOf(block, i)) ?? undefined];
      if (block.figure?.challenge) {
        new Note(this.store, ...place, "").write(() => undefined);
        this.judge(place, block.figure, false);
        this.give(place, block, answer);
      } else if (block.ask ?? block.prediction)
        this.give(place, block, typeof answer === "number" ? answer : undefined);
    }
  }

  progress(lesson: Lesson): Progress {
    const tasks = lesson.blocks.flatMap((block, i) => {
      const place = placeOf(lesson, i);
      if (block.prediction ?? block.ask) return [this.given(place, block) !== undefined];
      return block.figure?.challenge ? [this.isSolved(place, block.figure)] : [];
    });
    return { done: tasks.filter(Boolean).length, tasks: tasks.length };
  }
}
