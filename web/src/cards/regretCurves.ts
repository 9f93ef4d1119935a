// The curves of the regret chart.
import type { LearnerSummary } from "protocol";
import { type Curve, DASHED, DOTTED, NEUTRAL } from "../chart/Lines";
import type { Playground } from "../state/playground";
import type { Results } from "../state/results/runs";
import { inOtherUnit, type Look, middleOf, plotted, unfinished } from "./runs";
import { chosenLearner, learnerColours, likeChosen, pinsOf, racersOf, selectedLook } from "./series";

function levels({ scenario, analysis, summary }: Results, metric: string, look: Look): Curve[] {
  const x = [plotted(summary.steps, look)[0] ?? 1, analysis.budget];
  const level = (label: string, y: number | undefined, dash: string): Curve[] =>
    y === undefined ? [] : [{ label, colour: NEUTRAL, dash, thin: true, x, y: [y, y] }];
  return [
    ...level("where learners settle", analysis.settles?.[metric], DASHED),
    ...level("target", metric === "regret" ? scenario.target : undefined, DOTTED),
  ];
}

/** The regret of the selected explorer's own Q, and, as one point, that of a planner on all of its steps. */
function ownCurves(page: Playground, { scenario, analysis, summary: { own } }: Results, look: Look): Curve[] {
  if (!own) return [];
  // A recording has readings from its first step, which would take half of a log axis.
  const first = plotted(analysis.checkpoints, look)[0] ?? 0;
  const from = own.steps.filter((step) => step < first).length;
  const [x, y, low, high] = [own.steps, middleOf(own.band, look), own.band.low, own.band.high].map((all) =>
    all.slice(from),
  );
  const raced = selectedLook(page);
  const style = raced
    ? { ...raced, label: `${raced.label}, own Q`, dash: DASHED, thin: true }
    : { label: "the agent's own Q", colour: "var(--text)", low, high };
  const curve = { ...style, x: x ?? [], y: y ?? [], lacking: "its table has diverged" };
  const isDrawn =
    scenario.learners.some(({ kind, penalty }) => kind === "pessimistic" && penalty === 0) && scenario.alpha === 0;
  if (!own.limit || isDrawn || raced) return [curve];
  return [
    curve,
    {
      label: "planner",
      about: "on all of the steps",
      colour: NEUTRAL,
      x: [analysis.budget],
      y: [own.plannerRegret ?? Number.POSITIVE_INFINITY],
    },
  ];
}

export function regretCurves(
  page: Playground,
  results: Results,
  metric: string,
  look: Look,
  withBounds: boolean,
): Curve[] {
  const { summary } = results;
  const colours = learnerColours(page, results.scenario.learners);
  const colour = (learner: number): string => colours[learner] ?? NEUTRAL;
  const line = (of: Results, { bands: { [metric]: band } }: LearnerSummary): Pick<Curve, "x" | "y" | "lacking"> => {
    const lacking = inOtherUnit(page, of);
    if (band && (!lacking || of === results))
      return { x: plotted(of.summary.steps, look), y: plotted(middleOf(band, look), look) };
    return { x: [], y: [], lacking: band ? lacking : "another measure scores it; see this card's ⋯ menu" };
  };
  const banded = (of: Results, learner: LearnerSummary): Omit<Curve, "label" | "colour"> => {
    const { low = [], high = [] } = learner.bands[metric] ?? {};
    return { ...line(of, learner), low: plotted(low, look), high: plotted(high, look) };
  };
  // In a race the colours are the explorers', and each has the curve of the one chosen learner.
  const racers = racersOf(page);
  const raced = racers.length > 0;
  const curves: Curve[] = raced
    ? racers.flatMap(({ study, look: style }) => {
        const theirs = study.runs.results.value;
        const learner = theirs?.summary.learners[chosenLearner(page)];
        return theirs && learner ? [{ ...style, about: learner.short, ...banded(theirs, learner) }] : [];
      })
    : summary.learners.map((learner, i) => ({ label: learner.short, colour: colour(i), ...banded(results, learner) }));
  if (metric === "regret") curves.push(...ownCurves(page, results, look));
  const parallel = page.comparisons.overlay.runs.of(page.comparisons.parallel.value);
  for (const [i, learner] of parallel?.summary.learners.entries() ?? []) {
    if (!parallel || (raced && i !== chosenLearner(page))) continue;
    const label = `${learner.short}, parallel${unfinished(parallel)}`;
    const itsColour = (!raced && learnerColours(page, parallel.scenario.learners)[i]) || NEUTRAL;
    curves.push({ label, colour: itsColour, dash: DASHED, thin: true, unlabelled: true, ...line(parallel, learner) });
  }
  for (const { study, look: style } of pinsOf(page)) {
    const pinned = study.runs.results.value;
    const learner = pinned?.summary.learners[likeChosen(page, pinned.scenario.learners)];
    if (!pinned) continue;
    curves.push({
      ...style,
      label: style.label + unfinished(pinned),
      about: learner ? `${learner.short}; ${style.about}` : style.about,
      colour: raced ? NEUTRAL : colour(chosenLearner(page)),
      ...(learner ? line(pinned, learner) : { x: [], y: [], lacking: "it has no learner like the chosen one" }),
    });
  }
  for (const { name, learner, first, values } of withBounds && !raced ? (summary.bounds ?? []) : [])
    curves.push({
      label: name,
      colour: colour(learner),
      dash: DOTTED,
      thin: true,
      x: summary.steps.slice(first),
      y: values,
    });
  const remark = "▲ Never ends: a policy that may go on paying for ever is off the scale.";
  return [
    ...curves.map((curve) => (curve.y.includes(Number.POSITIVE_INFINITY) ? { ...curve, remark } : curve)),
    ...levels(results, metric, look).filter(({ label }) => !raced || label === "target"),
  ];
}
