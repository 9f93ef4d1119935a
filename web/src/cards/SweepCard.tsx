// The card of a sweep: one metric, plotted against one setting.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { RunSpread } from "protocol";
import { axisOver } from "../chart/axes";
import { type Axis, Chart } from "../chart/Chart";
import { type Curve, Lines, legendOf, NEUTRAL } from "../chart/Lines";
import type { Swept } from "../state/results/sweep";
import { equal } from "../state/work/equal";
import { Select } from "../ui/Choice";
import { compact, plural, readable } from "../ui/format";
import { usePage, useShown, useTyping } from "../ui/hooks";
import { Scripted } from "../ui/Scripted";
import { readNumbers } from "../ui/typedNumber";
import { Card } from "./Card";
import { explorerColour } from "./series";

const PAUSE_MS = 900;
/** An axis of positive numbers that span this factor is in log. */
const LOG_SPAN = 30;

function split(vary = ""): [key: string, values: string] {
  const at = vary.lastIndexOf("=");
  return at < 0 ? [vary, ""] : [vary.slice(0, at), vary.slice(at + 1)];
}

function axisOf(label: string, values: number[], headroom?: number): Axis {
  const least = Math.min(...values);
  return axisOver(label, values, least > 0 && Math.max(...values) >= LOG_SPAN * least, undefined, headroom);
}

function curvesOf({ names, values, trialOf, spreads }: Swept, colours: string[]): Curve[] {
  return names.map((label, entrant) => {
    const points = values
      .map((x, place) => ({ x, ...spreads.get(trialOf[place]?.[entrant] ?? -1) }))
      .filter((point): point is RunSpread & { x: number; median: number } => typeof point.median === "number")
      .sort((a, b) => a.x - b.x);
    return {
      label,
      colour: colours[entrant] ?? NEUTRAL,
      dotted: true,
      lacking: trialOf.some((trials) => !spreads.has(trials[entrant] ?? -1)) ? "it is yet to be measured" : undefined,
      unlabelled: names.length === 1,
      x: points.map(({ x }) => x),
      y: points.map(({ median }) => median),
      low: points.map(({ low, median }) => low ?? median),
      high: points.map(({ high }) => high ?? Number.POSITIVE_INFINITY),
    };
  });
}

/** Says which points are missing from the curves, and why. */
function Gaps({ swept: { names, values, trialOf, spreads, of } }: { swept: Swept }): JSX.Element | null {
  const where = (missing: (spread: RunSpread | undefined) => boolean): string =>
    names
      .flatMap((name, entrant) => {
        const at = values.filter((_, place) => {
          const trial = trialOf[place]?.[entrant] ?? -1;
          return spreads.has(trial) && missing(spreads.get(trial));
        });
        return at.length > 0 ? [`${name} at ${at.map((value) => compact(value, 6)).join(", ")}`] : [];
      })
      .join("; ");
  const [never, none] = [where((spread) => spread?.median === null), where((spread) => !spread)];
  if (!never && !none) return null;
  return (
    <p class="hint" data-figure="gaps">
      {never &&
        `In at least half the runs it is ${of.metric.name === "stepsToTarget" ? "never reached" : "infinite"}: ${never}. `}
      {none && `No value where ${of.metric.lacking}: ${none}.`}
    </p>
  );
}

/** Gives the label of a setting by its key, even if no explorer has that setting any longer. */
function useLabels(): (key: string) => string {
  const [{ rules }, { knobs }] = [usePage(), useShown().analysis];
  const params = [...rules.explorers, ...rules.learners].flatMap((kind) => kind.params ?? []);
  return (key) => {
    const setting = key.slice(key.lastIndexOf(".") + 1);
    return (knobs.find((knob) => knob.key === key) ?? params.find((param) => param.key === setting))?.label ?? setting;
  };
}

function Choices(): JSX.Element {
  const page = usePage();
  const labelOf = useLabels();
  const { knobs } = useShown().analysis;
  const [key, values] = split(page.view.value.vary);
  const known = knobs.find((knob) => knob.key === (page.sweep.current?.key ?? key));
  const [unread, setUnread] = useState<{ text: string; problem: string }>();
  useEffect(() => setUnread(undefined), [key, values]);
  const typing = useTyping(PAUSE_MS, (text, _, finished) => {
    const { values: numbers, problem } = readNumbers(text);
    if (problem && !finished) return;
    setUnread(problem ? { text, problem } : undefined);
    if (!problem) page.look({ vary: `${key}=${numbers.join(",")}` });
  });
  const choose = (next: string): void => {
    const knob = knobs.find((other) => other.key === next);
    if (knob) page.sweep.begin(knob);
  };
  return (
    <div class="row choices">
      <Select
        name="Metric to plot"
        options={page.rules.figures.map(({ name, label }) => [name, label] as const)}
        value={page.sweep.metric.value.name}
        onChange={(next) => page.look({ figure: next })}
      />
      against
      <Select
        name="Number to sweep"
        options={[
          ...(known ? [] : [[key, labelOf(key)] as const]),
          ...knobs.map((knob) => [knob.key, knob.label] as const),
        ]}
        value={known?.key ?? key}
        onChange={choose}
      />
      <label>
        at
        <input
          type="text"
          class="number"
          aria-label="Values to sweep"
          autocomplete="off"
          aria-invalid={unread ? true : undefined}
          value={typing.text.value ?? unread?.text ?? values.replace(/,\s*/g, ", ")}
          onInput={(event) => typing.type(event.currentTarget.value)}
          onKeyDown={({ key: pressed }) => pressed === "Enter" && typing.finish()}
          onBlur={() => typing.finish()}
        />
      </label>
      {unread && (
        <p class="problem" role="alert">
          {unread.problem}
        </p>
      )}
    </div>
  );
}

function Held({ steps }: { steps: number }): JSX.Element | null {
  const { sweep } = usePage();
  if (!["asking", "stopped"].includes(sweep.state.value)) return null;
  return (
    <p class="note row">
      {sweep.state.value === "asking"
        ? `The sweep takes up to ${readable(steps)} steps in all.`
        : "The sweep was stopped."}
      <button type="button" class="primary" onClick={() => sweep.resume()}>
        Run the sweep
      </button>
    </p>
  );
}

function Plot({ swept, label }: { swept: Swept; label: string }): JSX.Element {
  const page = usePage();
  const { sweep } = page;
  const opens = page.allows(swept.key);
  const { scenario } = useShown();
  const curves = curvesOf(swept, swept.colours.map(explorerColour));
  const heights = curves.flatMap(({ y, low = [], high = [] }) => [...y, ...low, ...high]).filter(Number.isFinite);
  const stale = swept !== sweep.current;
  const present = swept.scenarios.findIndex((point) => equal(point, scenario));
  const at = swept.values[present];
  const open = (place: number): void => void (opens && place !== present && sweep.open(place));
  const x = { ...axisOf(label, swept.values), whole: swept.values.every(Number.isInteger) };
  return (
    <>
      <Chart
        name="sweep"
        title={`${swept.of.metric.label} against ${label}${sweep.progress < 1 ? ": unfinished" : ""}`}
        x={x.log ? x : { ...x, low: Math.min(...swept.values), high: Math.max(...swept.values) }}
        y={axisOf(swept.of.metric.label, heights, 1.04)}
        legend={legendOf(curves)}
        stale={stale}
      >
        {(plot) => (
          <>
            {at !== undefined && <line class="cursor" x1={plot.x(at)} x2={plot.x(at)} y1={plot.top} y2={plot.bottom} />}
            <Lines
              plot={plot}
              curves={curves.toSorted((a, b) => b.x.length - a.x.length)}
              onPick={(value) => open(swept.values.indexOf(value))}
            />
          </>
        )}
      </Chart>
      {!stale && <Gaps swept={swept} />}
      <fieldset class="row points" aria-label="Open a point" disabled={stale} hidden={!opens}>
        <span class="hint">Open</span>
        {swept.values.map((value, place) => (
          <button key={value} type="button" class="small" aria-pressed={place === present} onClick={() => open(place)}>
            {compact(value, 6)}
          </button>
        ))}
      </fieldset>
    </>
  );
}

export function SweepCard({ choosable }: { choosable: boolean }): JSX.Element {
  const page = usePage();
  const { sweep } = page;
  const { scenario } = useShown();
  const [swept, problem, plotted] = [sweep.swept.value, sweep.problem.value, sweep.metric.value];
  const labelOf = useLabels();
  const label = labelOf(sweep.current?.key ?? split(page.view.value.vary)[0]);
  const runs = plotted.ofRuns && label !== "Runs" ? `median and 10–90% band of ${plural(scenario.runs, "run")}` : "";
  const summary = `What “${label}” does to ${plotted.label}.`;
  const close = (): void => page.look({ vary: undefined, figure: undefined });
  const lead = (
    <>
      <Scripted text={summary} />{" "}
      <span class="hint" data-figure="sweep" data-state={sweep.current || problem ? sweep.state.value : "running"}>
        {sweep.state.value === "running" ? "points are still coming" : runs}
      </span>
    </>
  );
  return (
    <Card
      id="sweep"
      name="Sweep"
      summary={summary}
      lead={page.view.value.vary === undefined ? "No number is being swept." : lead}
      onClose={close}
    >
      {choosable && <Choices />}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <Held steps={swept?.steps ?? 0} />
      {swept && <Plot swept={swept} label={labelOf(swept.key)} />}
    </Card>
  );
}
