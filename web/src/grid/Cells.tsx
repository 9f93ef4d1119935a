// A picture as SVG: what the canvas's shader paints, from the same bytes. It stands in until the canvas has drawn, and
// where there is no WebGL2. It is also what is exported and printed.
import type { JSX } from "preact";
import type { Board } from "protocol";
import type { Camera, Placed } from "../canvas/messages";
import { CROSSED, cellLookOf, EMPTY, type Look, lookOf, SOLID } from "../diagram/looks";
import type { Size } from "../ui/hooks";
import { centreOf, type Offset, wedgeAngle, wedgeCorners } from "./board";

const DARK = "#141a24";
const HATCH_PX = 7;

/** Shapes of one colour are one path, so that a large map is a few hundred elements. */
class Paths extends Map<string, string[]> {
  add(colour: string, shape: string): void {
    if (!this.has(colour)) this.set(colour, []);
    this.get(colour)?.push(shape);
  }

  draw(fillOf = (colour: string): string => colour): JSX.Element[] {
    return [...this].map(([colour, shapes]) => <path key={colour} d={shapes.join("")} fill={fillOf(colour)} />);
  }
}

const short = (x: number): number => Math.round(10 * x) / 10;
const line = ([x, y]: Offset, corners: Offset[]): string =>
  `M${corners.map(([dx, dy]) => `${short(x + dx)} ${short(y + dy)}`).join(" ")}`;
const disc = ([x, y]: Offset, r: number): string => `M${short(x - r)} ${short(y)}a${short(r)} ${short(r)} 0 1 0 0-.01z`;
const inkOn = (look: Look): string => (look.ink === "#000" ? DARK : "#fff");

/** The layers of one picture, from the bottom up. */
class Drawing {
  readonly fills = new Paths();
  readonly hatching = new Paths();
  readonly seams: string[] = [];
  readonly borders: string[] = [];
  readonly badges = new Paths();
  readonly marks = new Paths();
  readonly crosses: string[] = [];
  private readonly square: Offset[];
  private readonly wedges: Offset[][];

  constructor(
    count: number,
    private readonly side: number,
  ) {
    this.square = wedgeCorners(1, 0, side);
    this.wedges = Array.from({ length: count }, (_, wedge) => wedgeCorners(count, wedge, side));
  }

  cell(picture: Bytes, cell: number, centre: Offset): void {
    const { side } = this;
    const { kind, colour } = cellLookOf(picture, cell);
    if (kind === SOLID) this.fills.add(colour, `${line(centre, this.square)}z`);
    if (kind === SOLID || kind === EMPTY) return;
    for (const [wedge, corners] of this.wedges.entries()) {
      const [look, outline] = [lookOf(picture, cell, wedge), `${line(centre, corners)}z`];
      this.fills.add(look.colour, outline);
      if (look.pruned) this.hatching.add(inkOn(look), outline);
      if (side >= 16 && this.wedges.length > 1) this.seams.push(line(centre, corners.slice(0, 2)));
      if (side >= 6 && look.mark) this.pointer(look, wedge, centre);
    }
    if (side >= 8) this.borders.push(`${line(centre, this.square)}z`);
    if (kind !== CROSSED) return;
    const arm = 0.12 * side;
    this.badges.add(DARK, disc(centre, 0.25 * side));
    for (const dy of [-arm, arm])
      this.crosses.push(
        line(centre, [
          [-arm, dy],
          [arm, -dy],
        ]),
      );
  }

  private pointer(look: Look, wedge: number, [x, y]: Offset): void {
    const count = this.wedges.length;
    const [angle, small] = [wedgeAngle(count, wedge), this.side < 22];
    const turned = (out: number, across: number): Offset => [
      out * Math.sin(angle) + across * Math.cos(angle),
      across * Math.sin(angle) - out * Math.cos(angle),
    ];
    const [dx, dy] = turned(this.side * (small ? 0.255 : 0.325), 0);
    const at: Offset = [x + dx, y + dy];
    const full = this.side * 0.105 * Math.min(1, 8 / count) * (small ? 1.5 : 1);
    const wrong = look.mark === "wrong";
    if (wrong) this.badges.add("#cc1a1f", disc(at, 1.3 * full));
    const size = wrong ? 0.8 * full : full;
    const head = [turned(size, 0), turned(-0.55 * size, 1.16 * size), turned(-0.55 * size, -1.16 * size)];
    this.marks.add(wrong ? "#fff" : inkOn(look), look.points ? `${line(at, head)}z` : disc(at, 0.6 * size));
  }
}

interface Props {
  board: Board;
  boards: Placed[];
  size: Size;
}

function Pane({
  board,
  camera,
  picture,
  size,
}: Omit<Props, "boards"> & { camera: Camera; picture: Bytes }): JSX.Element {
  const side = camera.cell;
  const drawing = new Drawing(board.wedges.length, side);
  for (let cell = 0; cell < board.rows * board.cols; cell++) {
    const [x, y] = centreOf(board, camera, cell);
    if (x > -side && y > -side && x < size.width + side && y < size.height + side)
      drawing.cell(picture, cell, [x - camera.x, y - camera.y]);
  }
  const stroked = (shapes: string[], stroke: string, width: number, opacity: number): JSX.Element => (
    <path d={shapes.join("")} fill="none" stroke={stroke} stroke-width={width} opacity={opacity} />
  );
  return (
    <g transform={`translate(${camera.x},${camera.y})`}>
      {/* Smoothed edges would let the background through between two wedges. */}
      <g shape-rendering="crispEdges">{drawing.fills.draw()}</g>
      {drawing.hatching.draw((ink) => `url(#hatch-${ink.slice(1)})`)}
      {stroked(drawing.seams, "#fff", 0.8, 0.22)}
      {drawing.badges.draw()}
      {drawing.marks.draw()}
      {stroked(drawing.crosses, "#fff", 0.06 * side, 1)}
      {stroked(drawing.borders, DARK, 1.2, 0.13)}
    </g>
  );
}

export function Cells({ board, boards, size }: Props): JSX.Element {
  const { width, height } = size;
  return (
    <svg class="cells" width={width} height={height} viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      {[DARK, "#fff"].map((ink) => (
        <pattern
          key={ink}
          id={`hatch-${ink.slice(1)}`}
          width={HATCH_PX}
          height={HATCH_PX}
          patternUnits="userSpaceOnUse"
        >
          <path d="M-1 4.5 4.5-1M2.5 8 8 2.5" stroke={ink} stroke-width={1.1} opacity={0.45} />
        </pattern>
      ))}
      {boards.map(({ camera, picture }, pane) => picture && <Pane key={pane} {...{ board, camera, picture, size }} />)}
    </svg>
  );
}
