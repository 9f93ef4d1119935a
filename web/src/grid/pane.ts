// One of the grid's pictures, of which a race has several, and the places of its cells.
import type { Board } from "protocol";
import type { Camera } from "../canvas/messages";
import type { Drawn } from "../state/results/frames";
import type { Size } from "../ui/hooks";
import { centreOf } from "./board";

export interface PaneProps {
  board: Board;
  camera: Camera;
  size: Size;
  frame: Drawn | undefined;
  pane: number;
}

/** A bandit's one state needs neither a start nor a name. */
export const isLone = ({ rows, cols }: Board): boolean => rows * cols === 1;

export const placed = ({ board, camera }: PaneProps, cell: number): string =>
  `translate(${centreOf(board, camera, cell)})`;

export function onScreen({ board, camera, size }: PaneProps, cell: number): boolean {
  const [x, y] = centreOf(board, camera, cell);
  const reach = camera.cell / 2;
  return x > -reach && y > -reach && x < size.width + reach && y < size.height + reach;
}
