// The pointer and the keys on a diagram.
import type { Board, Drawing } from "protocol";
import type { Pointer } from "../grid/board";
import type { Playground } from "../state/playground";
import { stateTowards, wedgesAt } from "../state/view/diagram";

interface Handlers {
  onClick(event: MouseEvent): void;
  onPointerMove(event: PointerEvent): void;
  onPointerLeave(): void;
  onKeyDown(event: KeyboardEvent): void;
}

const ARROWS: Record<string, [dx: number, dy: number]> = {
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
};

export const KEYS_HELP =
  "The arrow keys move between states. Shift with an arrow goes through a state's actions, and Enter paints that one.";

function pointerOf({ target }: Event): Pointer | undefined {
  const read = (key: string): number | undefined => {
    const text = (target as Element).closest(`[data-${key}]`)?.getAttribute(`data-${key}`);
    return text ? Number(text) : undefined;
  };
  const cell = read("cell");
  return cell === undefined ? undefined : { cell, wedge: read("wedge") };
}

export function diagramInput(page: Playground, board: Board, drawing: Drawing): Handlers {
  const painting = (): boolean => page.kit.peek().tool.kind === "paint";
  const select = (cell?: number): void => page.select(cell);
  const point = (next?: Pointer): void => {
    const now = page.pointer.peek();
    if (now?.cell !== next?.cell || now?.wedge !== next?.wedge) page.pointer.value = next;
  };
  const paint = ({ cell, wedge }: Pointer): void => {
    page.tools.begin();
    page.tools.touch(cell, wedge === undefined ? undefined : board.wedges[wedge]);
  };

  /** The first press only shows the cursor. */
  const moveCursor = (arrow: [number, number]): void => {
    const from = drawing.nodes.find((node) => node.cell === page.selected.peek());
    select(from ? (stateTowards(drawing, from, arrow) ?? from).cell : page.edits.shown.peek()?.analysis.start);
    point(undefined);
  };
  const pointedWedge = (cell: number): number | undefined =>
    page.pointer.peek()?.cell === cell ? page.pointer.peek()?.wedge : undefined;
  const nextAction = (cell: number, by: number): void => {
    const wedges = wedgesAt(drawing, cell);
    const at = wedges.indexOf(pointedWedge(cell) ?? -1);
    point({ cell, wedge: wedges.at(at < 0 ? Math.min(0, by) : (at + by) % wedges.length) });
  };

  return {
    onClick(event) {
      const at = pointerOf(event);
      if (painting()) return at && paint(at);
      if (at && page.drive.tap(at)) return;
      // A second press lets a state go, unless it is on one of its actions.
      select(at?.wedge === undefined && at?.cell === page.selected.peek() ? undefined : at?.cell);
    },
    onPointerMove(event) {
      if (event.pointerType !== "touch") point(pointerOf(event));
    },
    onPointerLeave: () => point(undefined),
    onKeyDown(event) {
      const [arrow, cursor] = [ARROWS[event.key], page.selected.peek()];
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (!painting() && !event.shiftKey && page.drive.press(event.key)) point(undefined);
      else if (arrow && event.shiftKey && cursor !== undefined) nextAction(cursor, arrow[0] + arrow[1]);
      else if (arrow) moveCursor(arrow);
      else if ((event.key === "Enter" || event.key === " ") && painting() && cursor !== undefined) {
        paint({ cell: cursor, wedge: pointedWedge(cursor) });
      } else if (event.key === "Escape" && cursor !== undefined && !page.enlarged.peek()) {
        select();
        point(undefined);
      } else return;
      event.preventDefault();
    },
  };
}
