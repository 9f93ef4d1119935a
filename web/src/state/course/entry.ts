// A student's work in one block of a lesson: the answer, the state of its figure, and the answer's verdict.
import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Block, Verdict } from "protocol";
import type { Store } from "../storage/store";
import { digest } from "./digest";

/** A verdict, with the question, the answer and the release for which it holds. */
export interface Judged {
  /** The digest of the question and the answer. */
  subject: string;
  /** The version of Mixwell that judged it. */
  release: string;
  verdict: Verdict;
}

/** A figure's saved state, with the link that the figure opened on. It is ignored once the lesson has another link. */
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
  /** Set while the challenge is on the page. It is then judged even with no answer, as the lesson set it. */
  readonly onShow = signal(false);
  /** The last verdict that this tab made, which during a drag is often that of the answer before. */
  readonly latest = signal<Judged>();
  /** Why an answer could not be judged on this machine. */
  readonly trouble = signal<{ subject: string; message: string }>();

  constructor(
    private readonly store: Store,
    private readonly folder: string,
    /** The block's name in the store and in a hand-in. */
    readonly name: string,
    readonly block: Block,
    private readonly release: string,
  ) {}

  /** The student's answer, as it would be handed in. */
  readonly answer = computed(() => this.read<unknown>("answer"));

  /** A digest of all that a verdict depends on: the challenge, apart from its wording, and the answer. */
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

  /** Calls `save` at each change of `state`, but not with its first value. It returns a function that stops this. */
  follow<State>(state: ReadonlySignal<State | undefined>, save: (state: State) => void): () => void {
    let last = state.peek();
    return effect(() => {
      const now = state.value;
      if (now !== undefined && last !== undefined && now !== last && !this.mirrors) untracked(() => save(now));
      last = now;
    });
  }

  /** Called when another tab has written this key of the store. With no key, it may have written any. */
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
