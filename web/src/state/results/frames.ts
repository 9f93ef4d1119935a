// What the grid and the cell's panel show.
import { batch, signal } from "@preact/signals";
import type { Cell, Frame, FrameParams } from "protocol";
import type { Engine } from "../../engine/engine";
import type { Shown } from "../acts/edits";
import { Latest } from "../latest";

/** A frame that takes longer than this gives way to one that the user asks for. */
const PATIENCE_MS = 250;

export type Drawn = Frame & { picture: Bytes; of: Shown; view?: string; moves?: string[] };

export class Frames {
  readonly drawn = signal<Drawn>();
  readonly cell = signal<Cell>();
  private readonly asking: Latest;
  private owed?: { of: Shown };

  constructor(
    private readonly engine: Engine,
    onError: (error: unknown) => void,
  ) {
    this.asking = new Latest(onError);
  }

  get busy(): boolean {
    return this.asking.busy;
  }

  /** Asks for the inspected cell, and, given what it is of, for the picture too. */
  request(params: Omit<FrameParams, "onlyCell">, of?: Shown, urgent = false): void {
    const owed = of ? { of } : this.owed;
    this.owed = owed;
    this.asking.request(
      async (signal) => {
        const onlyCell = !owed || owed !== this.owed;
        const { value, bytes } = await this.engine.call("frame", { ...params, onlyCell }, { signal });
        batch(() => {
          this.cell.value = value.cell;
          const { view, moves } = params.view;
          if (!onlyCell) this.drawn.value = { ...value, picture: bytes, of: owed.of, view, moves };
        });
        if (this.owed === owed) this.owed = undefined;
      },
      urgent ? PATIENCE_MS : undefined,
    );
  }

  cancel(): void {
    this.asking.cancel();
  }

  /** Cancels, and forgets the last picture. */
  clear(): void {
    this.cancel();
    this.drawn.value = undefined;
    this.cell.value = undefined;
  }
}
