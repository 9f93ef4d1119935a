// The curves of the regret chart.
import type { Band } from "protocol";
import { type Curve, DASHED, DOTTED, NEUTRAL } from "../chart/Lines";
import type { Playground } from "../state/playground";
import type { Results } from "../state/runs";
import { chosenLearner, learnerColours, likeChosen, pinsOf } from "./series";

export type Metric = "regret" | "worstRegret" | "subRegret" | "qError";

/** Step 0 has no place on a log axis. */
const medianOf = (results: Results, band: Band): Pick<Curve, "x" | "y"> => ({
  x: results.summary.steps.slice(1),
  y: band.median.slice(1),
});

const unfinished = (results: Results): string => (results.complete ? "" : " (unfinished)");

function levels({ scenario, analysis, summary }: Results, metric: Metric): Curve[] {
  const x = [summary.steps[1] ?? 1, analysis.budget];
  const level = (label: string, y: number, dash: string): Curve => ({
    label,
    colour: NEUTRAL,
    dash,
    thin: true,
    x,
    y: [y, y],
  });
  const pruned = analysis.kept < analysis.pairs && scenario.detect !== "anytime";
  return [
    ...(pruned && (metric === "regret" || metric === "worstRegret")
      ? [level("where learners settle", analysis[metric], DASHED)]
      : []),
    ...(scenario.target !== undefined && metric === "regret" ? [level("target", scenario.target, DOTTED)] : []),
  ];
}

export function regretCurves(page: Playground, results: Results, metric: Metric, withBounds: boolean): Curve[] {
  const { summary } = results;
  const colours = learnerColours(page, results.scenario.learners);
  const colour = (learner: number): string => colours[learner] ?? NEUTRAL;
  const curves = summary.learners.map((learner, i): Curve => {
    const band = learner[metric];
    return {
      label: learner.short,
      colour: colour(i),
      ...medianOf(results, band),
      low: band.low.slice(1),
      high: band.high.slice(1),
    };
  });
  const parallel = page.overlay.runs.of(page.parallel.value);
  if (parallel) {
    const own = learnerColours(page, parallel.scenario.learners);
    for (const [i, learner] of parallel.summary.learners.entries()) {
      const look = {
        label: `${learner.short}, parallel${unfinished(parallel)}`,
        colour: own[i] ?? NEUTRAL,
        dash: DASHED,
        thin: true,
        unlabelled: true,
      };
      curves.push({ ...look, ...medianOf(parallel, learner[metric]) });
    }
  }
  for (const { study, look } of pinsOf(page)) {
    const pinned = study.runs.results.value;
    const at = likeChosen(page, pinned?.scenario.learners ?? []);
    const learner = pinned?.summary.learners[at];
    if (!pinned || !learner) continue;
    curves.push({
      ...look,
      label: look.label + unfinished(pinned),
      about: `${learner.short}; ${look.about}`,
      colour: colour(chosenLearner(page)),
      ...medianOf(pinned, learner[metric]),
    });
  }
  for (const bound of withBounds ? (summary.bounds ?? []) : []) {
    curves.push({
      label: bound.name,
      colour: colour(bound.learner),
      dash: DOTTED,
      thin: true,
      x: summary.steps.slice(bound.first),
      y: bound.values,
    });
  }
  return [...curves, ...levels(results, metric)];
}
