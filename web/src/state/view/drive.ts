// Driving the agent. The person's actions are a list in the view, `moves`, and the engine takes the steps from it, so no key waits for a
// frame and none is lost.
import { batch, signal } from "@preact/signals";
import type { Board, Drive as Driven } from "protocol";
import { actionAt, type Pointer, wedgeTowards } from "../../grid/board";
import { equal } from "../work/equal";
import type { Work } from "../work/work";
import type { PageParts, Playback } from "./playback";

const ARROWS: Record<string, { towards: [dx: number, dy: number]; names: string[] }> = {
  ArrowUp: { towards: [0, -1], names: ["up", "north"] },
  ArrowRight: { towards: [1, 0], names: ["right", "east"] },
  ArrowDown: { towards: [0, 1], names: ["down", "south"] },
  ArrowLeft: { towards: [-1, 0], names: ["left", "west"] },
};

/** An arrow key takes the action that leads its way, or is named for it. A digit takes the action in that place. */
export function actionOfKey(board: Board, key: string): string | undefined {
  const arrow = ARROWS[key];
  if (!arrow) return /^[1-9]$/.test(key) ? board.actions[Number(key) - 1] : undefined;
  if (board.arrows && board.wedges.length === 4) return actionAt(board, wedgeTowards(4, ...arrow.towards));
  return board.actions.find((action) => arrow.names.includes(action.toLowerCase()));
}

export class Drive {
  /** The world or the seed has changed since the last action, so the same actions have led elsewhere. */
  readonly remade = signal(false);

  constructor(private readonly page: PageParts & { playback: Playback }) {}

  /** A view that has its own time sets the drive aside. */
  get active(): boolean {
    return Boolean(this.page.view.value.drive) && !this.page.playback.timed;
  }

  /** An embed offers it only by its control. */
  get offered(): boolean {
    const { show, controls } = this.page.view.value;
    return controls?.includes("drive") ?? show === undefined;
  }

  get moves(): string[] {
    return this.page.view.value.moves ?? [];
  }

  get full(): boolean {
    return this.moves.length >= this.page.rules.maxMoves;
  }

  /** The drive as drawn, if the picture has caught up with the moves. */
  get current(): Driven | undefined {
    const drawn = this.page.frames.drawn.value;
    return drawn?.of === this.page.edits.shown.value && equal(drawn?.moves ?? [], this.moves)
      ? drawn?.drive
      : undefined;
  }

  /** Where the agent's state is not known yet, the engine leaves out an action that it lacks. */
  allows(action: string): boolean {
    return !this.full && (this.current?.actions.includes(action) ?? true);
  }

  start(): void {
    const view = this.page.view.value.view === "learned" ? "learned" : undefined;
    batch(() => {
      this.page.playback.pause();
      this.page.look({ drive: true, view, step: undefined, explorer: undefined, cell: undefined });
      this.page.arrange({ tool: { kind: "inspect" } });
      this.setMoves(this.moves);
    });
  }

  take(action: string): void {
    if (this.allows(action)) this.setMoves([...this.moves, action]);
  }

  /** Takes the action that a key stands for, and reports whether the key is one that drives. */
  press(key: string): boolean {
    const board = this.page.edits.shown.value?.analysis.board;
    if (!this.active || !board) return false;
    const action = actionOfKey(board, key);
    if (action !== undefined) this.take(action);
    else if (key === "Backspace") this.takeBack();
    return action !== undefined || key === "Backspace";
  }

  /** Takes the action of a triangle under the agent, or the one that heads for a cell. False if there is none. */
  tap({ cell, wedge }: Pointer): boolean {
    const drawn = this.page.frames.drawn.value;
    if (!this.active || !drawn?.drive) return false;
    const action =
      cell === drawn.agent
        ? actionAt(drawn.of.analysis.board, wedge ?? -1)
        : drawn.drive.ways?.find((way) => way.cell === cell)?.action;
    if (action !== undefined) this.take(action);
    return action !== undefined;
  }

  takeBack(): void {
    this.setMoves(this.moves.slice(0, this.current?.back ?? -1));
  }

  startAgain(): void {
    this.setMoves([]);
  }

  leave(): void {
    this.remade.value = false;
    this.page.look({ drive: undefined, moves: undefined });
  }

  /** Notes an edit that changes where the moves lead. */
  follow(old: Work | undefined, { scenario }: Work): void {
    if (!old || this.moves.length === 0) return;
    if (old.scenario.seed !== scenario.seed || !equal(old.scenario.world, scenario.world)) this.remade.value = true;
  }

  private setMoves(moves: string[]): void {
    batch(() => {
      this.remade.value = false;
      this.page.look({ moves: moves.length > 0 ? moves : undefined });
      this.page.playback.showStory();
    });
  }
}
