// What a person is typing is theirs: nothing rewrites it, and it is committed before any other act.
import { signal } from "@preact/signals";
import type { Gesture } from "./gesture";

/** `finished` is false at a mere pause, when the text may be half of what is meant. */
export type Commit = (text: string, gesture: Gesture, finished: boolean) => void;

/** Only one box has the keyboard. */
let current: Typing | undefined;

export function finishTyping(): void {
  current?.finish();
}

export class Typing {
  /** Undefined when nothing is being typed, and the box follows the page's state. */
  readonly text = signal<string>();
  private gesture: Gesture = {};
  private timer?: number;

  /** With no `pauseMs`, nothing is committed until the typing is finished. */
  constructor(
    private readonly commit: Commit,
    private readonly pauseMs?: number,
  ) {}

  type(text: string): void {
    if (current !== this) finishTyping();
    current = this;
    this.text.value = text;
    clearTimeout(this.timer);
    if (this.pauseMs !== undefined) this.timer = setTimeout(() => this.pause(text), this.pauseMs);
  }

  private pause(text: string): void {
    current = undefined; // so that its own act does not finish it
    this.commit(text, this.gesture, false);
    current = this;
  }

  finish(): void {
    const [text, gesture] = [this.text.peek(), this.gesture];
    this.drop();
    if (text !== undefined) this.commit(text, gesture, true);
  }

  /** Forgets what has not been committed. */
  drop(): void {
    clearTimeout(this.timer);
    if (current === this) current = undefined;
    this.text.value = undefined;
    this.gesture = {};
  }
}
