import { Latest, pause } from "../latest";

/** Safari throws an error at more than a hundred changes of address in thirty seconds. */
const INTERVAL_MS = 320;

/** Runs the tasks that rewrite the page's address, no faster than browsers allow. Of those that wait, the newest runs. */
export class AddressWriter {
  // A link that can't be made is reported by the figure that it is of.
  private readonly writes = new Latest(() => {});

  request(write: (signal: AbortSignal) => Promise<void> | void): void {
    this.writes.request(async (signal) => {
      await write(signal);
      await pause(INTERVAL_MS, signal);
    });
  }

  cancel(): void {
    this.writes.cancel();
  }
}
