// The frame of every chart: its size, scales, grid and axes.

import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import type { ComponentChildren, JSX } from "preact";
import { compact, logTick } from "../ui/format";
import { PageContext, type Size, usePage, useSize } from "../ui/hooks";
import { Scripted } from "../ui/Scripted";
import { textWidth } from "./text";

export interface Axis {
  label: string;
  low: number;
  high: number;
  log?: boolean;
  whole?: boolean;
  /** Smaller values are drawn at the low end, and its tick says so. */
  floored?: boolean;
}

export type Scale = ScaleContinuousNumeric<number, number>;

export interface Plot {
  x: Scale;
  y: Scale;
  left: number;
  right: number;
  top: number;
  bottom: number;
  /** The size of the chart's text. */
  em: number;
}

/** An entry of the legend that an exported chart carries. */
export interface Entry {
  label: string;
  /** What the label stands for, where a file has no page around it to say. */
  about?: string;
  colour: string;
  dash?: string;
}

/** Powers of ten, thinned to fit, or with steps between them where there are too few. */
export function logTicks(low: number, high: number, most: number): number[] {
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const decades = Math.log10(high) - Math.log10(low);
  const stride = [1, 2, 3, 5, 10, 20, 50, 100].find((step) => decades / step <= Math.max(most, 3.5)) ?? 100;
  const mantissas = decades >= 2 ? [1] : decades >= 1 && 3 * decades > most ? [1, 3] : [1, 2, 5];
  const ticks: number[] = [];
  for (let power = Math.ceil(first / stride) * stride; power <= last; power += stride) {
    for (const mantissa of mantissas) ticks.push(Number(`${mantissa}e${power}`));
  }
  return ticks.filter((tick) => tick >= low * 0.999 && tick <= high * 1.001);
}

function ticksOf(axis: Axis, most: number): [value: number, label: string][] {
  if (!axis.log) {
    const ticks = scaleLinear([axis.low, axis.high], [0, 1]).ticks(most);
    return ticks.filter((tick) => !axis.whole || Number.isInteger(tick)).map((tick) => [tick, compact(tick, 4)]);
  }
  const ticks = logTicks(axis.low, axis.high, most).map((tick): [number, string] => [tick, logTick(tick)]);
  if (!axis.floored) return ticks;
  const clear = axis.low * (axis.high / axis.low) ** (0.5 / most);
  return [[axis.low, `≤${logTick(axis.low)}`], ...ticks.filter(([tick]) => tick > clear)];
}

function scaleOf(axis: Axis, from: number, to: number): Scale {
  const high = axis.high > axis.low ? axis.high : axis.log ? 10 * axis.low : axis.low + 1;
  return (axis.log ? scaleLog() : scaleLinear()).domain([axis.low, high]).range([from, to]).clamp(true);
}

interface Props {
  /** The stem of the exported file. */
  name: string;
  title: string;
  x: Axis;
  y: Axis;
  legend: Entry[];
  stale?: boolean;
  children(plot: Plot): ComponentChildren;
}

/** For each chart on screen, a way to draw it at another size. */
export const redrawings = new WeakMap<Element, (size: Size) => JSX.Element>();

export function Chart(props: Props): JSX.Element {
  const [box, size] = useSize<HTMLDivElement>();
  const page = usePage();
  if (box.current)
    redrawings.set(box.current, (other) => (
      <PageContext.Provider value={page}>
        <Drawing {...props} {...other} />
      </PageContext.Provider>
    ));
  return (
    <div ref={box} class={props.stale ? "chart stale" : "chart"}>
      <Drawing {...props} {...size} />
    </div>
  );
}

function Drawing({ name, title, x, y, legend, children, width, height, em }: Props & Size): JSX.Element | null {
  // A low chart names both axes in one line.
  const joined = `${y.label}, against ${x.label}`;
  const oneCaption = height < 20 * em && textWidth(joined, 0.95 * em) < width;
  const [top, bottom, right] = [2 * em, height - (oneCaption ? 1.8 : 2.9) * em, width - 1.1 * em];
  const yTicks = ticksOf(y, Math.max(y.log ? 2 : 3, Math.floor((bottom - top) / ((y.log ? 2 : 2.8) * em))));
  const left = em * Math.max(3, 0.9 + 0.55 * Math.max(0, ...yTicks.map(([, label]) => label.length)));
  const xTicks = ticksOf(x, Math.max(2, Math.floor((right - left) / (4.5 * em))));
  const plot = { x: scaleOf(x, left, right), y: scaleOf(y, bottom, top), left, right, top, bottom, em };
  if (right <= left || bottom <= top) return null;
  return (
    // biome-ignore lint/a11y/useSemanticElements: an svg can't be a fieldset, and may hold a slider
    <svg
      width={width}
      height={height}
      role="group"
      aria-label={title}
      data-chart={name}
      data-legend={JSON.stringify(legend)}
    >
      {yTicks.map(([value, label]) => (
        <g key={value} transform={`translate(0,${plot.y(value)})`}>
          <line class="rule" x1={left} x2={right} />
          <text x={left - 0.5 * em} dy="0.34em" text-anchor="end">
            {label}
          </text>
        </g>
      ))}
      {xTicks.map(([value, label]) => (
        <g key={value} transform={`translate(${plot.x(value)},${bottom})`}>
          <line class="axis" y2={0.35 * em} />
          <text y={1.4 * em} text-anchor={plot.x(value) + 0.3 * em * label.length > width ? "end" : "middle"}>
            {label}
          </text>
        </g>
      ))}
      <line class="axis" x1={left} x2={right} y1={bottom} y2={bottom} />
      <text class="caption" x={0} y={em}>
        <Scripted text={oneCaption ? joined : y.label} svg />
      </text>
      {!oneCaption && (
        <text class="caption" x={right} y={height - 0.3 * em} text-anchor="end">
          <Scripted text={x.label} svg />
        </text>
      )}
      {children(plot)}
    </svg>
  );
}

/** The pointer's place in the chart. */
export function pointIn(event: MouseEvent): [x: number, y: number] {
  const { left, top } = ((event.currentTarget as SVGElement).ownerSVGElement as SVGElement).getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

export const areaOf = (plot: Plot): { x: number; y: number; width: number; height: number } => ({
  x: plot.left,
  y: plot.top,
  width: plot.right - plot.left,
  height: plot.bottom - plot.top,
});
