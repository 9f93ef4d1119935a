// Students' scripts run in a Worker of their own, which is thrown away if one misbehaves.
import { Client } from "./client";
import { Crashed } from "./errors";

/** The script stops itself after two seconds, unless it is stuck in a single step. */
const TIME_LIMIT_MS = 2400;
const MEMORY_LIMIT = 384 * 2 ** 20;
const KEPT_RESULTS = 6;

export class Scripts {
  private idle?: Client;
  private readonly results = new Map<string, Bytes>();

  /** Gives the job's result, or undefined if it had to be stopped. */
  async run(key: string, job: Bytes | undefined, signal?: AbortSignal): Promise<Bytes | undefined> {
    const known = this.results.get(key);
    if (known) return known;
    const worker = this.idle?.alive ? this.idle : new Client(MEMORY_LIMIT);
    this.idle = undefined;
    let timer: number | undefined;
    let running = false;
    const onEvent = (): void => {
      running = true;
      timer = window.setTimeout(() => worker.stop(new Crashed()), TIME_LIMIT_MS);
    };
    try {
      const { bytes } = await worker.call("script", {}, { bytes: job, signal, onEvent });
      running = false;
      this.results.set(key, bytes);
      for (const old of [...this.results.keys()].slice(0, -KEPT_RESULTS)) this.results.delete(old);
      return bytes;
    } catch (error) {
      if (error instanceof Crashed) return undefined;
      throw error;
    } finally {
      clearTimeout(timer);
      if (running || this.idle) worker.stop();
      else this.idle = worker;
    }
  }

  stop(): void {
    this.idle?.stop();
    this.idle = undefined;
  }
}
