// One Worker, as a set of async methods.
import type { Methods, Request } from "protocol";
import { loadEngine, scriptUrl } from "../loader";
import { policyProblem } from "../policy";
import { Cancelled, Crashed, Refusal, Silent } from "./errors";
import type { FromWorker, Reply, ToWorker } from "./messages";

export type Method = keyof Methods;
export type Params<M extends Method> = Methods[M]["params"];

export interface Answer<M extends Method> {
  value: Methods[M]["result"];
  bytes: Bytes;
}

export interface CallOptions<M extends Method> {
  bytes?: Bytes;
  signal?: AbortSignal;
  onEvent?: (event: Answer<M>) => void;
  /** Gives what the Worker asks for in the middle of the call. */
  supply?: (request: Request, bytes?: Bytes) => Promise<Bytes>;
}

interface OpenCall {
  onReply(reply: Reply): void;
  fail(error: Error): void;
  /** The Worker is waiting for the page, so its silence means nothing. */
  asking?: boolean;
}

/** Seconds of silence, with calls open, after which a Worker counts as dead. One that is killed sends no event. */
const PATIENCE = 5;
/** Parsing a large file is one long step, so each of these many bytes earns another second. */
const BYTES_A_SECOND = 200_000;

export class Client {
  private worker?: Worker;
  private readonly ready: Promise<void>;
  private onReady?: () => void;
  private readonly calls = new Map<number, OpenCall>();
  private nextId = 0;
  private ended?: Error;
  private watchdog?: number;
  private silence = 0;

  constructor(
    full: boolean,
    memoryLimit = 3 * 2 ** 30,
    private patience = PATIENCE,
  ) {
    this.ready = this.start(full, memoryLimit).catch((error: Error) => this.stop(error));
  }

  get alive(): boolean {
    return !this.ended;
  }

  private async start(full: boolean, memoryLimit: number): Promise<void> {
    const [module, url] = await Promise.all([loadEngine(full), scriptUrl("worker.js")]);
    if (this.ended) return;
    this.worker = new Worker(url);
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
    this.worker.onerror = this.worker.onmessageerror = () => this.crash();
    this.post({ kind: "start", module, memoryLimit });
    await new Promise<void>((resolve) => {
      this.onReady = resolve;
    });
  }

  private post(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  private receive(message: FromWorker): void {
    this.silence = 0;
    if ("id" in message) this.calls.get(message.id)?.onReply(message);
    else if (message.kind === "ready") this.onReady?.();
    else if (message.kind === "dead") this.crash();
  }

  private crash(Cause = Crashed): void {
    void policyProblem().then((barred) =>
      this.stop(barred ? new Error(barred) : new Cause("The engine stopped, perhaps for lack of memory.")),
    );
  }

  /**
   * Counts silence in ticks of a timer and not by the clock, since none come while the laptop sleeps or the page is
   * held up. A hidden tab's don't count, as the browser may give its Workers little time or none.
   */
  private watch(bytes: number): void {
    this.patience = Math.max(this.patience, PATIENCE + bytes / BYTES_A_SECOND);
    if (this.watchdog !== undefined || this.ended) return;
    this.silence = 0;
    this.watchdog = window.setInterval(() => {
      if (this.calls.size === 0) {
        clearInterval(this.watchdog);
        this.watchdog = undefined;
      } else if (this.owesSign && ++this.silence > this.patience) this.crash(Silent);
    }, 1000);
  }

  private get owesSign(): boolean {
    return !document.hidden && [...this.calls.values()].some((call) => !call.asking);
  }

  call<M extends Method>(method: M, params: Params<M>, options: CallOptions<M> = {}): Promise<Answer<M>> {
    const { bytes, signal, onEvent, supply } = options;
    const id = this.nextId++;
    return new Promise((resolve, reject) => {
      const close = (): void => {
        this.calls.delete(id);
        signal?.removeEventListener("abort", abort);
      };
      const fail = (error: Error): void => {
        close();
        reject(error);
      };
      const giveUp = (error: Error): void => {
        fail(error);
        void this.ready.then(() => this.post({ kind: "cancel", id }));
      };
      const abort = (): void => giveUp(new Cancelled());
      const answerRequest = async ({ json, bytes: sent }: Reply): Promise<void> => {
        call.asking = true;
        const supplied = (await supply?.(JSON.parse(json), sent)) ?? new Uint8Array();
        call.asking = false;
        this.post({ kind: "supply", id, bytes: supplied });
        this.watch(supplied.length);
      };
      const onReply = (reply: Reply): void => {
        const answer = { value: JSON.parse(reply.json), bytes: reply.bytes ?? new Uint8Array() };
        if (reply.kind === "event") onEvent?.(answer);
        else if (reply.kind === "request") answerRequest(reply).catch(giveUp);
        else if (reply.kind === "problem") fail(new Refusal(answer.value));
        else {
          close();
          resolve(answer);
        }
      };
      if (this.ended || signal?.aborted) return reject(this.ended ?? new Cancelled());
      const call: OpenCall = { onReply, fail };
      this.calls.set(id, call);
      signal?.addEventListener("abort", abort);
      void this.ready.then(() => {
        if (!this.calls.has(id)) return;
        const json = JSON.stringify(params);
        this.post({ kind: "call", id, method, json, bytes });
        this.watch(json.length + (bytes?.length ?? 0));
      });
    });
  }

  stop(reason: Error = new Cancelled()): void {
    this.ended ??= reason;
    this.worker?.terminate();
    this.worker = undefined;
    clearInterval(this.watchdog);
    for (const call of [...this.calls.values()]) call.fail(reason);
  }
}
