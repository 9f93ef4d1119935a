// Fitting, zooming and panning the grid.
import { useEffect, useState } from "preact/hooks";
import type { Board } from "protocol";
import type { Camera } from "../canvas/messages";
import type { Size } from "../ui/hooks";
import { centreOf } from "./board";

/** The width of the line around the board. */
export const FRAME_PX = 2;
/** A cell of this side has room for its value. Smaller ones can be zoomed. */
export const LEGIBLE_EMS = 2.2;

export interface Lens {
  camera: Camera;
  /** Room for the numbers of the rows and the columns. */
  margin: { left: number; top: number };
  zoom: number;
  canZoom: boolean;
  /** Where the buttons of the zoom have room of their own. */
  buttonsAt: "side" | "foot";
  zoomBy(factor: number, x?: number, y?: number): void;
  panBy(dx: number, dy: number): void;
  reveal(cell: number): void;
}

export function useLens(board: Board, { width, height, em }: Size): Lens {
  // x and y are the place on the board, in cells, that is in the middle of the window.
  const whole = { zoom: 1, x: board.cols / 2, y: board.rows / 2 };
  const [look, setLook] = useState(whole);
  useEffect(() => setLook(whole), [board.rows, board.cols]);

  const margin = board.isMap
    ? { left: Math.round(em * (board.rows > 100 ? 2.2 : 1.7)), top: Math.round(1.5 * em) }
    : { left: 0, top: Math.round(em) };
  const fit = (x: number, y: number): number => Math.min(x / board.cols, y / board.rows, 10 * em);
  const [wide, high] = [width - margin.left - FRAME_PX, height - margin.top - FRAME_PX];
  const canZoom = fit(wide, high) < LEGIBLE_EMS * em;
  const buttons = canZoom ? Math.max(30, 2.1 * em) : 0;
  const buttonsAt = fit(wide - buttons, high) >= fit(wide, high - buttons) ? "side" : "foot";
  const roomX = Math.max(1, wide - (buttonsAt === "side" ? buttons : 0));
  const roomY = Math.max(1, high - (buttonsAt === "foot" ? buttons : 0));
  const fitted = fit(roomX, roomY);
  const mostZoom = Math.max(1, (5.5 * em) / fitted);
  const zoom = Math.min(look.zoom, mostZoom);
  const cell = fitted * zoom >= 8 ? Math.floor(fitted * zoom) : fitted * zoom;
  const within = (centre: number, cells: number, room: number): number => {
    const half = Math.min(cells / 2, room / 2 / cell);
    return Math.max(half, Math.min(cells - half, centre));
  };
  const [x, y] = [within(look.x, board.cols, roomX), within(look.y, board.rows, roomY)];
  const [middleX, middleY] = [margin.left + roomX / 2, margin.top + roomY / 2];
  const camera = { x: Math.round(middleX - x * cell), y: Math.round(middleY - y * cell), cell };

  const panBy = (dx: number, dy: number): void =>
    setLook((old) => ({
      zoom,
      x: within(old.x, board.cols, roomX) - dx / cell,
      y: within(old.y, board.rows, roomY) - dy / cell,
    }));
  return {
    camera,
    margin,
    zoom,
    canZoom,
    buttonsAt,
    panBy,
    zoomBy(factor, aboutX = middleX, aboutY = middleY) {
      const next = Math.max(1, Math.min(mostZoom, zoom * factor));
      const shift = (1 - zoom / next) / cell;
      setLook({ zoom: next, x: x + (aboutX - middleX) * shift, y: y + (aboutY - middleY) * shift });
    },
    reveal(target) {
      const [targetX, targetY] = centreOf(board, camera, target);
      const past = (at: number, from: number, to: number): number =>
        Math.max(from + cell / 2, Math.min(to - cell / 2, at)) - at;
      panBy(past(targetX, margin.left, margin.left + roomX), past(targetY, margin.top, margin.top + roomY));
    },
  };
}
