// The pointer and the keys on the grid. Tab, the wheel and, unless a tool is in hand, a swipe all pass through.
import { useEffect, useRef } from "preact/hooks";
import type { Board } from "protocol";
import type { Playground } from "../state/playground";
import { actionAt, cellAt, centreOf, colOf, nameOf, type Pointer, pointerAt, rowOf, wedgeTowards } from "./board";
import type { Lens } from "./camera";

interface Drag {
  x: number;
  y: number;
  cell?: number;
  /** The action under the pointer when it went down, which is what a tap paints. */
  tapped?: string;
  /** Where it went down. */
  from?: Pointer;
  moved: boolean;
}

interface Handlers {
  onPointerDown(event: PointerEvent): void;
  onPointerMove(event: PointerEvent): void;
  onPointerUp(event: PointerEvent): void;
  onPointerCancel(): void;
  onPointerLeave(): void;
  onWheel(event: WheelEvent): void;
  onKeyDown(event: KeyboardEvent): void;
}

const ARROWS: Record<string, [dx: number, dy: number]> = {
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
};

/** How far a pointer may wander, in pixels, and still tap. A finger wanders more than a mouse. */
const slack = (event: PointerEvent): number => (event.pointerType === "touch" ? 12 : 5);

/** What Enter paints with the Drag brush: the way of the last arrow key, and before any, the way to the right. */
export function keyedAction({ actions, wedges }: Board, heading?: string): string {
  return (
    actions.find((action) => action === heading) ??
    (wedges[wedgeTowards(wedges.length, 1, 0)] || (actions[0] as string))
  );
}

function place(event: MouseEvent): [x: number, y: number] {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

export function useGridInput(page: Playground, board: Board, lens: Lens): Handlers {
  const drag = useRef<Drag | undefined>(undefined);
  const { tools } = page;
  const inHand = (): boolean => page.kit.peek().tool.kind !== "inspect";
  const heading = (dx: number, dy: number): string | undefined =>
    actionAt(board, wedgeTowards(board.wedges.length, dx, dy));
  const select = (cell?: number): void => page.select(cell, page.race.picked.peek());
  const point = (next?: Pointer): void => {
    const now = page.pointer.peek();
    if (now?.cell !== next?.cell || now?.wedge !== next?.wedge || now?.pane !== next?.pane) page.pointer.value = next;
  };

  /** Touches every cell on the way, however fast the pointer went. */
  const strokeTo = (stroke: Drag, target: number): void => {
    let from = stroke.cell ?? target;
    while (from !== target) {
      const [rows, cols] = [rowOf(board, target) - rowOf(board, from), colOf(board, target) - colOf(board, from)];
      const [dx, dy] = Math.abs(cols) >= Math.abs(rows) ? [Math.sign(cols), 0] : [0, Math.sign(rows)];
      tools.touch(from, heading(dx, dy));
      from += dx + dy * board.cols;
      tools.touch(from, undefined);
      stroke.tapped = heading(dx, dy);
    }
    stroke.cell = target;
  };

  const moveCursor = ([dx, dy]: [number, number], stroking: boolean): void => {
    const from = page.selected.peek() ?? page.edits.shown.peek()?.analysis.start ?? 0;
    let to: number | undefined = from;
    // The first press only shows the cursor. After that it skips the gaps of a table.
    if (page.selected.peek() !== undefined) {
      do to = cellAt(board, rowOf(board, to) + dy, colOf(board, to) + dx);
      while (to !== undefined && !nameOf(board, to));
    }
    if (stroking) {
      tools.begin();
      tools.touch(from, heading(dx, dy));
      if (page.kit.peek().tool.kind === "draw" && to !== undefined) tools.touch(to, undefined);
    }
    if (inHand()) page.arrange({ heading: heading(dx, dy) });
    select(to ?? from);
    lens.reveal(to ?? from);
  };

  /** With no cursor yet, it only shows one. */
  const applyTool = (cursor?: number): void => {
    if (cursor === undefined) select(page.edits.shown.peek()?.analysis.start);
    else {
      tools.begin();
      tools.touch(cursor, keyedAction(board, page.kit.peek().heading));
    }
  };

  const pick = (at: Pointer | undefined, byFinger: boolean): void => {
    if (at && page.drive.tap(at)) return;
    if (byFinger) point(undefined); // whatever is pointed at would keep its figures on show
    page.tapped.value = byFinger ? at?.cell : undefined;
    const again = at?.cell === page.selected.peek() && at?.pane === page.race.picked.peek();
    page.select(again ? undefined : at?.cell, at?.pane);
  };

  // A zoomed grid follows the agent that is being driven.
  const driven = page.drive.active ? page.frames.drawn.value?.agent : undefined;
  useEffect(() => void (driven !== undefined && lens.reveal(driven)), [driven]);

  return {
    onPointerDown(event) {
      if (event.button !== 0 || !event.isPrimary) return;
      const [x, y] = place(event);
      const at = pointerAt(board, lens.cameras, x, y);
      drag.current = { x, y, cell: at?.cell, tapped: at && actionAt(board, at.wedge), from: at, moved: false };
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      tools.begin();
      if (at) tools.touch(at.cell, undefined);
    },
    onPointerMove(event) {
      const [x, y] = place(event);
      const at = pointerAt(board, lens.cameras, x, y);
      const held = drag.current;
      if (event.pointerType !== "touch") point(at);
      if (!held || !event.isPrimary) return;
      if (inHand() && at) strokeTo(held, at.cell);
      if (!inHand() && (held.moved || Math.hypot(x - held.x, y - held.y) > slack(event))) {
        lens.panBy(x - held.x, y - held.y);
        Object.assign(held, { x, y, moved: true });
      }
    },
    onPointerUp(event) {
      const held = drag.current;
      drag.current = undefined;
      if (!held || held.moved) return;
      if (!inHand()) pick(held.from, event.pointerType !== "mouse");
      else if (held.cell !== undefined && page.kit.peek().tool.kind === "paint") tools.touch(held.cell, held.tapped);
    },
    onPointerCancel() {
      drag.current = undefined;
    },
    onPointerLeave: () => point(undefined),
    onWheel(event) {
      if (!(event.ctrlKey || event.metaKey) || !lens.canZoom) return;
      event.preventDefault();
      lens.zoomBy(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), ...place(event));
    },
    onKeyDown(event) {
      const arrow = ARROWS[event.key];
      const cursor = page.selected.peek();
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      // While a person drives, the arrows do that, and the cursor moves with Shift.
      if (!inHand() && !event.shiftKey && page.drive.press(event.key)) point(undefined);
      else if (arrow) moveCursor(arrow, event.shiftKey);
      else if ((event.key === "Enter" || event.key === " ") && inHand()) applyTool(cursor);
      else if (["+", "=", "-"].includes(event.key) && lens.canZoom) {
        lens.zoomBy(
          event.key === "-" ? 1 / 1.6 : 1.6,
          ...(cursor === undefined ? [] : centreOf(board, lens.camera, cursor)),
        );
      } else if (event.key === "Escape" && cursor !== undefined && !page.enlarged.peek()) select();
      else return;
      point(undefined);
      event.preventDefault();
    },
  };
}
