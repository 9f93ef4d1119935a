// The pictures that are charts: values along a line of states, and a bandit's arms. The engine says what they hold.
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Profile } from "protocol";
import { explorerColour } from "../cards/series";
import { axisOver } from "../chart/axes";
import { Chart } from "../chart/Chart";
import { type Curve, DASHED, Lines, legendOf, NEUTRAL, seriesColour } from "../chart/Lines";
import type { Playground } from "../state/playground";
import { usePage } from "../ui/hooks";

/** How far apart the points of a race's explorers stand at one arm, so that none hides another. */
const DODGE = 0.12;

/** The truth is drawn once. Where several pictures would stand side by side, each has its own curves, in its colour. */
function curvesOf({ race }: Playground, chart: number): Curve[] {
  const frames = race.frames.value.map(({ drawn }) => drawn.value);
  const several = frames.length > 1;
  return frames.flatMap((frame, pane) => {
    const series = frame?.profiles?.[chart]?.series ?? [];
    const colour =
      several && !race.paired ? explorerColour(race.panes.value[pane]?.entrant.colour ?? 0) : seriesColour(pane);
    return series.flatMap(({ label, x, y, joined, truth }): Curve[] => {
      const marks = { x, y, unjoined: !joined };
      if (truth)
        return pane > 0
          ? []
          : [{ ...marks, label, colour: NEUTRAL, dash: joined ? DASHED : undefined, levels: !joined }];
      const shift = joined ? 0 : DODGE * (pane - (frames.length - 1) / 2);
      const name = several ? (race.titles[pane] ?? "") : label;
      const unlabelled = several ? chart > 0 : series.length === 1;
      return [{ ...marks, x: x.map((at) => at + shift), dotted: !joined, label: name, colour, unlabelled }];
    });
  });
}

export function Profiles({ profiles }: { profiles: Profile[] }): JSX.Element {
  const page = usePage();
  const frames = page.race.frames.value.flatMap(({ drawn }) => drawn.value ?? []);
  const stale = frames.some((frame) => frame.of.scenario !== page.edits.shown.value?.scenario);
  useLayoutEffect(() => void performance.mark("mixwell:first-frame"), []);
  return (
    <div class="stage drawn profiles">
      {profiles.map(({ xLabel, yLabel }, chart) => {
        const curves = curvesOf(page, chart);
        const places = curves.flatMap(({ x }) => x);
        const values = curves.flatMap(({ y }) => y);
        return (
          <Chart
            key={yLabel}
            name={`profile-${chart}`}
            title={`${yLabel}, by ${xLabel}`}
            x={{ label: xLabel, low: Math.min(...places) - 0.5, high: Math.max(...places) + 0.5, whole: true }}
            y={axisOver(yLabel, values, false, undefined, 1.06)}
            legend={legendOf(curves)}
            stale={stale}
          >
            {(plot) => <Lines plot={plot} curves={curves} />}
          </Chart>
        );
      })}
    </div>
  );
}
