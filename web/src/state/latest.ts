import { Cancelled } from "../engine/errors";

type Task = (signal: AbortSignal) => Promise<void>;

/** Ends early if the signal aborts. */
export const pause = (ms: number, signal?: AbortSignal): Promise<void> =>
  new Promise((resolve) => {
    setTimeout(resolve, ms);
    signal?.addEventListener("abort", () => resolve());
  });

/** Runs one task at a time, and keeps only the newest of those that wait. */
export class Latest {
  private current?: { controller: AbortController; began: number };
  private next?: Task;
  private timer?: number;

  constructor(private readonly onError: (error: unknown) => void) {}

  get busy(): boolean {
    return this.current !== undefined;
  }

  /** The task under way is cancelled once it is `patience` ms old. A quick one ends, so a drag shows results. */
  request(task: Task, patience = Number.POSITIVE_INFINITY): void {
    this.next = task;
    if (!this.current) void this.drain();
    else if (Number.isFinite(patience)) {
      const { controller, began } = this.current;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => controller.abort(), began + patience - performance.now());
    }
  }

  cancel(): void {
    this.next = undefined;
    this.current?.controller.abort();
  }

  private async drain(): Promise<void> {
    for (let task = this.next; task; task = this.next) {
      this.next = undefined;
      this.current = { controller: new AbortController(), began: performance.now() };
      try {
        await task(this.current.controller.signal);
      } catch (error) {
        if (!(error instanceof Cancelled)) this.onError(error);
      }
      clearTimeout(this.timer);
    }
    this.current = undefined;
  }
}
