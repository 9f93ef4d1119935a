import type { JSX } from "preact";
import type { Level } from "protocol";
import { axisOver } from "../chart/axes";
import { Chart } from "../chart/Chart";
import { type Curve, legendOf, Strokes } from "../chart/Lines";
import { atMost, count, plural, readable } from "../ui/format";
import { useCards, usePage } from "../ui/hooks";
import { Notes } from "../ui/Panel";
import { meaningOf } from "../ui/Term";
import { AlphaField, AlphaHandle, shareAxis } from "./alpha";
import { Card, Whose } from "./Card";
import { pinsOf, rivalsOf, selectedLook } from "./series";

/** A level is flat. Between two that are not neighbours the loss lies between theirs, so a slope joins them. */
function stairs(levels: Level[] = []): Pick<Curve, "x" | "y"> {
  return { x: levels.flatMap(({ from, to }) => [from, to]), y: levels.flatMap(({ loss }) => [loss, loss]) };
}

export function SubCard(): JSX.Element {
  const page = usePage();
  const cards = useCards();
  const { analysis, scenario, stale } = cards;
  const details = page.study.details.value;
  const selected = stairs(details?.curve);
  const alone = {
    label: "pruning loss",
    unlabelled: true,
    colour: "var(--muted)",
    low: selected.y.map(() => 0),
    high: selected.y,
  };
  const rivals = rivalsOf(page);
  const others = [...rivals, ...pinsOf(page)].filter(({ study }) => study.details.value);
  const curves: Curve[] = [
    ...(details ? [{ ...(selectedLook(page) ?? alone), ...selected }] : []),
    ...others.map(({ study, look }) => ({ ...look, ...stairs(study.details.value?.curve) })),
  ];
  const losses = [analysis.loss, ...curves.flatMap((curve) => curve.y)];
  return (
    <Card
      id="submdp"
      name="Sub-MDP"
      terms={["subMDP", "alpha", "loss", "deadEnd", "optimal"]}
      title={
        <>
          {analysis.counted > 0 ? "Sub-MDP so far, at" : "Sub-MDP at"} <AlphaField />
        </>
      }
      summary={`The threshold α = ${scenario.alpha} keeps ${count(analysis.kept)} of ${plural(analysis.pairs, "pair")}`}
      stale={stale}
      folded={(scenario.alpha === 0 || Boolean(scenario.rivals)) && page.view.value.view !== "submdp"}
      lead={
        <>
          <Whose />
          Pruning the pairs rarer than α keeps <b data-figure="kept">{count(analysis.kept)}</b>
          <b> of {count(analysis.pairs)}</b>, and lowers V* by at most <b data-figure="loss">{atMost(analysis.loss)}</b>
          .
        </>
      }
    >
      <Chart
        name="sub-mdp"
        title="Value lost to pruning"
        x={shareAxis(page, cards, "threshold α")}
        y={axisOver("value lost to pruning", losses, false)}
        legend={[...legendOf(curves), { label: `α = ${scenario.alpha}`, colour: "var(--text)" }]}
        threshold={{ along: "x", value: scenario.alpha }}
        stale={
          stale ||
          details?.walkKey !== analysis.walkKey ||
          rivals.some((rival) => rival.stale.shares || !rival.study.fresh)
        }
      >
        {(plot) => (
          <>
            <Strokes plot={plot} curves={curves} />
            {scenario.sampling === "walk" && (
              <circle class="dot" cx={plot.x(scenario.alpha)} cy={plot.y(analysis.loss)} r={3.5} />
            )}
            <AlphaHandle plot={plot} along="x" />
          </>
        )}
      </Chart>
      <p class={stale ? "facts stale" : "facts"}>
        <span title={meaningOf("deadEnd")}>{plural(analysis.deadEnds, "dead end")}</span>
        <span title={meaningOf("optimal")}>V* {readable(analysis.optimal)}</span>
        <span class="minor">α is a probability here, not the step size.</span>
      </p>
      <Notes notes={analysis.notes.subMDP} stale={stale} />
    </Card>
  );
}
