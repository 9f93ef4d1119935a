// Shares a chart's room between its captions, ticks, plot and labels, so that no text covers another or is cut off.
import { compact } from "../ui/format";
import { type Axis, fittedTicks, type Scale, scaleOf, type Tick } from "./axes";
import { type Box, type Labelled, placeLabels } from "./labels";
import { LINE, plainWidth, textWidth, wrap } from "./text";
import { type Trace, traceOf } from "./trace";

/** A line of the data. Labels keep clear of it, and it has one of its own unless it is `unlabelled`. */
export interface Line {
  label: string;
  colour: string;
  dash?: string;
  x: number[];
  y: number[];
  thin?: boolean;
  /** Named in an export's legend and in the readout, but not on the chart. */
  unlabelled?: boolean;
  /** Why it has no points, if it has none. The chart says so under its plot. */
  lacking?: string;
  /** What the chart says of it there, if it has points. */
  remark?: string;
}

/** A line's label and its place. One that is `keyed` stands under the plot, after a sample of the line. */
export interface Name {
  line: Line;
  box: Box;
  keyed?: boolean;
}

export interface Plot {
  x: Scale;
  y: Scale;
  left: number;
  right: number;
  top: number;
  bottom: number;
  /** The size of the chart's text. */
  em: number;
  names: Name[];
  /** What is in sight of a line. */
  trace(line: Line): Trace;
}

/** A line across the plot with a knob, which is dragged along an axis. */
export interface Threshold {
  along: "x" | "y";
  value: number;
}

export interface Content {
  x: Axis;
  y: Axis;
  lines: Line[];
  threshold?: Threshold;
  width: number;
  height: number;
  em: number;
}

export interface Layout {
  plot: Plot;
  xTicks: Tick[];
  yTicks: Tick[];
  /** Where the labels of the y ticks end. */
  yTicksEnd: number;
  /** The lines of text above the plot, and those under its ticks. */
  above: string[];
  below: string[];
  /** The lines of text under those, which tell of curves that are cut off or missing. */
  remarks: string[];
}

// These are in ems.
export const KNOB = 0.85;
export const SAMPLE = 1.7;
export const TICK_ROW = 1.85;
const LEAST_PLOT = 3;

/** The centre of a threshold's knob: at the head of an upright line, or in the margin at the end of a level one. */
export function knobOf(plot: Plot, { along, value }: Threshold): [x: number, y: number] {
  const at = plot[along](Math.max(value, plot[along].domain()[0] ?? 0));
  return along === "x" ? [at, plot.top + 0.4 * plot.em] : [plot.right + (KNOB + 0.1) * plot.em, at];
}

function boxesOf(plot: Plot, threshold: Threshold): Box[] {
  const [[x, y], radius] = [knobOf(plot, threshold), (KNOB + 0.1) * plot.em];
  const line =
    threshold.along === "x"
      ? { x, y, width: 0, height: plot.bottom - y }
      : { x: plot.left, y: y - 1, width: x - plot.left, height: 2 };
  return [line, { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius }];
}

function sizeOf({ label, thin }: Line, em: number): { width: number; height: number } {
  const scripted = /[_^]/.test(label);
  return { width: thin ? plainWidth(label, em) : textWidth(label, em), height: (scripted ? 1.5 : LINE) * em };
}

/** Sets labels in rows from y = 0 down, and gives the height that they take. */
function keyOf(lines: Line[], width: number, em: number): { names: Name[]; height: number } {
  const row = Math.max(0, ...lines.map((line) => sizeOf(line, em).height));
  let [x, y] = [0, 0];
  const names = lines.map((line): Name => {
    const wide = sizeOf(line, em).width;
    if (x > 0 && x + SAMPLE * em + wide > width) [x, y] = [0, y + row];
    const box = { x: x + SAMPLE * em, y, width: wide, height: row };
    x = box.x + wide + em;
    return { line, box, keyed: true };
  });
  return { names, height: y + row };
}

/** The titles of the axes: that of y above its ticks, and that of x below its own. */
const captionsOf = ({ x, y, width, em }: Content): Pick<Layout, "above" | "below"> => ({
  above: wrap(y.label, em, width),
  below: wrap(x.label, em, width - 2 * em),
});

const marginsOf = ({ above, below }: Pick<Layout, "above" | "below">, em: number): [top: number, bottom: number] => [
  (0.85 + LINE * above.length) * em,
  (TICK_ROW + LINE * below.length) * em,
];

const isLabelled = (line: Line): boolean => !line.unlabelled && line.y.length > 0;

/** Says of every line what the plot can't show. Lines that lack points for one reason share a sentence. */
export function remarksOn({ lines, y }: Pick<Content, "lines" | "y">): string[] {
  const empty = lines.filter((line) => line.y.length === 0);
  const reasonOf = ({ lacking = "there are no figures" }: Line): string => lacking;
  const missing = [...new Set(empty.map(reasonOf))].map((reason) => {
    const labels = empty.filter((line) => reasonOf(line) === reason).map(({ label }) => label);
    return `No curve for ${labels.join("; ")}: ${reason}.`;
  });
  const values = lines.flatMap((line) => line.y).filter(Number.isFinite); // a line explains an infinite one in its remark
  const [above, below] = [values.filter((value) => value > y.high), values.filter((value) => value < y.low)];
  return [
    ...(above.length > 0 ? [`▲ Off the chart, up to ${compact(Math.max(...above))}.`] : []),
    ...(below.length > 0 && !y.floored ? [`▼ Off the chart, down to ${compact(Math.min(...below))}.`] : []),
    ...missing,
    ...new Set(lines.flatMap((line) => line.remark ?? [])),
  ];
}

const remarkLinesOf = (content: Content): string[] => wrap(remarksOn(content).join(" "), content.em, content.width);

/** The height that leaves a plot even if every label goes to the key. It does not depend on the present height. */
export function leastHeight(content: Content): number {
  const { lines, width, em } = content;
  const [top, bottom] = marginsOf(captionsOf(content), em);
  const remarks = remarkLinesOf(content).length * LINE * em;
  return Math.ceil(top + bottom + remarks + LEAST_PLOT * em + keyOf(lines.filter(isLabelled), width, em).height);
}

function frameOf(content: Content, keyHeight: number): Layout {
  const { x, y, threshold, width, height, em } = content;
  const captions = captionsOf(content);
  const [top, under] = marginsOf(captions, em);
  const remarks = remarkLinesOf(content);
  const bottom = height - keyHeight - remarks.length * LINE * em - under;
  const yScale = scaleOf(y, bottom, top);
  const yMost = Math.max(y.log ? 2 : 3, Math.floor((bottom - top) / ((y.log ? 2 : 3.5) * em)));
  const yTicks = fittedTicks(y, yMost, 0, (value, label) => {
    const at = yScale(value);
    return { label, at, from: at - (LINE / 2) * em, to: at + (LINE / 2) * em };
  });
  // A knob's whole track is kept clear, so that the ticks hold still while it is dragged.
  const yTicksEnd = Math.max(2.5 * em, ...yTicks.map(({ label }) => plainWidth(label, em) + 0.2 * em));
  const left = yTicksEnd + (threshold?.along === "x" ? KNOB + 0.2 : 0.5) * em;
  const right = width - (threshold?.along === "y" ? 2 * KNOB + 0.25 : 1.1) * em;
  const xTicksEnd = threshold?.along === "y" ? right : width;
  const xScale = scaleOf(x, left, right);
  const xTicks = fittedTicks(x, Math.max(2, Math.floor((right - left) / (5.5 * em))), 0.8 * em, (value, label) => {
    const [at, wide] = [xScale(value), plainWidth(label, em)];
    const to = Math.min(at + wide / 2, xTicksEnd);
    return { label, at, from: to - wide, to };
  });
  const trace = (line: Line): Trace => traceOf(line, { x: xScale, y: yScale }, Boolean(y.floored));
  const plot = { x: xScale, y: yScale, left, right, top, bottom, em, names: [], trace };
  return { plot, xTicks, yTicks, yTicksEnd, remarks, ...captions };
}

/** Labels with no clean place go to a key. That takes room from the plot, so the rest are then placed again. */
export function layOut(content: Content, keyed: Line[] = []): Layout {
  const { lines, threshold, width, height, em } = content;
  const key = keyOf(keyed, width, em);
  const layout = frameOf(content, key.height);
  const { plot } = layout;
  const wanted = (line: Line): boolean => isLabelled(line) && !keyed.includes(line);
  const drawn = lines.map(
    (line): Labelled => ({
      pieces: plot.trace(line).pieces,
      size: wanted(line) ? sizeOf(line, em) : undefined,
    }),
  );
  const top = plot.top - 0.6 * em;
  const area = { x: plot.left + 2, y: top, width: plot.right - plot.left - 2, height: plot.bottom - top };
  const zeroLine = content.y.low < 0 ? [{ ...area, y: plot.y(0), height: 0 }] : [];
  const boxes = placeLabels(drawn, area, [...zeroLine, ...(threshold ? boxesOf(plot, threshold) : [])], em);
  const homeless = lines.filter((line, i) => keyed.includes(line) || (wanted(line) && !boxes[i]));
  if (homeless.length > keyed.length) return layOut(content, homeless);
  const names = [
    ...lines.flatMap((line, i) => (boxes[i] ? [{ line, box: boxes[i] }] : [])),
    ...key.names.map((name) => ({ ...name, box: { ...name.box, y: name.box.y + height - key.height } })),
  ];
  return { ...layout, plot: { ...plot, names } };
}
