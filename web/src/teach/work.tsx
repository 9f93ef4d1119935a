// Long work that all the Workers share, with its progress and a way to cancel it.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Engine } from "../engine/engine";
import { Cancelled } from "../engine/errors";
import { count } from "../ui/format";
import { teachingEngine } from "./engine";

export class SharedWork {
  readonly progress = signal<{ doing: string; done: number; of?: number }>();
  private controller?: AbortController;

  /** Cancels any work before it. It gives undefined if it is cancelled itself. */
  async run<T>(doing: string, work: (engine: Engine, signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    this.cancel();
    const [controller, engine] = [new AbortController(), teachingEngine("all")];
    this.controller = controller;
    this.progress.value = { doing, done: 0 };
    try {
      const result = await work(engine, controller.signal);
      return controller.signal.aborted ? undefined : result;
    } catch (error) {
      if (error instanceof Cancelled || controller.signal.aborted) return undefined;
      throw error;
    } finally {
      controller.abort();
      engine.stop();
      if (this.controller === controller) this.progress.value = undefined;
    }
  }

  /** Waits for the pieces of the work, and counts them as they end. */
  all<T>(doing: string, pieces: Promise<T>[]): Promise<T[]> {
    const { controller } = this;
    let done = 0;
    const show = (): void => {
      if (!controller?.signal.aborted) this.progress.value = { doing, done, of: pieces.length };
    };
    const counted = async (piece: Promise<T>): Promise<T> => {
      const result = await piece;
      done++;
      show();
      return result;
    };
    show();
    return Promise.all(pieces.map(counted));
  }

  cancel(): void {
    this.controller?.abort();
    this.progress.value = undefined;
  }
}

export function Progress({ of: work }: { of: SharedWork }): JSX.Element | null {
  if (!work.progress.value) return null;
  const { doing, done, of } = work.progress.value;
  return (
    <div class="row working">
      <span>
        {doing}
        {of ? `: ${count(done)} of ${count(of)}` : "…"}
      </span>
      <progress aria-label="Progress" value={of ? done / of : undefined} />
      <button type="button" class="small" onClick={() => work.cancel()}>
        Cancel
      </button>
    </div>
  );
}
