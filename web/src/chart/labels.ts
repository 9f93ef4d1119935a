// Finds each curve's label a clean place beside it: one in the plot that covers no line and no other label.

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

const holds = (box: Box, [x, y]: Point, margin: number): boolean =>
  Math.abs(x - box.x - box.width / 2) < box.width / 2 + margin &&
  Math.abs(y - box.y - box.height / 2) < box.height / 2 + margin;

const overlaps = (a: Box, b: Box, gap: number): boolean =>
  a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height && b.y < a.y + a.height;

/** A line on the plot, and the size of its label if it wants one. */
export interface Labelled {
  pieces: Point[][];
  size?: { width: number; height: number };
}

const ANCHORS = 32;

/** The boxes that touch a point at a corner or a side, moved sideways into the area where they would leave it. */
function boxesAround([x, y]: Point, { width, height }: Omit<Box, "x" | "y">, area: Box): Box[] {
  const [right, left, above, below] = [x + 4, x - width - 4, y - height - 1, y + 2];
  const corners = [right, left, x - width / 2].flatMap((at): Point[] => [
    [at, above],
    [at, below],
  ]);
  return [...corners, [right, y - height / 2] as Point, [left, y - height / 2] as Point]
    .map(([at, top]) => ({ x: Math.max(area.x, Math.min(at, area.x + area.width - width)), y: top, width, height }))
    .filter((box) => width <= area.width && box.y >= area.y && box.y + height <= area.y + area.height);
}

/** Gives no box for a label that has no clean place. Earlier lines choose first, and all keep clear of `taken`. */
export function placeLabels(lines: Labelled[], area: Box, taken: Box[], em: number): (Box | undefined)[] {
  const samples = lines.map(({ pieces }) => pieces.flatMap((piece) => resample(piece, 0.5 * em)));
  const placed = [...taken];
  return lines.map(({ size }, line) => {
    if (!size) return undefined;
    const points = samples[line] ?? [];
    const others = samples.filter((_, i) => i !== line).flat();
    let best: { box: Box; cost: number } | undefined;
    for (let i = points.length - 1; i >= 0; i -= Math.ceil(points.length / ANCHORS)) {
      const [x, y] = points[i] as Point;
      const near = others.filter((other) => Math.abs(other[1] - y) < size.height + em);
      const shared = near.some((other) => Math.abs(other[0] - x) < 0.5 * em && Math.abs(other[1] - y) < 0.5 * em);
      for (const box of boxesAround([x, y], size, area)) {
        const covers = (point: Point): boolean => holds(box, point, 0.5);
        if (placed.some((other) => overlaps(box, other, 0.6 * em)) || points.some(covers) || near.some(covers))
          continue;
        // A place where the curve runs alone, with no other close to the label, says best which curve is meant.
        const crowd = near.filter((point) => holds(box, point, 0.6 * em)).length;
        const cost = (shared ? 10 : 0) + Math.min(5, crowd / 2) + Math.abs(i / points.length - 0.7);
        if (!best || cost < best.cost) best = { box, cost };
      }
    }
    if (best) placed.push(best.box);
    return best?.box;
  });
}
