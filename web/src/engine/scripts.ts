// Students' scripts run in Workers of their own, which are thrown away if one misbehaves. A job's result comes in
// pieces, so that a long run can be shown while it goes on.
import type { Request } from "protocol";
import { joined } from "./bytes";
import { SizedCache } from "./cache";
import { Client } from "./client";
import { Cancelled, Crashed, Silent } from "./errors";

/** Seconds without a sign of life, after which a script counts as stalled. One that is working sends several a second. */
const PATIENCE = 10;
/** How long a job that nobody wants may go on. */
const GRACE_MS = 100;
const MEMORY_LIMIT = 384 * 2 ** 20;
const IDLE_WORKERS = 2;
const KEPT_BYTES = 64 * 2 ** 20;

/** One job, and as much of its result as there is. A job gives the same pieces each time that it runs. */
class Job {
  readonly pieces: Bytes[] = [];
  ending?: "finished" | "memory" | "stalled";
  /** Set while it runs. */
  running?: AbortController;
  failure?: unknown;
  /** The calls that have asked for it, and have not ended. */
  readonly callers = new Set<object>();
  private readonly waiting: (() => void)[] = [];

  constructor(readonly input: Bytes) {}

  get size(): number {
    return this.pieces.reduce((total, piece) => total + piece.length, this.input.length);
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
  /** Those that a call has asked for, and has not ended. */
  private readonly jobs = new Map<string, Job>();
  private readonly kept = new SizedCache<Job>(KEPT_BYTES, (job) => job.size);

  /**
   * Gives the pieces that a Worker lacks, and then the reason if the script had to be stopped; or nothing, for a job
   * that is unknown and has no input. The job goes on until it ends, or all its callers are released.
   */
  async fetch(
    caller: object,
    { key, from = 0, until = 1 }: Request,
    input: Bytes | undefined,
    signal?: AbortSignal,
  ): Promise<Bytes> {
    const job = this.jobs.get(key) ?? this.kept.get(key) ?? (input && new Job(input));
    if (!job) return new Uint8Array();
    this.jobs.set(key, job);
    job.callers.add(caller);
    while (job.pieces.length < until && !job.ending) {
      if (signal?.aborted) throw new Cancelled();
      if (!job.running) void this.run(job);
      await job.news(signal);
      if (job.failure) throw job.failure;
    }
    const pieces = job.pieces.slice(from);
    // A Worker that has all that it asked for needs no word of what came after.
    const cutShort = job.pieces.length < until && job.ending !== "finished";
    return joined(cutShort ? [...pieces, new TextEncoder().encode(job.ending)] : pieces);
  }

  /** Stops the jobs that only this caller wanted, and keeps what they have given. */
  release(caller: object): void {
    for (const [key, job] of this.jobs) {
      if (!job.callers.delete(caller) || job.callers.size > 0) continue;
      // A stall may have been the machine's doing, so a later call tries again.
      if (job.ending === "stalled") job.ending = undefined;
      // A job that has given all that was asked of it may be about to end, which would save its Worker.
      window.setTimeout(() => job.callers.size === 0 && job.running?.abort(), GRACE_MS);
      this.jobs.delete(key);
      this.kept.set(key, job);
    }
  }

  private async run(job: Job): Promise<void> {
    const idle = this.idle.pop();
    const worker = idle?.alive ? idle : new Client(true, MEMORY_LIMIT, PATIENCE);
    [job.running, job.failure] = [new AbortController(), undefined];
    let count = 0;
    const onEvent = ({ bytes }: { bytes: Bytes }): void => {
      if (bytes.length === 0) return;
      job.pieces[count++] = bytes;
      job.announce();
    };
    try {
      await worker.call("script", {}, { bytes: job.input, signal: job.running.signal, onEvent });
      job.ending = "finished";
    } catch (error) {
      if (error instanceof Crashed) job.ending = error instanceof Silent ? "stalled" : "memory";
      else if (!(error instanceof Cancelled)) job.failure = error;
    } finally {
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
