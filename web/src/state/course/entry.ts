// A student's work in one block of a lesson: the answer, the state of its figure, and the answer's verdict.
import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Block, Verdict } from "protocol";
import type { Store } from "../storage/store";
import { digest } from "./digest";

/** A verdict, with what it is of. It says nothing of any other answer, question or release. */
export interface Judged {
  /** The digest of the question and the answer. */
  subject: string;
  /** The version of Mixwell that judged it. */
  release: string;
  verdict: Verdict;
}

/** A figure's state fits only the link that it grew from. */
interface KeptFigure<T> {
  link: string;
  state: T;
}

export class Entry {
  private readonly revision = signal(0);
  /** Counts the times that another tab has changed the work. The figure then starts again from the storage. */
  readonly edition = signal(0);
  /** Set from another tab's change until the student turns to the block here. Meanwhile this tab only reads. */
  mirrors = false;
  /** Asks for a verdict even while there is no answer, so that the figure's start gets one. */
  readonly onShow = signal(false);
  /** The last verdict that this tab made, which during a drag is often that of the answer before. */
  readonly latest = signal<Judged>();
  /** Why an answer could not be judged on this machine. */
  readonly trouble = signal<{ subject: string; message: string }>();

  constructor(
    private readonly store: Store,
    private readonly folder: string,
    /** Its key in a hand-in. */
    readonly name: string,
    readonly block: Block,
    private readonly release: string,
  ) {}

  /** What would be handed in. */
  readonly answer = computed(() => this.read<unknown>("answer"));

  readonly subject = computed(() => {
    const { link, challenge } = this.block.figure ?? {};
    const limits = challenge?.needs.map((need) => ({ ...need, label: undefined }));
    return digest(JSON.stringify([link, limits, challenge?.free, challenge?.kinds, this.answer.value]));
  });

  private readonly judged = computed(() =>
    [this.latest.value, this.read<Judged>("verdict")].find((judged) => judged?.subject === this.subject.value),
  );

  /** The verdict on the answer as it stands, or undefined if that has not been checked yet. */
  get verdict(): Verdict | undefined {
    const judged = this.judged.value;
    return judged?.release === this.release ? judged.verdict : undefined;
  }

  /** Whether it counts towards its lesson's progress. An earlier release's pass does, until it is judged again. */
  get done(): boolean {
    return this.block.figure ? this.judged.value?.verdict.passed === true : this.answer.value !== undefined;
  }

  give(answer: unknown): void {
    this.write("answer", answer);
  }

  record(subject: string, verdict: Verdict, release = this.release): void {
    this.latest.value = { subject, release, verdict };
    this.write("verdict", this.latest.peek());
  }

  figureState<T>(): T | undefined {
    const kept = this.store.read<KeptFigure<T>>(this.keyOf("figure"));
    return kept?.link === this.block.figure?.link ? kept?.state : undefined;
  }

  keepFigure(state: () => unknown): void {
    this.store.write(this.keyOf("figure"), () => ({ link: this.block.figure?.link, state: state() }));
  }

  /** Saves each change of a state from what it first is, until the function that it returns is called. */
  follow<State>(state: ReadonlySignal<State | undefined>, save: (state: State) => void): () => void {
    let last = state.peek();
    return effect(() => {
      const now = state.value;
      if (now !== undefined && last !== undefined && now !== last && !this.mirrors) untracked(() => save(now));
      last = now;
    });
  }

  /** Takes note that another tab has written a key of the store, or with none that it may have written any. */
  hear(key?: string): void {
    const isOf = (part: string): boolean => key === undefined || key === this.keyOf(part);
    if (isOf("answer") || isOf("verdict")) this.revision.value++;
    if (!isOf("answer") && !isOf("figure")) return;
    this.mirrors = true;
    this.edition.value++;
  }

  private keyOf(part: string): string {
    return `${this.folder}/${this.name}/${part}`;
  }

  private read<T>(part: string): T | undefined {
    void this.revision.value;
    return this.store.read<T>(this.keyOf(part));
  }

  private write(part: string, value: unknown): void {
    this.store.write(this.keyOf(part), () => value);
    this.revision.value = this.revision.peek() + 1;
  }
}
