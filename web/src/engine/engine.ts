// The Workers of one figure. The lead holds the analysis and the replay; runners share the other runs with it.
import type { Request, RunParams } from "protocol";
import { type Answer, type CallOptions, Client, type Method, type Params } from "./client";
import { Cancelled, Crashed, Refusal } from "./errors";
import { Scripts } from "./scripts";
import { heldBytes } from "./source";
import { Turns } from "./turns";

/** A call is tried this many times, each on a new Worker, before a crash is reported. */
const ATTEMPTS = 3;

/** The calls that each explorer of a race makes, and that hold tens of megabytes in a large world. */
const HEAVY: Method[] = ["run", "frame", "standing", "details"];

/** A place for a Worker, which is started when it is needed, and again if it dies. */
class Seat {
  private client?: Client;
  runs = 0;

  constructor(private readonly full = false) {}

  get worker(): Client {
    if (!this.client?.alive) this.client = new Client(this.full);
    return this.client;
  }

  stop(): void {
    this.client?.stop();
  }
}

export class Engine {
  private readonly lead = new Seat();
  /** Answers what the lean engine can't. */
  private readonly extra = new Seat(true);
  private readonly seats: Seat[];
  private readonly scripts = new Scripts();
  private readonly waiting: (() => void)[] = [];
  private readonly holds = new Set<number>();
  private readonly turns = new Turns();

  /** Set while the world on show is large. The lead then takes one heavy call of each kind at a time. */
  frugal = false;

  /** Told when the lead has been replaced, and so has lost the replay. */
  onRestart?: () => void;

  constructor(readonly workers: number) {
    this.seats = [...Array.from({ length: workers - 1 }, () => new Seat()), this.lead];
  }

  call<M extends Method>(method: M, params: Params<M>, options: CallOptions<M> = {}): Promise<Answer<M>> {
    const answer = (): Promise<Answer<M>> => this.callAt(this.lead, method, params, options);
    return this.frugal && HEAVY.includes(method) ? this.turns.take(method, options.signal, answer) : answer();
  }

  private async callAt<M extends Method>(
    seat: Seat,
    method: M,
    params: Params<M>,
    options: CallOptions<M>,
  ): Promise<Answer<M>> {
    const caller = {};
    const supply = async (request: Request, job?: Bytes): Promise<Bytes> =>
      request.kind === "script" ? this.scripts.fetch(caller, request, job, options.signal) : heldBytes(request.key);
    try {
      for (let crashes = 0; ; ) {
        const worker = seat.worker;
        try {
          return await worker.call(method, params, { ...options, supply });
        } catch (error) {
          if (error instanceof Refusal && error.problem.wantsFullEngine)
            return this.callAt(this.extra, method, params, options);
          if (!(error instanceof Crashed) || worker.alive || ++crashes === ATTEMPTS) throw error;
          if (seat === this.lead && crashes === 1) this.onRestart?.();
        }
      }
    } finally {
      this.scripts.release(caller);
    }
  }

  /** Keeps runs from starting for a while, or until the function that it returns is called. */
  holdRuns(ms: number): () => void {
    const timer = window.setTimeout(() => release(), ms);
    const release = (): void => {
      clearTimeout(timer);
      if (this.holds.delete(timer) && this.holds.size === 0) this.wakeRuns();
    };
    this.holds.add(timer);
    return release;
  }

  private wakeRuns(): void {
    for (const wake of this.waiting.splice(0)) wake();
  }

  /** The replayed run goes straight to the lead. */
  run(params: RunParams, options: CallOptions<"run">, large: boolean): Promise<Answer<"run">> {
    return this.share("run", params, options, large, params.replay);
  }

  /** Long work waits for a free Worker. Each holds its own copy of the world, so a large one gets only two. */
  async share<M extends Method>(
    method: M,
    params: Params<M>,
    options: CallOptions<M>,
    large = this.frugal,
    atLead = false,
  ): Promise<Answer<M>> {
    const seats = this.seats.slice(large ? -2 : 0);
    const free = (): Seat | undefined =>
      this.holds.size > 0 ? undefined : atLead ? this.lead : seats.find((seat) => seat.runs === 0);
    let seat = free();
    for (; !seat; seat = free()) {
      await new Promise<void>((resolve) => this.waiting.push(resolve));
      if (options.signal?.aborted) throw new Cancelled();
    }
    seat.runs++;
    try {
      return await (atLead ? this.call(method, params, options) : this.callAt(seat, method, params, options));
    } finally {
      seat.runs--;
      this.wakeRuns();
    }
  }

  /** Ends every Worker. A later call starts them again. */
  stop(): void {
    for (const seat of [...this.seats, this.extra]) seat.stop();
    this.scripts.stop();
  }
}
