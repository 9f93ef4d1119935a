// What exploring costs: the walk's own reward, regret and episodes.
import type { JSX } from "preact";
import type { Cost } from "protocol";
import { Chart } from "../chart/Chart";
import { type Curve, DASHED, Lines, legendOf, NEUTRAL } from "../chart/Lines";
import type { Playground } from "../state/playground";
import type { Results } from "../state/runs";
import { Select } from "../ui/Choice";
import { compact, plural } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";
import { Card } from "./Card";
import { costAxis } from "./costAxis";
import { Ranking } from "./Ranking";
import {
  Cursor,
  Lead,
  type Look,
  LookOptions,
  lookOf,
  middleOf,
  plotted,
  stepsAxis,
  titleOf,
  unfinished,
  Waiting,
} from "./runs";
import { ownLook, pinsOf, rivalsOf } from "./series";

function lineOf({ summary }: Results, cost: Cost, look: Look): Pick<Curve, "x" | "y" | "low" | "high"> | undefined {
  const band = summary.costs[cost.name];
  if (!band?.median.length) return undefined;
  const [y, { low, high }] = [middleOf(band, look), band];
  if (cost.byEpisode) return { x: y.map((_, i) => i + 1), y, low, high };
  return { x: plotted(summary.steps, look), y: plotted(y, look), low: plotted(low, look), high: plotted(high, look) };
}

/** What the optimal policy earns, or all the pairs that there are to try. */
function referenceOf(page: Playground, { analysis, summary }: Results, cost: Cost, look: Look): Curve[] {
  const world = page.study.ofWorld.value;
  const rate = world?.worldKey === analysis.worldKey ? world.optimalRate : undefined;
  const x = plotted(summary.steps, look);
  const style = { colour: NEUTRAL, dash: DASHED, thin: true, x };
  if (cost.name === "tried") return [{ ...style, label: "all pairs", y: x.map(() => analysis.pairs) }];
  if (cost.name !== "reward" || rate === undefined) return [];
  return [{ ...style, label: "optimal policy", about: "in the long run", y: x.map((steps) => rate * steps) }];
}

function curvesOf(page: Playground, results: Results, cost: Cost, look: Look): Curve[] {
  const own = lineOf(results, cost, look);
  const about = results.analysis.facts[0]?.text;
  const pins = pinsOf(page).flatMap(({ study, look: style }): Curve[] => {
    const pinned = study.runs.results.value;
    const line = pinned && lineOf(pinned, cost, look);
    return line
      ? [{ ...style, colour: "var(--text)", label: style.label + unfinished(pinned), x: line.x, y: line.y }]
      : [];
  });
  const rivals = rivalsOf(page).flatMap(({ study, look: style }): Curve[] => {
    const line = study.runs.results.value && lineOf(study.runs.results.value, cost, look);
    return line ? [{ ...style, ...line }] : [];
  });
  if (!own) return [...rivals, ...pins];
  return [{ label: "this explorer", about, colour: "var(--walker)", ...ownLook(page), ...own }, ...rivals, ...pins];
}

export function EarnedCard({ optionsInSight }: { optionsInSight?: boolean }): JSX.Element {
  const page = usePage();
  const { scenario, analysis } = useShown();
  const { costs } = page.rules;
  const cost = (costs.find(({ name }) => name === page.view.value.cost) ?? costs[0]) as Cost;
  const look = lookOf(page.view.value, { axis: "linear", average: cost.byEpisode ? "mean" : "median" });
  const results = page.study.runs.results.value;
  const current = page.study.runs.of(scenario);
  const { y, curves } = costAxis(
    cost,
    results ? curvesOf(page, results, cost, look) : [],
    results ? referenceOf(page, results, cost, look) : [],
  );
  const reward = current?.complete ? current.summary.costs.reward?.median.at(-1) : undefined;
  const walks = scenario.sampling === "walk";
  const none = walks && scenario.runs > 0 && current?.complete && !lineOf(current, cost, look);
  const choice = (
    <Select
      name="Cost"
      options={costs.map(({ name, title }) => [name, title] as const)}
      value={cost.name}
      onChange={(next) => page.look({ cost: next })}
    />
  );
  return (
    <Card
      id="earned"
      name="What exploring costs"
      title={choice}
      summary={
        reward === undefined
          ? "Reward, regret and episodes"
          : `It earns ${compact(reward)} in ${plural(analysis.budget, "step")}`
      }
      folded={!(analysis.learns || scenario.rivals || page.view.value.cost) || page.view.value.vary !== undefined}
      lead={
        <Lead
          about={scenario.rivals ? cost.about.replace("the explorer", "each explorer") : cost.about}
          look={look}
          figure="earned-runs"
        />
      }
      options={<LookOptions look={look} />}
      optionsInSight={optionsInSight}
    >
      <Waiting />
      {!walks && <p class="note">Parallel sampling is no walk, so it earns nothing.</p>}
      {none && <p class="note">Some run of this explorer finished no episode, so it has no curve.</p>}
      <Chart
        name="earned"
        title={titleOf(cost.title, results, look, page.race.complete)}
        x={stepsAxis(
          curves.flatMap((curve) => curve.x),
          look,
          cost.byEpisode ? "episodes" : "steps",
        )}
        y={y}
        legend={legendOf(curves)}
        stale={!current || rivalsOf(page).some(({ stale }) => stale.runs)}
      >
        {(plot) => (
          <>
            {!cost.byEpisode && <Cursor plot={plot} />}
            <Lines plot={plot} curves={curves} onPick={(step) => cost.byEpisode || page.playback.pick(step)} />
          </>
        )}
      </Chart>
      {scenario.rivals && walks && scenario.runs > 0 && <Ranking cost={cost.name} />}
    </Card>
  );
}
