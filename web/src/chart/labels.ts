// Finds each curve's label a place beside it that covers as little else as can be.
import type { Plot } from "./Chart";
import { textWidth } from "./text";

export type Point = [x: number, y: number];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Points along a curve, at most `gap` apart. */
function resample(curve: Point[], gap: number): Point[] {
  const points: Point[] = [];
  for (const [i, [x, y]] of curve.entries()) {
    const [fromX, fromY] = curve[i - 1] ?? [x, y];
    const pieces = Math.max(1, Math.ceil(Math.hypot(x - fromX, y - fromY) / gap));
    for (let piece = 1; piece <= pieces; piece++) {
      const point: Point = [fromX + ((x - fromX) * piece) / pieces, fromY + ((y - fromY) * piece) / pieces];
      const last = points.at(-1);
      if (!last || Math.hypot(point[0] - last[0], point[1] - last[1]) > gap / 2) points.push(point);
    }
  }
  return points;
}

const holds = (box: Box, point: Point, margin: number): boolean =>
  Math.abs(point[0] - box.x - box.width / 2) < box.width / 2 + margin &&
  Math.abs(point[1] - box.y - box.height / 2) < box.height / 2 + margin;

const overlaps = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width + 3 && b.x < a.x + a.width + 3 && a.y < b.y + b.height && b.y < a.y + a.height;

export function placeLabels(plot: Plot, curves: { label: string; points: Point[] }[]): (Box | undefined)[] {
  const samples = curves.map(({ points }) => resample(points, 0.8 * plot.em));
  const placed: Box[] = [];
  return curves.map(({ label }, own) => {
    const [width, height] = [textWidth(label, plot.em), 1.15 * plot.em];
    const others = samples.filter((_, i) => i !== own).flat();
    const points = label ? (samples[own] ?? []) : [];
    let best: { box: Box; cost: number } | undefined;
    for (let i = points.length - 1; i >= 0; i -= Math.ceil(points.length / 16)) {
      const [x, y] = points[i] as Point;
      // A place where the curve runs alone says best which curve is meant.
      const near = others.filter((other) => Math.abs(other[1] - y) < height + 4);
      const shared = near.filter(
        (other) => Math.abs(other[0] - x) < plot.em && Math.abs(other[1] - y) < plot.em,
      ).length;
      for (const [left, top] of [2, -width - 2].flatMap((dx) =>
        [-height - 2, 2].map((dy): Point => [x + dx, y + dy]),
      )) {
        const box = { x: Math.max(plot.left + 2, Math.min(left, plot.right - plot.em - width)), y: top, width, height };
        const cost =
          3 * shared +
          2 * near.filter((point) => holds(box, point, 2)).length +
          2 * points.filter((point) => holds(box, point, 0)).length +
          100 * placed.filter((other) => overlaps(box, other)).length +
          (top < plot.top - 0.7 * plot.em || top + height > plot.bottom ? 200 : 0) +
          Math.abs(i / points.length - 0.7);
        if (!best || cost < best.cost) best = { box, cost };
      }
    }
    if (best) placed.push(best.box);
    return best?.box;
  });
}
