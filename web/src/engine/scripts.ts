// Students' scripts run in Workers of their own, which are thrown away if one misbehaves. A job's result comes in
// pieces, so that a long run can be shown while it goes on.
import type { Lack } from "protocol";
import { Client } from "./client";
import { Cancelled, Crashed } from "./errors";

/** A script stops itself after two seconds in a call, unless it is stuck in a single operation. */
const SILENCE_MS = 2300;
/** If the page itself was held up, this lets in the signs of life that are waiting. */
const GRACE_MS = 100;
const MEMORY_LIMIT = 384 * 2 ** 20;
const IDLE_WORKERS = 2;
const KEPT = { jobs: 200, bytes: 64 * 2 ** 20 };

/** One job, and as much of its result as there is. A job gives the same pieces each time that it runs. */
class Job {
  readonly pieces: Bytes[] = [];
  ending?: "finished" | "stopped";
  /** Set while it runs. */
  running?: AbortController;
  failure?: unknown;
  /** The calls that have asked for it, and have not ended. */
  readonly callers = new Set<object>();
  private readonly waiting: (() => void)[] = [];

  get size(): number {
    return this.pieces.reduce((total, piece) => total + piece.length, 0);
  }

  /** Resolves at its next piece or its end, or when the signal aborts. */
  news(signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        signal?.removeEventListener("abort", wake);
        resolve();
      };
      this.waiting.push(wake);
      signal?.addEventListener("abort", wake);
    });
  }

  announce(): void {
    for (const wake of this.waiting.splice(0)) wake();
  }
}

export class Scripts {
  private readonly idle: Client[] = [];
  /** The most recently used last. */
  private readonly jobs = new Map<string, Job>();

  /**
   * Gives the pieces that a Worker lacks, and whether the script had to be stopped after them. The job goes on until
   * it ends, or all its callers are released.
   */
  async fetch(
    caller: object,
    { key, from = 0, until = 1 }: Lack,
    input: Bytes | undefined,
    signal?: AbortSignal,
  ): Promise<{ pieces: Bytes[]; stopped: boolean }> {
    const job = this.jobs.get(key) ?? new Job();
    this.jobs.delete(key);
    this.jobs.set(key, job);
    job.callers.add(caller);
    while (job.pieces.length < until && !job.ending) {
      if (signal?.aborted) throw new Cancelled();
      if (!job.running) void this.run(job, input);
      await job.news(signal);
      if (job.failure) throw job.failure;
    }
    return { pieces: job.pieces.slice(from), stopped: job.ending === "stopped" };
  }

  /** Stops the jobs that only this caller wanted, and forgets the oldest results if there are too many. */
  release(caller: object): void {
    const used = [...this.jobs.values()].filter((job) => job.callers.delete(caller));
    if (used.length === 0) return;
    // A job that has given all that was asked of it may be about to end, which would save its Worker.
    for (const job of used) window.setTimeout(() => job.callers.size === 0 && job.running?.abort(), GRACE_MS);
    let bytes = [...this.jobs.values()].reduce((total, job) => total + job.size, 0);
    for (const [key, job] of this.jobs) {
      if (job.callers.size > 0 || (this.jobs.size <= KEPT.jobs && bytes <= KEPT.bytes)) continue;
      bytes -= job.size;
      this.jobs.delete(key);
    }
  }

  private async run(job: Job, input: Bytes | undefined): Promise<void> {
    const idle = this.idle.pop();
    const worker = idle?.alive ? idle : new Client(true, MEMORY_LIMIT);
    [job.running, job.failure] = [new AbortController(), undefined];
    let timer: number | undefined;
    let count = 0;
    const onEvent = ({ bytes }: { bytes: Bytes }): void => {
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        timer = window.setTimeout(() => worker.stop(new Crashed()), GRACE_MS);
      }, SILENCE_MS);
      if (bytes.length === 0) return;
      job.pieces[count++] = bytes;
      job.announce();
    };
    try {
      await worker.call("script", {}, { bytes: input, signal: job.running.signal, onEvent });
      job.ending = "finished";
    } catch (error) {
      if (error instanceof Crashed) job.ending = "stopped";
      else if (!(error instanceof Cancelled)) job.failure = error;
    } finally {
      clearTimeout(timer);
      if (job.ending !== "finished" || this.idle.length >= IDLE_WORKERS) worker.stop();
      else this.idle.push(worker);
      job.running = undefined;
      job.announce();
    }
  }

  stop(): void {
    for (const worker of this.idle.splice(0)) worker.stop();
    for (const job of this.jobs.values()) {
      if (!job.running) continue;
      job.failure = new Cancelled();
      job.running.abort();
    }
  }
}
