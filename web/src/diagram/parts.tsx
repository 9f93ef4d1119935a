// The states, arrows and labels of a diagram, where Go has put them. Whatever can be pointed at names its cell.
import type { JSX } from "preact";
import type { Arrow, Node, Point, Wording } from "protocol";
import { textWidth } from "../chart/text";
import { compact } from "../ui/format";
import type { Look } from "./looks";

const listed = (points: Point[]): string => points.map(({ x, y }) => `${x},${y}`).join(" ");
const pathOf = ({ curve }: Arrow): string => `M${listed(curve.slice(0, 1))}C${listed(curve.slice(1))}`;

interface TextProps extends Point {
  text: string;
  size: number;
  room: number;
  ink?: string;
  kind?: string;
}

/** Text that shrinks if it must, to stay within its room. */
function Text({ text, x, y, size, room, ink, kind }: TextProps): JSX.Element {
  const fontSize = Math.min(size, (10 * room) / textWidth(text, 10));
  return (
    <text class={kind} x={x} y={y} style={{ fill: ink, fontSize: `${fontSize}px` }}>
      {text}
    </text>
  );
}

function Badge({ mark, x, y, r }: Point & { mark: string; r: number }): JSX.Element {
  return (
    <g class={`badge as-${mark}`} transform={`translate(${x},${y}) scale(${r / 4})`}>
      <circle class="disc" r={4} />
      {mark === "dot" && <circle class="sign" r={2} />}
      {mark === "cross" && <path class="strokes" d="M-1.7,-1.7l3.4,3.4m0,-3.4l-3.4,3.4" />}
      {(mark === "arrow" || mark === "wrong") && <path class="sign" d="M0,-2.7l2.4,4.1h-4.8z" />}
    </g>
  );
}

interface StateProps {
  node: Node;
  /** The whole name. */
  title?: string;
  size: number;
  look?: Look;
  value?: number | null;
  deadEnd: boolean;
  painted: boolean;
}

/** Inside the circle the agent stands above the name, and the value or the dead end's cross below it. */
export function State({ node, title, size, look, value, deadEnd, painted }: StateProps): JSX.Element {
  const { cell, name, centre, radius } = node;
  const written = typeof value === "number" && compact(value);
  return (
    <g
      class={cell < 0 ? "node end" : "node"}
      transform={`translate(${centre.x},${centre.y})`}
      data-cell={cell < 0 ? undefined : cell}
    >
      {title && <title>{title}</title>}
      <circle class="rim" r={radius} style={{ fill: look?.colour }} />
      {cell < 0 && <circle class="rim" r={radius - 2.5} />}
      {painted && <circle class="painted" r={radius - 2} />}
      <Text kind="as-name" text={name} x={0} y={0} size={1.1 * size} room={2 * radius - 7} ink={look?.ink} />
      {written && (
        <Text
          kind="as-value"
          text={written}
          x={0}
          y={1.05 * size}
          size={0.9 * size}
          room={1.3 * radius}
          ink={look?.ink}
        />
      )}
      {deadEnd && <Badge mark="cross" x={0} y={1.2 * size} r={0.55 * size} />}
    </g>
  );
}

/** An arrow that several actions share has a stretch in the colour of each. It is dashed if all are pruned. */
export function Shaft({ arrow, looks }: { arrow: Arrow; looks: Look[] }): JSX.Element {
  const d = pathOf(arrow);
  const pruned = looks.length > 0 && looks.every((look) => look.pruned);
  const kind = arrow.from < 0 ? " entrance" : pruned ? " pruned" : looks.some((look) => look.mark) ? " chosen" : "";
  const shown = looks.filter((look) => !look.pruned);
  return (
    <g
      class={`shaft${kind}`}
      data-cell={arrow.from < 0 ? undefined : arrow.from}
      data-wedge={arrow.wedges.length === 1 ? arrow.wedges[0] : undefined}
    >
      <path class="reach" d={d} />
      <path class="casing" d={d} />
      <polygon points={listed(arrow.head)} style={{ fill: shown.at(-1)?.colour }} />
      {shown.map(({ colour }, i) => (
        <path
          key={i}
          class="core"
          d={d}
          stroke={colour}
          pathLength={shown.length}
          stroke-dasharray={i ? `0 ${i} ${shown.length}` : undefined}
        />
      ))}
    </g>
  );
}

/** The glow under an arrow that is pointed at, or that the last step took. */
export function Glow({ arrow }: { arrow: Arrow }): JSX.Element {
  return <path d={`${pathOf(arrow)}M${listed(arrow.head)}z`} />;
}

function Chip({ word: { text, box, wedge }, look, size }: { word: Wording; look: Look; size: number }): JSX.Element {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return (
    <g class={look.pruned ? "action pruned" : "action"} data-wedge={wedge}>
      <rect {...box} rx={4} fill={look.colour} />
      <Text text={text} x={x} y={y} size={size} room={box.width - 3} ink={look.ink} />
      {look.pruned && (
        <path d={`M${box.x + 2},${box.y + box.height - 2}L${box.x + box.width - 2},${box.y + 2}`} stroke={look.ink} />
      )}
    </g>
  );
}

export function Label({ arrow, looks, size }: { arrow: Arrow; looks: Look[]; size: number }): JSX.Element {
  const lookAt = ({ wedge }: Wording): Look => looks[arrow.wedges.indexOf(wedge)] as Look;
  const chips = arrow.words.filter((word) => word.kind === "action");
  const numbers = arrow.words.filter((word) => word.kind !== "action");
  return (
    <g
      class="words"
      data-cell={arrow.from < 0 ? undefined : arrow.from}
      data-wedge={arrow.wedges.length === 1 ? arrow.wedges[0] : undefined}
    >
      <rect class="backing" {...arrow.label} rx={4} />
      {chips.map((word) => (
        <Chip key={word.wedge} word={word} look={lookAt(word)} size={size} />
      ))}
      {chips.map((word) => {
        const { mark } = lookAt(word);
        return (
          mark && <Badge key={word.wedge} mark={mark} x={word.box.x + word.box.width - 1} y={word.box.y} r={3.8} />
        );
      })}
      {numbers.map(({ kind, text, box }, i) => (
        <Text
          key={i}
          kind={`as-${kind}`}
          text={text}
          x={box.x + box.width / 2}
          y={box.y + box.height / 2}
          size={size}
          room={box.width + 1}
        />
      ))}
    </g>
  );
}
