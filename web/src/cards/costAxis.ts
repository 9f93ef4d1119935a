// The y axis of the chart of online performance. It keeps the explorers' differences in sight, when something else would dwarf them.
import type { Cost } from "protocol";
import { axisOver } from "../chart/axes";
import type { Axis } from "../chart/Chart";
import type { Curve } from "../chart/Lines";

/** What would stretch the axis by more than this factor is let run off it. */
const MOST_STRETCH = 2.5;
/** The fraction of the episodes that count as the first. */
const EARLY = 0.1;

const span = ({ low, high }: Axis): number => high - low;

export function costAxis(cost: Cost, curves: Curve[], references: Curve[]): Axis {
  const over = (lines: Curve[], skipped = 0, log = false): Axis => {
    const values = lines.flatMap(({ y, low = [], high = [] }) =>
      [y, low, high].flatMap((series) => series.slice(Math.floor(skipped * series.length))),
    );
    return axisOver(cost.axis, values, log, undefined, 1.04);
  };
  // The first episodes may take a hundred times the steps of the last.
  if (cost.name === "episodeSteps") return over(curves, 0, true);
  const whole = over([...curves, ...references]);
  if (cost.byEpisode) {
    const later = over(curves, EARLY);
    return span(whole) > MOST_STRETCH * span(later) ? later : whole;
  }
  // Explorers that earn next to nothing are best seen against what they could earn.
  const earned = over(curves);
  const dwarfed = curves.length > 1 && earned.high > whole.high / 20 && span(whole) > MOST_STRETCH * span(earned);
  return cost.name === "reward" && dwarfed ? earned : whole;
}
