// What the two cards of the runs share: their options, and how far the runs have come.
import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import type { Band, Scenario, View } from "protocol";
import { axisOver } from "../chart/axes";
import type { Axis, Plot } from "../chart/Chart";
import type { Playground } from "../state/playground";
import type { Results } from "../state/results/runs";
import { Select } from "../ui/Choice";
import { count, duration, plural, readable } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";
import { Notes } from "../ui/Panel";
import { racersOf } from "./series";

/** How a chart is drawn. Each chart has defaults of its own, which the view may set aside. */
export interface Look {
  axis: string;
  average: string;
  bandless?: boolean;
}

export const lookOf = (view: View, usual: Look): Look => ({
  ...usual,
  axis: view.axis ?? usual.axis,
  average: view.average ?? usual.average,
});

export const middleOf = (band: Band, { average }: Look): number[] => (average === "mean" ? band.mean : band.median);

/** Step 0 has no place on a log axis. */
export const plotted = (values: number[], { axis }: Look): number[] => (axis === "log" ? values.slice(1) : values);

export const stepsAxis = (steps: number[], { axis }: Look, label = "steps"): Axis => ({
  ...axisOver(label, steps, axis === "log"),
  whole: true,
});

/** What the budget, and so the axis of the runs' charts, counts. */
export const unitOf = ({ unit }: Scenario): string => (unit === "episodes" ? "episode" : "step");

/** A pin's curve has no place on an axis of another unit. */
export const inOtherUnit = (page: Playground, { scenario }: Results): string | undefined =>
  scenario.unit === page.edits.shown.value?.scenario.unit ? undefined : `it counts ${unitOf(scenario)}s`;

/** Converts between the charts' axis and the timeline, which is always in steps of the first run. */
function converted(page: Playground, from: "checkpoints" | "stops", value: number): number {
  const { scenario, analysis } = page.edits.shown.value ?? {};
  if (!analysis || scenario?.unit !== "episodes") return value;
  return scaleLinear(analysis[from], analysis[from === "stops" ? "checkpoints" : "stops"]).clamp(true)(value);
}

export const pickOnChart = (page: Playground, place: number): void =>
  page.playback.pick(Math.round(converted(page, "checkpoints", place)));

export const unfinished = (results: Results): string => (results.complete ? "" : " (unfinished)");

export function runsWords({ solo, summary, complete }: Results, { average, bandless }: Look): string {
  const runs = plural(solo.runs, "run");
  if (complete && solo.runs === 1) return runs;
  return complete
    ? `${average}${bandless ? "" : " and 10–90% band"} of ${runs}`
    : `${count(summary.finished)} of ${runs} ended`;
}

/** The title of an exported chart. */
export const titleOf = (name: string, results: Results | undefined, look: Look, complete: boolean): string =>
  `${name}: ${complete ? "" : "unfinished, "}${results ? runsWords(results, look) : "no runs"}`;

/** The sentence that a card opens with, followed by how many runs its curves are of. */
export function Lead({ about, look, figure: name }: { about: string; look: Look; figure: string }): JSX.Element {
  const { scenario } = useShown();
  const page = usePage();
  const current = page.study.runs.of(scenario);
  const waits = current?.complete && !page.race.complete;
  return (
    <>
      {about}{" "}
      <span class="hint" data-figure={name}>
        {waits
          ? "the rivals' runs have not ended"
          : current
            ? runsWords(current, look)
            : `0 of ${plural(scenario.runs, "run")} ended`}
      </span>
    </>
  );
}

export function LookOptions({ look }: { look: Look }): JSX.Element {
  const page = usePage();
  const unit = unitOf(useShown().scenario);
  const axes = [
    ["log", `${unit}s on a log scale`],
    ["linear", `${unit}s on a linear scale`],
  ] as const;
  const averages = [
    ["median", "median of the runs"],
    ["mean", "mean of the runs"],
  ] as const;
  return (
    <>
      <Select<string> name="Axis of steps" options={axes} value={look.axis} onChange={(axis) => page.look({ axis })} />
      <Select<string>
        name="Average"
        options={averages}
        value={look.average}
        onChange={(average) => page.look({ average })}
      />
    </>
  );
}

export function Cursor({ plot }: { plot: Plot }): JSX.Element | null {
  const page = usePage();
  const step = page.playback.stepShown;
  if (step === undefined) return null;
  const x = plot.x(converted(page, "stops", step));
  return <line class="cursor" x1={x} x2={x} y1={plot.top} y2={plot.bottom} />;
}

/** Tells of each script whose runs a mistake has stopped. In a race it names the explorer. */
function mistakesOf(page: Playground): string[] {
  const racers = racersOf(page);
  if (racers.length === 0)
    return page.study.runs.script.value?.mistake ? ["The runs stopped at a mistake in the script."] : [];
  return racers.flatMap(({ study, look }) => {
    const mistake = study.runs.script.value?.mistake;
    if (!mistake) return [];
    return `The runs of “${look.label}” stopped at a mistake${mistake.line ? ` on line ${mistake.line} of` : " in"} its script.`;
  });
}

/** Says why there are no curves, or offers to go on with them. */
export function Waiting(): JSX.Element | null {
  const page = usePage();
  const { scenario, analysis } = useShown();
  if (scenario.runs === 0) return <p class="note">There are no runs. Set Runs above 0 to see them here.</p>;
  const held = page.studies().filter((study) => ["asking", "stopped"].includes(study.runs.state.value));
  if (held.length === 0 || !page.awake.value) return null;
  const mistakes = mistakesOf(page);
  if (mistakes.length > 0) return <Notes notes={mistakes} />;
  const asking = page.study.runs.state.value === "asking";
  const seconds = held.reduce((total, study) => total + study.runs.secondsLeft(), 0);
  return (
    <p class="note row">
      {asking
        ? `${readable(scenario.runs * analysis.firstRun)} steps in all will take`
        : "The remaining runs will take"}{" "}
      about {duration(seconds)}.
      <button type="button" class="primary" onClick={() => page.resume()}>
        Run them
      </button>
    </p>
  );
}
