// Online performance: the agent's own reward, regret and episodes.
import type { JSX } from "preact";
import type { Band, Cost } from "protocol";
import { Chart } from "../chart/Chart";
import { type Curve, DASHED, DOTTED, Lines, legendOf, NEUTRAL } from "../chart/Lines";
import type { Playground } from "../state/playground";
import type { Results } from "../state/results/runs";
import { Select } from "../ui/Choice";
import { compact, plural } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";
import { Card } from "./Card";
import { costAxis } from "./costAxis";
import { Ranking } from "./Ranking";
import {
  Cursor,
  inOtherUnit,
  Lead,
  type Look,
  LookOptions,
  lookOf,
  middleOf,
  pickOnChart,
  plotted,
  stepsAxis,
  titleOf,
  unfinished,
  unitOf,
  Waiting,
} from "./runs";
import { explorerColour, pinsOf, rivalsOf, selectedLook } from "./series";

/** Before a name that a script plots, it makes the name of a cost. */
const PLOT = "plot:";

type Style = Omit<Curve, "x" | "y">;

const withoutBand = (curve: Curve): Curve => ({ ...curve, low: undefined, high: undefined });

/**
 * A curve is solid over the episodes that every run ended. It goes on, dotted, while at least half of the runs did.
 * Those are the quicker runs, so that part is no fair average of all.
 */
function episodeCurves({ scenario, summary }: Results, cost: Cost, look: Look, style: Style): Curve[] {
  const [whole, partial] = [summary.costs[cost.name], summary.partial[cost.name]] as [Band, Band];
  const y = middleOf(partial, look);
  const x = y.map((_, i) => i + 1);
  const byAll = whole.median.length;
  const solid = { ...style, x: x.slice(0, byAll), y: y.slice(0, byAll), low: whole.low, high: whole.high };
  if (byAll === y.length)
    return [
      {
        ...solid,
        lacking:
          scenario.world.family === "bandit"
            ? "each pull is an episode, so choose Average reward"
            : "most runs have ended no episode",
      },
    ];
  const from = Math.max(0, byAll - 1);
  const remark = "Dotted: counts only the runs that got that far.";
  const dotted = { ...style, dash: DOTTED, remark, x: x.slice(from), y: y.slice(from) };
  return byAll === 0 ? [dotted] : [solid, { ...dotted, about: "some runs only", thin: true, unlabelled: true }];
}

function plotCurve({ summary }: Results, cost: Cost, look: Look, style: Style): Curve {
  const plot = summary.plots?.find(({ name }) => PLOT + name === cost.name);
  if (!plot) return { ...style, x: [], y: [], lacking: "it has plotted nothing by that name" };
  const from = (values: number[]): number[] => (plot.steps[0] === 0 ? plotted(values, look) : values);
  return {
    ...style,
    x: from(plot.steps),
    y: from(middleOf(plot.band, look)),
    low: from(plot.band.low),
    high: from(plot.band.high),
  };
}

/** The costs, and then whatever any explorer's script plots. The chosen one stays on offer while the runs start again. */
function costsOf(page: Playground): Cost[] {
  const plots = page.studies().flatMap((study) => study.runs.results.value?.summary.plots ?? []);
  const names = new Set([...plots.map(({ name }) => PLOT + name), page.view.value.cost ?? ""]);
  const own = [...names].filter((name) => name.startsWith(PLOT)).sort();
  return [
    ...page.rules.costs,
    ...own.map((name) => {
      const axis = name.slice(PLOT.length);
      return {
        name,
        title: `Plot: ${axis}`,
        axis,
        about: "The latest number that the script had given to plot, at each point.",
      };
    }),
  ];
}

/** It gives none while the runs have yet to begin. */
function costCurves(results: Results | undefined, cost: Cost, look: Look, style: Style): Curve[] {
  if (!results || results.scenario.runs === 0) return [];
  if (cost.name.startsWith(PLOT)) return [plotCurve(results, cost, look, style)];
  const band = results.summary.costs[cost.name];
  if (!band) return [{ ...style, x: [], y: [], lacking: "with parallel sampling there is no agent to earn anything" }];
  if (cost.byEpisode) return episodeCurves(results, cost, look, style);
  // An average since the last point has no value at the first.
  const from = (values: number[]): number[] => (cost.sinceLast ? values.slice(1) : plotted(values, look));
  return [
    {
      ...style,
      x: from(results.summary.steps),
      y: from(middleOf(band, look)),
      low: from(band.low),
      high: from(band.high),
    },
  ];
}

/** What the optimal policy earns, or all the pairs that there are to try. */
function referenceOf(page: Playground, { scenario, analysis, summary }: Results, cost: Cost, look: Look): Curve[] {
  const world = page.study.ofWorld.value;
  const rate = world?.worldKey === analysis.worldKey ? world.optimalRate : undefined;
  const x = plotted(summary.steps, look);
  const style = { colour: NEUTRAL, dash: DASHED, thin: true, x };
  if (cost.name === "tried") return [{ ...style, label: "all pairs", y: x.map(() => analysis.pairs) }];
  if (cost.name !== "reward" || rate === undefined || scenario.unit || scenario.world.redraw) return [];
  return [{ ...style, label: "optimal policy", about: "in the long run", y: x.map((steps) => rate * steps) }];
}

function curvesOf(page: Playground, results: Results, cost: Cost, look: Look): Curve[] {
  const colour = explorerColour(page.edits.shown.value?.colour ?? 1);
  const style = { label: "the agent", about: results.analysis.facts[0]?.text, colour };
  const pins = pinsOf(page).flatMap(({ study, look: pin }) => {
    const pinned = study.runs.results.value;
    const label = pin.label + (pinned ? unfinished(pinned) : "");
    const lacking = pinned && !cost.byEpisode ? inOtherUnit(page, pinned) : undefined;
    const own = { ...pin, label, colour: "var(--text)" };
    return lacking ? [{ ...own, lacking, x: [], y: [] }] : costCurves(pinned, cost, look, own);
  });
  return [
    ...costCurves(results, cost, look, { ...style, ...selectedLook(page) }),
    ...rivalsOf(page).flatMap((rival) => costCurves(rival.study.runs.results.value, cost, look, rival.look)),
    ...pins.map(withoutBand),
  ];
}

export function EarnedCard({ optionsInSight }: { optionsInSight?: boolean }): JSX.Element {
  const page = usePage();
  const { scenario, solo, analysis } = useShown();
  const costs = costsOf(page);
  const cost = (costs.find(({ name }) => name === page.view.value.cost) ?? costs[0]) as Cost;
  const axis = cost.name === "episodeSteps" ? "log" : "linear";
  // What one run earns in a step or an episode is so noisy that the band of very many would fill the chart.
  const bandless = cost.sinceLast || (cost.byEpisode && scenario.runs > 100);
  const look = lookOf(page.view.value, {
    axis,
    average: cost.byEpisode || cost.sinceLast ? "mean" : "median",
    bandless,
  });
  const results = page.study.runs.results.value;
  const current = page.study.runs.of(scenario);
  const costed = (results ? curvesOf(page, results, cost, look) : []).map((curve) =>
    bandless ? withoutBand(curve) : curve,
  );
  const references = results && costed.length > 0 ? referenceOf(page, results, cost, look) : [];
  const curves = [...costed, ...references];
  const reward = current?.complete ? current.summary.costs.reward?.median.at(-1) : undefined;
  const walks = scenario.sampling === "walk";
  const choice = (
    <Select
      name="Measure of performance"
      options={costs.map(({ name, title }) => [name, title] as const)}
      value={cost.name}
      onChange={(next) => page.look({ cost: next })}
    />
  );
  return (
    <Card
      id="earned"
      name="Online performance"
      terms={["cumulativeRegret", "episode", "runs"]}
      title={choice}
      summary={
        reward === undefined
          ? "The reward that the agent earns while it explores"
          : `Reward: ${compact(reward)} in ${plural(analysis.budget, unitOf(scenario))}`
      }
      folded={
        !((analysis.learns && !solo.explore.recording) || scenario.rivals || page.view.value.cost) ||
        page.view.value.vary !== undefined
      }
      lead={<Lead about={cost.about} look={look} figure="earned-runs" />}
      options={<LookOptions look={look} />}
      optionsInSight={optionsInSight}
    >
      <Waiting />
      <Chart
        name="earned"
        title={titleOf(cost.title, results, look, page.race.complete)}
        x={stepsAxis(
          curves.flatMap((curve) => curve.x),
          look,
          cost.byEpisode ? "episodes" : `${unitOf(scenario)}s`,
        )}
        y={costAxis(cost, costed, references)}
        legend={legendOf(curves)}
        stale={!current || rivalsOf(page).some(({ stale }) => stale.runs)}
      >
        {(plot) => (
          <>
            {!cost.byEpisode && <Cursor plot={plot} />}
            <Lines plot={plot} curves={curves} onPick={(place) => cost.byEpisode || pickOnChart(page, place)} />
          </>
        )}
      </Chart>
      {scenario.rivals && walks && scenario.runs > 0 && !cost.name.startsWith(PLOT) && <Ranking cost={cost.name} />}
    </Card>
  );
}
