// Work that is done one piece at a time, in the order in which it was asked for.
import { Cancelled } from "./errors";

export class Turns {
  /** For each queue, the end of all that is in it. */
  private readonly ends = new Map<string, Promise<void>>();

  /** A piece that is cancelled while it waits ends at once, and is never begun. */
  take<T>(queue: string, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    const before = this.ends.get(queue) ?? Promise.resolve();
    const turn = new Promise<void>((resolve, reject) => {
      const cancel = (): void => reject(new Cancelled());
      if (signal?.aborted) cancel();
      signal?.addEventListener("abort", cancel);
      void before.then(resolve).then(() => signal?.removeEventListener("abort", cancel));
    });
    const result = turn.then(work);
    const end = Promise.allSettled([before, result]).then(() => {});
    this.ends.set(queue, end);
    return result;
  }
}
