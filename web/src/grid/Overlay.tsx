// All that is written or outlined over the canvas.
import type { JSX } from "preact";
import type { Board, Mark } from "protocol";
import type { Camera } from "../canvas/messages";
import { explorerColour } from "../cards/series";
import { textWidth } from "../chart/text";
import { cellLookOf, lookOf, SOLID } from "../diagram/looks";
import type { Drawn, Frames } from "../state/frames";
import { paintOf } from "../state/kinds";
import { compact, count, signed } from "../ui/format";
import { type Size, usePage } from "../ui/hooks";
import { cellNamed, centreOf, wedgeAngle, wedgePath, wedgeTowards } from "./board";
import { FRAME_PX, LEGIBLE_EMS, type Lens, TITLE_EMS } from "./camera";
import { shorten } from "./shorten";

interface OverlayProps {
  board: Board;
  lens: Lens;
  size: Size;
}

/** One of the pictures. */
interface Props {
  board: Board;
  camera: Camera;
  size: Size;
  frame: Drawn | undefined;
  pane: number;
}

/** The last frame, unless it is still of a world of another shape. */
export function frameOn({ rows, cols }: Board, frames?: Frames): Drawn | undefined {
  const drawn = frames?.drawn.value;
  return drawn?.of.analysis.board.rows === rows && drawn.of.analysis.board.cols === cols ? drawn : undefined;
}

/** Past this many marks on screen they are too small to read, and too slow to draw. */
const MOST_MARKS = 1500;
/** A reward that would be written smaller is shown as a dot. */
const LEAST_FONT_PX = 7;
/** A cell of this side has room for its value, if that may take its whole width. */
const LEAST_CELL_EMS = 1.75;

/** A bandit's one state needs neither a start nor a name. */
const isLone = ({ rows, cols }: Board): boolean => rows * cols === 1;

const placed = ({ board, camera }: Props, cell: number): string => `translate(${centreOf(board, camera, cell)})`;

function onScreen({ board, camera, size }: Props, cell: number): boolean {
  const [x, y] = centreOf(board, camera, cell);
  const reach = camera.cell / 2;
  return x > -reach && y > -reach && x < size.width + reach && y < size.height + reach;
}

/** A cell's side, and the smallest text that may be written in it. In a lecture, what can't be large is left out. */
interface Room {
  side: number;
  least: number;
}

function fontToFit(text: string, width: number, wanted: number, least: number): number | undefined {
  const size = Math.min(Math.max(wanted, least), (10 * width) / textWidth(text, 10));
  return size >= least ? size : undefined;
}

function Tile({ mark, room, cornered }: { mark: Mark; room: Room; cornered: boolean }): JSX.Element | null {
  const { side, least } = room;
  const corner = `translate(${-0.33 * side},${-0.33 * side})`;
  if (mark.kind === "start") {
    const radius = cornered
      ? Math.min(0.2 * side, Math.max(5.5, Math.min(0.13 * side, 15), 0.6 * least))
      : Math.max(2.5, 0.2 * side, Math.min(0.4 * side, 0.65 * least));
    if (cornered && radius < 0.6 * least) return null;
    return (
      <g class="start" transform={cornered ? corner : undefined}>
        <circle r={radius} />
        {radius >= Math.max(5, 0.6 * least) && <text font-size={Math.max(least, 1.3 * radius)}>S</text>}
      </g>
    );
  }
  const beacon = mark.kind === "prize" ? <circle class="beacon" r={Math.max(3, 0.35 * side)} /> : null;
  if (side < 14) return beacon;
  if (mark.kind === "ice") {
    return (
      <path
        class="ice"
        transform={`translate(${0.3 * side},${-0.3 * side}) scale(${0.12 * side})`}
        d="M0,-1V1M-.87,-.5.87,.5M-.87,.5.87,-.5"
      />
    );
  }
  const text = mark.kind === "end" ? "end" : mark.kind === "pit" && mark.reward === 0 ? "hole" : signed(mark.reward);
  if (mark.kind === "bonus" && mark.reward > 0 && textWidth(text, LEAST_FONT_PX) > 0.9 * side)
    return <circle class="beacon" r={0.22 * side} />;
  if (mark.kind === "bonus")
    return (
      <Pill
        text={text}
        size={pillFont(text, room, 0.9 * side) ?? fontToFit(text, 0.9 * side, least, 0)}
        y={cornered ? 0.34 * side : 0}
        kind="bonus"
      />
    );
  // A lecture writes a reward as large as the cell allows, and never leaves it out for being small.
  const size = fontToFit(text, (least > 0 ? 0.98 : 0.84) * side, Math.max(least, 0.34 * side + 2), 0);
  return (
    <text class={`reward ${mark.kind}`} font-size={size}>
      {text}
    </text>
  );
}

/** Text stays between the arrows of its cell, unless a lecture needs it larger. */
const pillWidth = ({ side, least }: Room): number => (least > 0 ? 0.9 : 0.56) * side;

/** A value with as many digits as fit between the arrows. */
function valueText(value: number, { side, least }: Room): string {
  const text = (digits: number): string => compact(value, digits).replace(/^(−?)0\./, "$1.");
  const full = text(Math.abs(value) >= 10 ? 3 : 2);
  if (textWidth(full, Math.max(8, least)) <= 0.56 * side) return full;
  return Math.abs(value) < 0.1 && value !== 0 ? text(1) : text(2);
}

interface PillProps {
  text: string;
  /** With none, there is no room for it. */
  size: number | undefined;
  x?: number;
  y?: number;
  kind?: string;
}

const pillFont = (text: string, { side, least }: Room, width: number): number | undefined =>
  fontToFit(text, width, Math.min(20, Math.max(9, least, 0.12 * side + 4.5)), least);

function Pill({ text, size, x = 0, y = 0, kind = "" }: PillProps): JSX.Element | null {
  if (!size) return null;
  const width = textWidth(text, size) + 0.2 * size;
  return (
    <g class={`pill ${kind}`} transform={`translate(${x},${y})`}>
      <rect x={-width / 2} y={-0.55 * size} width={width} height={1.1 * size} rx={0.3 * size} />
      <text font-size={size}>{text}</text>
    </g>
  );
}

function Labels(props: Props): JSX.Element {
  const page = usePage();
  const { board, camera, frame } = props;
  const overrides = (frame && paintOf(frame.of.solo.explore, page.rules)) ?? {};
  const side = camera.cell;
  const { em } = props.size;
  const cramped = side < LEGIBLE_EMS * em && side >= LEAST_CELL_EMS * em && Boolean(frame?.values);
  const room = { side, least: page.enlarged.value ? 0.98 * em : cramped ? LEAST_FONT_PX + 1 : 0 };
  const values = side >= LEAST_CELL_EMS * em ? (frame?.values ?? []) : [];
  const cornered = Boolean(frame?.values) || !board.isMap;
  const painted = frame?.view === "policy" && side >= 14 ? Object.keys(overrides) : [];
  const visible = (cell?: number): cell is number => cell !== undefined && onScreen(props, cell);
  const lone = isLone(board);
  const marks = board.marks.filter(
    (mark) => !lone && visible(mark.cell) && (side >= 14 || mark.kind === "start" || mark.kind === "prize"),
  );
  // A state's name makes way for its value, and for the marks of its actions.
  const marked = Boolean(frame?.values);
  const aside = (name: string): [x: number, y: number] =>
    name.length <= 3 ? [0.3 * side, -0.34 * side] : [0, -0.5 * side];
  const tiled = new Set(
    board.isMap ? [] : marks.filter(({ kind }) => kind !== "start" && kind !== "bonus").map(({ cell }) => cell),
  );
  const write = (cell: number, text: string, x = 0, y = 0): JSX.Element | false =>
    visible(cell) &&
    !tiled.has(cell) && (
      <g key={cell} transform={placed(props, cell)}>
        <Pill text={text} size={pillFont(text, room, pillWidth(room))} x={x} y={y} />
      </g>
    );
  // Values that are too wide to stay between the arrows move up or down, to a side that has none.
  const wide =
    board.arrows &&
    room.least > 0 &&
    values.some((value) => textWidth(valueText(value ?? 0, room), room.least) > 0.56 * side);
  const writeValue = (cell: number, text: string): JSX.Element | false => {
    const points = (dx: number, dy: number): boolean =>
      Boolean(lookOf(frame?.picture, cell, wedgeTowards(board.wedges.length, dx, dy)).mark);
    const covers = wide && (points(1, 0) || points(-1, 0));
    const free = [-1, 1].find((dy) => board.wedges.length === 2 || !points(0, dy)) ?? 0;
    return write(cell, text, 0, covers ? 0.29 * side * free : 0);
  };
  return (
    <>
      <g>{values.map((value, cell) => value !== null && writeValue(cell, valueText(value, room)))}</g>
      <g>
        {side >= 30 &&
          !board.placed &&
          !lone &&
          board.names?.map(
            (name, cell) =>
              name && write(cell, name.length > 12 ? `${name.slice(0, 11)}…` : name, ...(marked ? aside(name) : [])),
          )}
      </g>
      <g>
        {marks.slice(0, MOST_MARKS).map((mark) => (
          <g key={`${mark.kind} ${mark.cell}`} transform={placed(props, mark.cell)}>
            <Tile mark={mark} room={room} cornered={cornered} />
          </g>
        ))}
      </g>
      <g>
        {painted
          .map((name) => cellNamed(board, name))
          .filter(visible)
          .map((cell) => (
            <rect
              key={cell}
              class="painted"
              transform={placed(props, cell)}
              x={-0.42 * side}
              y={-0.42 * side}
              width={0.84 * side}
              height={0.84 * side}
              rx={3}
            />
          ))}
      </g>
    </>
  );
}

/** Names each wedge, where nothing else tells which action it is, and there is room. A shared first word gives way. */
function WedgeNames(props: Props): JSX.Element | null {
  const { board, camera, size } = props;
  const { wedges, actions } = board;
  const side = camera.cell;
  if (board.arrows || wedges.length === 1 || side < Math.max(7, 0.6 * wedges.length) * size.em) return null;
  const width = Math.min(0.4, 2.3 / wedges.length) * side;
  const fits = (text: string): boolean => textWidth(text, 0.85 * size.em) <= width;
  const names = wedges.map((name, wedge) => {
    const [angle, text] = [
      wedgeAngle(wedges.length, wedge),
      actions.every(fits) ? name : shorten(name, actions, (short) => short !== name && fits(short)),
    ];
    const reach = (0.5 * side - 0.8 * size.em) / Math.max(Math.abs(Math.sin(angle)), Math.abs(Math.cos(angle)));
    const within = (side - textWidth(text, size.em)) / 2 - 2;
    const [x, y] = [Math.max(-within, Math.min(within, reach * Math.sin(angle))), -reach * Math.cos(angle)];
    return name && <Pill key={wedge} text={text.replace(/^… /, "")} size={0.85 * size.em} x={x} y={y} kind="action" />;
  });
  const named = (cell: number): boolean =>
    onScreen(props, cell) && Boolean(props.frame) && cellLookOf(props.frame?.picture as Bytes, cell).kind > SOLID;
  return (
    <>
      {board.names?.map(
        (_, cell) =>
          named(cell) && (
            <g key={cell} transform={placed(props, cell)}>
              {names}
            </g>
          ),
      )}
    </>
  );
}

function Highlights(props: Props): JSX.Element {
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
function Walker({ board, camera, frame }: Props): JSX.Element | null {
  const page = usePage();
  if (frame?.walker === undefined || page.playback.timed) return null;
  const written = Boolean(frame.values) || !(board.isMap || board.placed);
  const kinds = board.marks.filter(({ cell, kind }) => cell === frame.walker && kind !== "ice").map(({ kind }) => kind);
  const labelled = isLone(board) ? frame.values : written || (kinds.length > 0 && camera.cell >= 14);
  const aside = labelled ? (isLone(board) ? 0.16 : 0.34) * camera.cell : 0;
  // A reward on the floor is then written along the foot of its cell.
  const drop = kinds.includes("bonus") && (frame.values || !board.isMap) ? -aside : aside;
  const [x, y] = centreOf(board, camera, frame.walker);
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
        class={moving ? "walker moving" : "walker"}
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
function Title({ board, camera, size: { em }, frame, pane, width }: Props & { width: number }): JSX.Element {
  const page = usePage();
  const { race } = page;
  const entrant = race.panes.value[pane]?.entrant;
  const colour = race.paired || !entrant ? undefined : explorerColour(entrant.colour);
  const title = race.titles[pane] ?? "";
  const apart = frame?.step !== page.frames.drawn.value?.step;
  const tried =
    frame &&
    (apart ? `at step ${count(frame.step)}` : `tried ${count(frame.tried)} of ${count(frame.of.analysis.pairs)}`);
  const whose = frame?.ownValues ? "its own values" : frame?.learner;
  const note = race.paired ? "" : ((frame?.view === "learned" && !apart ? whose : tried) ?? "");
  const indent = colour ? 1.5 * em : 0;
  const left = camera.x + (board.cols * camera.cell - width) / 2;
  return (
    <g class="title" transform={`translate(${left},${camera.y - 0.47 * TITLE_EMS * em})`}>
      {colour && <path d={`M0,0h${em}`} style={{ stroke: colour }} />}
      <text x={indent} text-anchor="start" data-figure="pane">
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
            <Walker {...props} />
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
