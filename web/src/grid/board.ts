// Where cells and wedges lie on screen. The wedges follow package picture.
import type { Board } from "protocol";
import type { Camera } from "../canvas/messages";

/** What is pointed at: a cell, or one of its actions. */
export interface Pointer {
  cell: number;
  wedge?: number;
  /** The picture, where several stand side by side. */
  pane?: number;
}

export const rowOf = (board: Board, cell: number): number => Math.floor(cell / board.cols);
export const colOf = (board: Board, cell: number): number => cell % board.cols;

/** A side that no action leads to has none. */
export const actionAt = (board: Board, wedge: number): string | undefined => board.wedges[wedge] || undefined;

export function cellAt(board: Board, row: number, col: number): number | undefined {
  return row >= 0 && row < board.rows && col >= 0 && col < board.cols ? row * board.cols + col : undefined;
}

export function nameOf(board: Board, cell: number): string | undefined {
  return board.isMap ? `${rowOf(board, cell)},${colOf(board, cell)}` : board.names?.[cell] || undefined;
}

export function cellNamed(board: Board | undefined, name: string | undefined): number | undefined {
  if (!board || !name) return undefined;
  if (!board.isMap) return board.names?.includes(name) ? board.names.indexOf(name) : undefined;
  const [, row, col] = name.match(/^(\d+),(\d+)$/) ?? [];
  return cellAt(board, Number(row), Number(col));
}

export function centreOf(board: Board, camera: Camera, cell: number): [x: number, y: number] {
  return [camera.x + (colOf(board, cell) + 0.5) * camera.cell, camera.y + (rowOf(board, cell) + 0.5) * camera.cell];
}

/** The angle of the middle of the first wedge, clockwise from the top. */
const firstAngle = (wedges: number): number => (wedges === 2 ? -Math.PI / 2 : 0);

/** The wedge that lies in a direction from the centre. */
export function wedgeTowards(wedges: number, dx: number, dy: number): number {
  return (Math.round(((Math.atan2(dx, -dy) - firstAngle(wedges)) * wedges) / (2 * Math.PI)) + 2 * wedges) % wedges;
}

export function pointerAt(board: Board, cameras: Camera[], x: number, y: number): Required<Pointer> | undefined {
  for (const [pane, camera] of cameras.entries()) {
    const cell = cellAt(board, Math.floor((y - camera.y) / camera.cell), Math.floor((x - camera.x) / camera.cell));
    if (cell === undefined) continue;
    const [centreX, centreY] = centreOf(board, camera, cell);
    return { cell, pane, wedge: wedgeTowards(board.wedges.length, x - centreX, y - centreY) };
  }
  return undefined;
}

export type Offset = [x: number, y: number];

/** The angle of the middle of a wedge, clockwise from the top. */
export const wedgeAngle = (wedges: number, wedge: number): number =>
  firstAngle(wedges) + (2 * Math.PI * wedge) / wedges;

/** The corners of a wedge of the square of that side, around the origin. */
export function wedgeCorners(wedges: number, wedge: number, side: number): Offset[] {
  const turn = (2 * Math.PI) / wedges;
  const from = wedgeAngle(wedges, wedge) - turn / 2;
  const corners = [-3, -1, 1, 3, 5, 7]
    .map((eighth) => (eighth * Math.PI) / 4)
    .filter((a) => a > from + 1e-9 && a < from + turn - 1e-9);
  const rim = (wedges > 1 ? [from, ...corners, from + turn] : corners).map((angle): Offset => {
    const [x, y] = [Math.sin(angle), -Math.cos(angle)];
    const reach = side / 2 / Math.max(Math.abs(x), Math.abs(y));
    return [x * reach, y * reach];
  });
  return wedges > 1 ? [[0, 0], ...rim] : rim;
}

export const wedgePath = (wedges: number, wedge: number, side: number): string =>
  `M${wedgeCorners(wedges, wedge, side).join("L")}z`;
