// Fitting, zooming and panning the grid.
import { useEffect, useState } from "preact/hooks";
import type { Board } from "protocol";
import type { Camera } from "../canvas/messages";
import type { Size } from "../ui/hooks";
import { centreOf } from "./board";

/** The width of the line around the board. */
export const FRAME_PX = 2;
/** A cell of this side has room for its value between its arrows. Smaller ones can be zoomed. */
export const LEGIBLE_EMS = 2.2;
/** The side of a cell at the greatest zoom. */
const ZOOMED_EMS = 5.5;

export interface Lens {
  camera: Camera;
  /** One for each picture, of which `camera` is the first. */
  cameras: Camera[];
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

/** The room above each of several pictures for its title, in ems. */
export const TITLE_EMS = 2;

/** Places several whole pictures in the number of columns that makes them largest. */
function tiled(board: Board, { width, height, em }: Size, count: number): Camera[] {
  const [gap, title] = [em, TITLE_EMS * em];
  const cellIn = (columns: number): number => {
    const rows = Math.ceil(count / columns);
    const across = (width - 2 * FRAME_PX - (columns - 1) * gap) / columns / board.cols;
    return Math.min(across, (height - FRAME_PX - rows * title - (rows - 1) * gap * 0.3) / rows / board.rows, 17 * em);
  };
  const columns = Array.from({ length: count }, (_, i) => i + 1).reduce((best, tried) =>
    cellIn(tried) > cellIn(best) ? tried : best,
  );
  const fitted = Math.max(0.1, cellIn(columns));
  const cell = fitted >= 8 ? Math.floor(fitted) : fitted;
  // A narrow picture still gets room for its title.
  const across = Math.max(board.cols * cell + gap, Math.min(18 * em, width / columns));
  const down = board.rows * cell + title + 0.3 * gap;
  const left = (width - columns * across + across - board.cols * cell) / 2;
  const top = (height - Math.ceil(count / columns) * down + 0.3 * gap - FRAME_PX) / 2 + title;
  return Array.from({ length: count }, (_, i) => ({
    x: Math.round(left + (i % columns) * across),
    y: Math.round(top + Math.floor(i / columns) * down),
    cell,
  }));
}

/** Several pictures are shown whole, and can't be zoomed. In a lecture, text is large, so larger cells can be zoomed too. */
export function useLens(board: Board, size: Size, count: number, lecture: boolean): Lens {
  const single = useSingleLens(board, size, lecture ? ZOOMED_EMS : LEGIBLE_EMS);
  if (count === 1) return single;
  const cameras = tiled(board, size, count);
  const still = (): void => {};
  return {
    ...single,
    camera: cameras[0] as Camera,
    cameras,
    zoom: 1,
    canZoom: false,
    zoomBy: still,
    panBy: still,
    reveal: still,
  };
}

/** It can be zoomed if its cells are smaller than `ampleEms`. */
function useSingleLens(board: Board, { width, height, em }: Size, ampleEms: number): Lens {
  // x and y are the place on the board, in cells, that is in the middle of the window.
  const whole = { zoom: 1, x: board.cols / 2, y: board.rows / 2 };
  const [look, setLook] = useState(whole);
  useEffect(() => setLook(whole), [board.rows, board.cols]);

  const margin = board.isMap
    ? { left: Math.round(em * (board.rows > 100 ? 2.2 : 1.7)), top: Math.round(1.5 * em) }
    : { left: 0, top: Math.round(em) };
  const fit = (x: number, y: number): number => Math.min(x / board.cols, y / board.rows, 10 * em);
  const [wide, high] = [width - margin.left - FRAME_PX, height - margin.top - FRAME_PX];
  const canZoom = fit(wide, high) < ampleEms * em;
  const buttons = canZoom ? Math.max(30, 2.1 * em) : 0;
  const buttonsAt = fit(wide - buttons, high) >= fit(wide, high - buttons) ? "side" : "foot";
  const roomX = Math.max(1, wide - (buttonsAt === "side" ? buttons : 0));
  const roomY = Math.max(1, high - (buttonsAt === "foot" ? buttons : 0));
  const fitted = fit(roomX, roomY);
  const mostZoom = Math.max(1, (ZOOMED_EMS * em) / fitted);
  const zoom = canZoom ? Math.min(look.zoom, mostZoom) : 1;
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
    cameras: [camera],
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
