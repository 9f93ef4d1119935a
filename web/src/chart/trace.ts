// The parts of a line that lie within a plot. A value beyond the axis is cut off, and never drawn at the axis's end.
import type { Point } from "./labels";
import type { Line, Plot } from "./layout";

export interface Trace {
  /** Unbroken stretches, in pixels. */
  pieces: Point[][];
  /** The line's own points that are in sight. */
  points: Point[];
  /** Where it crosses the top or the bottom of the plot. */
  crossings: Point[];
}

/** Stands for the place of 0 on a log axis, and of an infinite value, in pixels. */
const FAR = 1e9;

export function traceOf(line: Pick<Line, "x" | "y">, plot: Pick<Plot, "x" | "y">, floored = false): Trace {
  const [bottom = 0, top = 0] = plot.y.range();
  const [low = 0, high = 0] = plot.y.domain();
  const unclamped = plot.y.copy().clamp(false);
  const placeOf = (value: number): number => {
    if (value <= high && (floored || value >= low)) return plot.y(value);
    const place = unclamped(value);
    return Number.isFinite(place) ? place : value > high ? -FAR : FAR;
  };
  const all = line.y.map((value, i): Point => [plot.x(line.x[i] ?? 0), placeOf(value)]);
  const inSight = ([, y]: Point): boolean => y >= top && y <= bottom;
  const [pieces, crossings]: [Point[][], Point[]] = [[], []];
  for (const [i, to] of all.entries()) {
    const from = all[i - 1] ?? to;
    if (Math.max(from[1], to[1]) < top || Math.min(from[1], to[1]) > bottom) continue;
    const cut = (end: Point): Point => {
      if (inSight(end)) return end;
      const y = end[1] < top ? top : bottom;
      const crossing: Point = [from[0] + ((to[0] - from[0]) * (y - from[1])) / (to[1] - from[1]), y];
      crossings.push(crossing);
      return crossing;
    };
    if (i === 0) pieces.push([]);
    else if (!inSight(from)) pieces.push([cut(from)]);
    pieces.at(-1)?.push(cut(to));
  }
  return { pieces, points: all.filter(inSight), crossings };
}
