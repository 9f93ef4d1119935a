// All that is drawn over the canvas: outlines, the agent, the cells' labels, and each picture's title.
import type { JSX } from "preact";
import type { Board } from "protocol";
import { explorerColour } from "../cards/series";
import { textWidth } from "../chart/text";
import type { Drawn, Frames } from "../state/results/frames";
import { count } from "../ui/format";
import { type Size, usePage } from "../ui/hooks";
import { centreOf, wedgePath } from "./board";
import { FRAME_PX, type Lens, TITLE_EMS } from "./camera";
import { Labels } from "./Labels";
import { isLone, type PaneProps, placed } from "./pane";
import { shorten } from "./shorten";
import { WedgeNames } from "./WedgeNames";

interface OverlayProps {
  board: Board;
  lens: Lens;
  size: Size;
}

/** The last frame, unless it is still of a world of another shape. */
export function frameOn({ rows, cols }: Board, frames?: Frames): Drawn | undefined {
  const drawn = frames?.drawn.value;
  return drawn?.of.analysis.board.rows === rows && drawn.of.analysis.board.cols === cols ? drawn : undefined;
}

function Highlights(props: PaneProps): JSX.Element {
  const page = usePage();
  const { board, camera, frame } = props;
  const side = Math.max(6, camera.cell - 1);
  const [pointer, cell] = [page.pointer.value, page.race.cell];
  const lit = pointer?.wedge === undefined ? (page.playback.timed ? undefined : frame?.story?.pair) : pointer;
  const action =
    cell?.cell === pointer?.cell ? cell?.actions?.find(({ wedge }) => wedge === pointer?.wedge) : undefined;
  const outline = (at: number | undefined, kind: string, d = wedgePath(1, 0, side)): JSX.Element | false =>
    at !== undefined && (
      <g key={`${kind} ${at}`} class={`outline ${kind}`} transform={placed(props, at)}>
        <path class="halo" d={d} />
        <path d={d} />
      </g>
    );
  // With no cell chosen, the figures are those of the rarest, which is outlined if they are on show.
  const figured = !frame?.story && page.view.value.show?.includes("cell") ? cell?.cell : undefined;
  return (
    <g class="readout">
      {!board.isMap && action?.outcomes.map(({ cell: next }) => next >= 0 && outline(next, "outcome"))}
      {outline(frame?.spread?.cell ?? page.selected.value ?? figured, "selected")}
      {lit?.wedge !== undefined &&
        outline(lit.cell, "wedge", !pointer || action ? wedgePath(board.wedges.length, lit.wedge, side) : undefined)}
    </g>
  );
}

/** The agent keeps to a free corner of a cell that has a label. Where all cells have one, it leaves no trail. */
function Agent({ board, camera, frame }: PaneProps): JSX.Element | null {
  const page = usePage();
  if (frame?.agent === undefined || page.playback.timed) return null;
  const written = Boolean(frame.values) || !(board.isMap || board.placed);
  const kinds = board.marks
    .filter(({ cell, kind }) => cell === frame.agent && kind !== "ice" && kind !== "wind")
    .map(({ kind }) => kind);
  const labelled = isLone(board) ? frame.values : written || (kinds.length > 0 && camera.cell >= 14);
  const aside = labelled ? (isLone(board) ? 0.16 : 0.34) * camera.cell : 0;
  // A reward on the floor is then written along the foot of its cell.
  const drop =
    kinds.some((kind) => ["bonus", "exit", "teleport"].includes(kind)) && (frame.values || !board.isMap)
      ? -aside
      : aside;
  const [x, y] = centreOf(board, camera, frame.agent);
  const moving = page.playback.stepShown !== undefined || page.drive.active;
  const trail = written || !moving ? [] : (frame.trail ?? []).map((cell) => centreOf(board, camera, cell));
  return (
    <g>
      {trail.slice(1).map((to, i) => (
        <path
          key={i}
          class="trail"
          d={`M${trail[i]}L${to}`}
          stroke-width={Math.max(1.5, 0.07 * camera.cell)}
          opacity={0.25 + (0.75 * (i + 1)) / trail.length}
        />
      ))}
      <circle
        class={moving ? "agent moving" : "agent"}
        r={Math.min(aside ? 10 : 18, Math.max(4, (aside ? 0.12 : 0.21) * camera.cell))}
        style={{ transform: `translate(${x + aside}px,${y + drop}px)` }}
      />
    </g>
  );
}

function Numbers({ board, lens: { camera, margin }, size }: OverlayProps): JSX.Element {
  const stride =
    [1, 2, 5, 10, 20, 50].find((step) => step * camera.cell >= (board.cols > 10 ? 1.7 : 1.2) * size.em) ?? 100;
  const along = (cells: number, origin: number, from: number, to: number): [number, number][] =>
    Array.from({ length: Math.ceil(cells / stride) }, (_, i): [number, number] => [
      i * stride,
      origin + (i * stride + 0.5) * camera.cell,
    ]).filter(([, at]) => at > from && at < to);
  const [left, top] = [Math.max(camera.x, margin.left), Math.max(camera.y, margin.top)];
  return (
    <g class="numbers">
      <path d={`M0,0H${size.width}V${margin.top - FRAME_PX}H${margin.left - FRAME_PX}V${size.height}H0z`} />
      {along(board.cols, camera.x, margin.left, size.width).map(([col, x]) => (
        <text key={`c${col}`} x={x} y={top - 0.7 * size.em}>
          {col}
        </text>
      ))}
      {along(board.rows, camera.y, margin.top, size.height).map(([row, y]) => (
        <text key={`r${row}`} x={left - margin.left / 2} y={y}>
          {row}
        </text>
      ))}
    </g>
  );
}

/** Whose picture it is, and how it stands. */
function Title({ board, camera, size: { em }, frame, pane, width }: PaneProps & { width: number }): JSX.Element {
  const page = usePage();
  const { race } = page;
  const entrant = race.panes.value[pane]?.entrant;
  const colour = race.paired || !entrant ? undefined : explorerColour(entrant.colour);
  const selected = colour && page.whole && pane === race.lead.value;
  const title = race.titles[pane] ?? "";
  const apart = frame?.step !== page.frames.drawn.value?.step;
  const tried =
    frame &&
    (apart ? `at step ${count(frame.step)}` : `tried ${count(frame.tried)} of ${count(frame.of.analysis.pairs)} pairs`);
  const whose = frame?.ownValues ? "its own Q" : frame?.learner;
  const note = race.paired ? "" : ((frame?.view === "learned" && !apart ? whose : tried) ?? "");
  const indent = colour ? 1.5 * em : 0;
  const left = camera.x + (board.cols * camera.cell - width) / 2;
  return (
    <g class="title" transform={`translate(${left},${camera.y - 0.47 * TITLE_EMS * em})`}>
      {colour && <path d={`M0,0h${em}`} style={{ stroke: colour }} />}
      <text x={indent} text-anchor="start" data-figure="pane" class={selected ? "selected" : undefined}>
        {shorten(title, race.titles, (text) => indent + textWidth(text, 1.08 * em) <= width)}
      </text>
      {indent + textWidth(title + note, 1.08 * em) + em < width && (
        <text x={width} text-anchor="end" class="standing">
          {note}
        </text>
      )}
    </g>
  );
}

export function Overlay({ board, lens, size }: OverlayProps): JSX.Element {
  const { race } = usePage();
  const { camera: first, cameras } = lens;
  const several = cameras.length > 1;
  const stride = Math.max(0, (cameras[1]?.x ?? 0) - first.x) || size.width;
  const titleWidth = Math.max(board.cols * first.cell, Math.min(stride, 18 * size.em) - size.em);
  return (
    <svg
      class="overlay"
      width={size.width}
      height={size.height}
      viewBox={`0 0 ${size.width} ${size.height}`}
      aria-hidden="true"
      text-anchor="middle"
      dominant-baseline="central"
      data-camera={`${first.x},${first.y},${first.cell}`}
    >
      {cameras.map((camera, pane) => {
        const frame = frameOn(board, race.frames.value[pane]);
        const props = { board, camera, size, frame, pane };
        const stale = pane !== race.lead.value && frame?.of !== race.panes.value[pane]?.entrant;
        const outline = { x: camera.x, y: camera.y, width: board.cols * camera.cell, height: board.rows * camera.cell };
        return (
          <g key={pane} class={stale ? "pane stale" : "pane"} data-camera={`${camera.x},${camera.y},${camera.cell}`}>
            {board.isMap && (
              <rect
                class="frame"
                x={outline.x - FRAME_PX / 2}
                y={outline.y - FRAME_PX / 2}
                width={outline.width + FRAME_PX}
                height={outline.height + FRAME_PX}
                stroke-width={FRAME_PX}
              />
            )}
            <Highlights {...props} />
            <Agent {...props} />
            <Labels {...props} />
            <WedgeNames {...props} />
            <rect class="veil" {...outline} />
            {several && <Title {...props} width={titleWidth} />}
          </g>
        );
      })}
      {board.isMap && !several && <Numbers board={board} lens={lens} size={size} />}
    </svg>
  );
}
