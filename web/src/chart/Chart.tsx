// The frame of every chart: its size, grid and axes.

import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { PageContext, type Size, usePage, useSize } from "../ui/hooks";
import { Scripted } from "../ui/Scripted";
import type { Axis } from "./axes";
import { type Content, type Line, layOut, leastHeight, type Plot, type Threshold, TICK_ROW } from "./layout";
import { ASCENT, LINE } from "./text";

export type { Axis, Plot };

/** An entry of the legend that an exported chart carries. */
export interface Entry {
  label: string;
  /** What the label stands for, where a file has no page around it to say. */
  about?: string;
  colour: string;
  dash?: string;
  /** The line that it stands for, if it is one of the data. */
  line?: Line;
}

interface Props {
  /** The stem of the exported file. */
  name: string;
  title: string;
  x: Axis;
  y: Axis;
  /** The chart finds places for the labels of its lines, and `Strokes` writes them. */
  legend: Entry[];
  threshold?: Threshold;
  stale?: boolean;
  children(plot: Plot): ComponentChildren;
}

/** For each chart on screen, a way to draw it at another size. */
export const redrawings = new WeakMap<Element, (size: Size) => JSX.Element>();

function contentOf({ x, y, legend, threshold, width, height, em }: Props & Size): Content {
  return { x, y, threshold, width, height, em, lines: legend.flatMap(({ line }) => line ?? []) };
}

export function Chart(props: Props): JSX.Element {
  const [box, size] = useSize<HTMLDivElement>();
  const page = usePage();
  if (box.current)
    redrawings.set(box.current, (other) => (
      <PageContext.Provider value={page}>
        <Drawing {...props} {...other} />
      </PageContext.Provider>
    ));
  // A box is never lower than its padding, which so sets a floor and leaves min-height to the style sheets.
  const paddingTop = `${size.width > 0 ? leastHeight(contentOf({ ...props, ...size })) : 0}px`;
  return (
    <div ref={box} class={props.stale ? "chart stale" : "chart"} style={{ paddingTop }}>
      <Drawing {...props} {...size} />
    </div>
  );
}

function Drawing(props: Props & Size): JSX.Element | null {
  const { name, title, y, legend, children, width, height, em } = props;
  const content = contentOf(props);
  const { plot, xTicks, yTicks, yTicksEnd, above, below, remarks } = useMemo(
    () => layOut(content),
    [JSON.stringify(content)],
  );
  const { left, right, top, bottom } = plot;
  if (right <= left || bottom <= top) return null;
  const baseline = y.low < 0 ? plot.y(0) : bottom;
  return (
    // biome-ignore lint/a11y/useSemanticElements: an svg can't be a fieldset, and may hold a slider
    <svg
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      role="group"
      aria-label={title}
      data-chart={name}
      data-legend={JSON.stringify(legend.map(({ line: _, ...entry }) => entry))}
    >
      {yTicks.map(({ at, label }) => (
        <g key={at} transform={`translate(0,${at})`}>
          <line class="rule" x1={left} x2={right} />
          <text x={yTicksEnd} dy="0.34em" text-anchor="end">
            {label}
          </text>
        </g>
      ))}
      {xTicks.map(({ at, from, to, label }) => (
        <g key={at} transform={`translate(0,${bottom})`}>
          <line class="axis" x1={at} x2={at} y2={0.35 * em} />
          <text x={(from + to) / 2} y={(TICK_ROW - LINE + ASCENT) * em} text-anchor="middle">
            {label}
          </text>
        </g>
      ))}
      <line class="axis" x1={left} x2={right} y1={baseline} y2={baseline} />
      {above.map((text, i) => (
        <text key={text} class="caption" x={0} y={(ASCENT + LINE * i) * em}>
          <Scripted text={text} svg />
        </text>
      ))}
      {below.map((text, i) => (
        <text key={text} class="caption" x={right} y={bottom + (TICK_ROW + ASCENT + LINE * i) * em} text-anchor="end">
          <Scripted text={text} svg />
        </text>
      ))}
      {remarks.map((text, i) => (
        <text key={text} class="remark" x={0} y={bottom + (TICK_ROW + ASCENT + LINE * (below.length + i)) * em}>
          <Scripted text={text} svg />
        </text>
      ))}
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
