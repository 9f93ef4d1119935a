// Labelled curves, with their bands, and the values under the pointer.

import { area, line } from "d3-shape";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { compact } from "../ui/format";
import { Scripted } from "../ui/Scripted";
import { areaOf, type Entry, type Plot, pointIn } from "./Chart";
import type { Point } from "./labels";
import { type Line, type Name, SAMPLE } from "./layout";
import { textWidth } from "./text";

export interface Curve extends Entry, Line {
  low?: number[];
  high?: number[];
  /** Marks the points, where the lines between them are only a guide. */
  dotted?: boolean;
  /** No line joins its points. */
  unjoined?: boolean;
  /** Each point is a short level line. */
  levels?: boolean;
  /** Stands out from whatever is behind it. */
  haloed?: boolean;
}

export const DASHED = "5 4";
export const DOTTED = "1.5 3.5";
export const NEUTRAL = "var(--muted)";
export const PIN_DASHES = ["9 3", "7 3 1.5 3", "3 2"];

export const seriesColour = (index: number): string => (index < 0 ? NEUTRAL : `var(--series-${index % 8})`);
export const legendOf = (curves: Curve[]): Entry[] =>
  curves.map((line) => {
    const { label, about, colour, dash } = line;
    return { label: about ? `${label}: ${about}` : label, colour, dash, line };
  });

/** The x of the point, of any curve, that is nearest to a place along the plot. */
function nearest(curves: Curve[], plot: Plot, place: number): number | undefined {
  const values = curves.flatMap((curve) => curve.x);
  const gaps = values.map((value) => Math.abs(plot.x(value) - place));
  return values[gaps.indexOf(Math.min(...gaps))];
}

function Readout({ plot, curves, at }: { plot: Plot; curves: Curve[]; at: number }): JSX.Element | null {
  const value = nearest(curves, plot, at);
  if (value === undefined) return null;
  const rows = curves.flatMap((curve) => {
    const y = curve.y[curve.x.indexOf(value)];
    return y === undefined ? [] : [{ text: `${curve.label}: ${compact(y)}`, colour: curve.colour }];
  });
  rows.unshift({ text: `at ${compact(value, 4)}`, colour: "var(--text)" });
  rows.splice(Math.floor((plot.bottom - plot.top) / (1.3 * plot.em)));
  const width = plot.em + Math.max(...rows.map((row) => textWidth(row.text, plot.em)));
  const x = plot.x(value);
  const left = Math.max(0, x + width + 8 < plot.right ? x + 8 : x - 8 - width);
  return (
    <g class="readout">
      <line class="axis" x1={x} x2={x} y1={plot.top} y2={plot.bottom} />
      <rect x={left} y={plot.top} width={width} height={plot.em * (0.6 + 1.3 * rows.length)} rx={4} />
      {rows.map(({ text, colour }, i) => (
        <text key={text} x={left + plot.em / 2} y={plot.top + 1.3 * plot.em * (i + 1)} style={{ fill: colour }}>
          {text}
        </text>
      ))}
    </g>
  );
}

function Label({ name: { line, box, keyed }, em }: { name: Name; em: number }): JSX.Element {
  const middle = box.y + box.height / 2;
  return (
    <>
      {keyed && (
        <path
          class={line.thin ? "sample thin" : "sample"}
          d={`M${box.x - SAMPLE * em},${middle}h${(SAMPLE - 0.35) * em}`}
          style={{ stroke: line.colour, strokeDasharray: line.dash }}
        />
      )}
      <text class={line.thin ? "name thin" : "name"} x={box.x} y={middle + 0.36 * em} style={{ fill: line.colour }}>
        <Scripted text={line.label} svg />
      </text>
    </>
  );
}

/** The curves, and the chart's labels. */
export function Strokes({ plot, curves }: { plot: Plot; curves: Curve[] }): JSX.Element {
  const drawn = curves.map((curve) => {
    const trace = plot.trace(curve);
    const half = 0.3 * (plot.x((curve.x[0] ?? 0) + 1) - plot.x(curve.x[0] ?? 0));
    const levels = curve.levels ? trace.points.map(([x, y]) => `M${x - half},${y}h${2 * half}`) : [];
    return { ...curve, ...trace, d: (curve.unjoined ? levels : trace.pieces.map(line().digits(1))).join("") };
  });
  const arrowhead = ([x, y]: Point): string => `M${x - 4},${y}h8l-4,${y < plot.bottom ? -6 : 6}z`;
  const band = ({ x, low = [], high = [] }: Curve): string =>
    area<number>(
      (_, i) => plot.x(x[i] ?? 0),
      (value) => plot.y(value),
      (_, i) => plot.y(high[i] ?? 0),
    ).digits(1)(low) ?? "";
  return (
    <g class="strokes">
      {drawn.map(
        (curve, i) => curve.low && <path key={i} class="band" d={band(curve)} style={{ fill: curve.colour }} />,
      )}
      {drawn.map(({ d, haloed }, i) => haloed && <path key={i} class="curve halo" d={d} />)}
      {drawn.map(({ d, colour, dash, thin }, i) => (
        <path key={i} class={thin ? "curve thin" : "curve"} d={d} style={{ stroke: colour, strokeDasharray: dash }} />
      ))}
      {drawn.map(
        ({ crossings, colour }, i) =>
          crossings.length > 0 && (
            <path key={i} class="crossing" d={crossings.map(arrowhead).join("")} style={{ fill: colour }} />
          ),
      )}
      {drawn.flatMap(({ points, dotted, colour, y: values }, i) =>
        (dotted || values.length === 1 ? points : []).map(([x, y], at) => (
          <circle key={`${i} ${at}`} cx={x} cy={y} r={2.5} style={{ fill: colour }} />
        )),
      )}
      {plot.names.map((name, i) => (
        <Label key={i} name={name} em={plot.em} />
      ))}
    </g>
  );
}

interface Props {
  plot: Plot;
  curves: Curve[];
  onPick?(x: number): void;
}

function Pointer({ plot, curves, onPick }: Props): JSX.Element {
  const [at, setAt] = useState<number>();
  const pick = (event: PointerEvent): void => {
    const value = nearest(curves, plot, pointIn(event)[0]);
    if (value !== undefined && event.pointerType === "mouse" && event.buttons === 1) onPick?.(value);
  };
  return (
    <>
      {at !== undefined && <Readout plot={plot} curves={curves} at={at} />}
      <rect
        class="surface"
        {...areaOf(plot)}
        onPointerDown={pick}
        onPointerMove={(event) => {
          setAt(pointIn(event)[0]);
          pick(event);
        }}
        onPointerLeave={() => setAt(undefined)}
      />
    </>
  );
}

export function Lines(props: Props): JSX.Element {
  return (
    <>
      <Strokes plot={props.plot} curves={props.curves} />
      <Pointer {...props} />
    </>
  );
}
