// The axis of a chart of costs. It keeps the explorers' differences in sight, when something else would dwarf them.
import type { Cost } from "protocol";
import { axisOver } from "../chart/axes";
import type { Axis } from "../chart/Chart";
import type { Curve } from "../chart/Lines";

/** What would stretch the axis by more than this factor is let run off it. */
const MOST_STRETCH = 2.5;
/** The share of the episodes that count as the first. */
const EARLY = 0.1;

const span = ({ low, high }: Axis): number => high - low;

/** The part of a rising or falling straight line that is within an axis. */
function cut(line: Curve, { low, high }: Axis): Curve {
  const past = line.y.findIndex((y) => y < low || y > high);
  return past < 0 ? line : { ...line, x: line.x.slice(0, past), y: line.y.slice(0, past) };
}

export function costAxis(cost: Cost, curves: Curve[], references: Curve[]): { y: Axis; curves: Curve[] } {
  const over = (lines: Curve[], skipped = 0): Axis => {
    const values = lines.flatMap(({ y, low = [], high = [] }) =>
      [y, low, high].flatMap((own) => own.slice(Math.floor(skipped * own.length))),
    );
    return axisOver(cost.axis, values, false, 0, 1.04);
  };
  const all = [...curves, ...references];
  const whole = over(all);
  if (cost.byEpisode) {
    const later = over(curves, EARLY);
    if (span(whole) <= MOST_STRETCH * span(later)) return { y: whole, curves: all };
    return { y: { ...later, label: `${cost.axis} (the first are off the chart)` }, curves: all };
  }
  // Explorers that earn next to nothing are best seen against what they could earn.
  const own = over(curves);
  const dwarfed = curves.length > 1 && own.high > whole.high / 20 && span(whole) > MOST_STRETCH * span(own);
  if (cost.name !== "reward" || !dwarfed) return { y: whole, curves: all };
  return { y: own, curves: [...curves, ...references.map((line) => cut(line, own))] };
}
