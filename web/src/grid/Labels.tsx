// What is written in the cells: values, the names of states, rewards, and the outline of paint.
import type { JSX } from "preact";
import type { Mark } from "protocol";
import { textWidth } from "../chart/text";
import { lookOf } from "../diagram/looks";
import { paintOf } from "../state/work/kinds";
import { compact, signed } from "../ui/format";
import { usePage } from "../ui/hooks";
import { cellNamed, wedgeTowards } from "./board";
import { LEGIBLE_EMS } from "./camera";
import { Force } from "./Force";
import { fontToFit, Pill, pillFont, type Room } from "./Pill";
import { isLone, onScreen, type PaneProps, placed } from "./pane";

/** Past this many marks on screen they are too small to read, and too slow to draw. */
const MOST_MARKS = 1500;
/** A reward that would be written smaller is shown as a dot. */
const LEAST_FONT_PX = 7;
/** A cell of this side has room for its value, if that may take its whole width. */
const LEAST_CELL_EMS = 1.75;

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
  if (mark.kind === "wind" || mark.kind === "exit" || mark.kind === "teleport")
    return <Force mark={mark} room={room} cornered={cornered} />;
  const text = mark.kind === "end" ? "end" : mark.kind === "pit" && mark.reward === 0 ? "hole" : signed(mark.reward);
  if (mark.kind === "bonus") {
    if (mark.reward > 0 && textWidth(text, LEAST_FONT_PX) > 0.9 * side)
      return <circle class="beacon" r={0.22 * side} />;
    const size = pillFont(text, room, 0.9 * side) ?? fontToFit(text, 0.9 * side, least, 0);
    return <Pill text={text} size={size} y={cornered ? 0.34 * side : 0} kind="bonus" />;
  }
  // A lecture writes a reward as large as the cell allows, and never leaves it out for being small.
  const size = fontToFit(text, (least > 0 ? 0.98 : 0.84) * side, Math.max(least, 0.34 * side + 2), 0);
  return (
    <text class={`reward ${mark.kind}`} font-size={size}>
      {text}
    </text>
  );
}

/** Text stays between the arrows of its cell, unless a lecture or a small cell needs it larger. */
const pillWidth = ({ side, least }: Room): number => (least > 0 ? 0.9 : 0.56) * side;

/** A value with as many digits as fit between the arrows. */
function valueText(value: number, { side, least }: Room): string {
  const text = (digits: number): string => compact(value, digits).replace(/^(−?)0\./, "$1.");
  const full = text(Math.abs(value) >= 10 ? 3 : 2);
  if (textWidth(full, Math.max(8, least)) <= 0.56 * side) return full;
  return Math.abs(value) < 0.1 && value !== 0 ? text(1) : text(2);
}

export function Labels(props: PaneProps): JSX.Element {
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
