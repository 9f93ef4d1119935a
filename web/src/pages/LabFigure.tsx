// An experiment's settings, charts and findings.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Chart as LabChart, Setting } from "protocol";
import { newLab } from "../browser";
import { axisOver } from "../chart/axes";
import { Chart } from "../chart/Chart";
import { type Curve, DASHED, DOTTED, Lines, legendOf, seriesColour } from "../chart/Lines";
import { save, saveChart } from "../dialogs/files";
import { sourceOf } from "../engine/source";
import { catalog } from "../loader";
import type { Lab, LabWork } from "../state/lab";
import { Field } from "../ui/Field";
import { useOnScreen } from "../ui/hooks";
import { Menu } from "../ui/Popover";
import { linear, logarithmic, type Range } from "../ui/range";
import { Scripted } from "../ui/Scripted";
import { useActive } from "./ahead";
import { Figure, FigureBar, Slot, useOwnPage } from "./Figure";
import type { Route } from "./route";
import { Starting } from "./Status";

/** Undefined if the route names no experiment. */
export function useLab(route: Route, saved?: () => LabWork | undefined): Lab | undefined {
  return useMemo(() => {
    const experiment = catalog.experiments.find(({ name }) => name === route.lab);
    return experiment && newLab(experiment, route.fragment, saved?.());
  }, [route.fragment]);
}

function rangeOf({ key, low, high, log, whole }: Setting): Range {
  if (key === "seed") return linear(0, 50, 50);
  return log ? logarithmic(low, high) : linear(low, high, whole ? high - low : Math.round(100 * (high - low)));
}

function Plotted({ chart, stale }: { chart: LabChart; stale: boolean }): JSX.Element | null {
  const curves = (chart.series ?? []).map(
    (series): Curve => ({
      ...series,
      colour: seriesColour(series.colour),
      thin: series.role !== "measured",
      dash: { bound: DOTTED, reference: DASHED }[series.role],
    }),
  );
  if (!chart.series && chart.remarks) return null; // the findings say why
  const xs = curves.flatMap((curve) => curve.x);
  const ys = curves.flatMap((curve) => [...curve.y, ...(curve.low ?? []), ...(curve.high ?? [])]);
  return (
    <div class="panel card">
      <h3>
        <Scripted text={chart.title} />
      </h3>
      <Chart
        name={chart.name}
        title={chart.title}
        x={axisOver(chart.x, xs, chart.logX)}
        y={axisOver(chart.y, ys, chart.logY, 8, 1.04)}
        legend={legendOf(curves)}
        stale={stale}
      >
        {(plot) => <Lines plot={plot} curves={curves} />}
      </Chart>
    </div>
  );
}

/** The grid of the value-iteration experiment, on the same world as its charts. */
function Sweeps({ lab, fitted }: { lab: Lab; fitted: boolean }): JSX.Element {
  const page = useOwnPage();
  const source = async (): Promise<string> => {
    const scenario = lab.work.peek()?.scenario ?? JSON.parse(lab.experiment.world ?? "");
    const view = { view: "sweeps", time: 1, show: ["grid"], controls: ["timeline"] };
    return `#${(await page.engine.call("link", { source: sourceOf(scenario), view })).value}&runs=0`;
  };
  return <Figure page={page} source={source} bare fitted={fitted} />;
}

function Progress({ lab, charts }: { lab: Lab; charts(): SVGSVGElement[] }): JSX.Element {
  const state = lab.state.value;
  const { work: _, csv, ...result } = lab.result.value ?? { progress: 0 };
  const { name } = lab.experiment;
  if (state === "starting" || state === "running") {
    return (
      <div class="row progress">
        <progress aria-label="Progress of the experiment" value={state === "running" ? result.progress : 0} />
        <button type="button" class="small" onClick={() => lab.cancel()}>
          Cancel
        </button>
      </div>
    );
  }
  return (
    <div class="row progress" data-state={state}>
      {state === "stopped" && (
        <button type="button" class="small" onClick={() => lab.run()}>
          Run again
        </button>
      )}
      {state === "done" && (
        <Menu
          label="Export"
          items={[
            [
              "Series and findings (JSON)",
              () => save(new Blob([JSON.stringify(result)], { type: "application/json" }), name, "result.json"),
            ],
            ["Series (CSV)", () => save(new Blob([csv ?? ""], { type: "text/csv" }), name, "series.csv")],
            ...charts().map((svg): [string, () => void] => [
              `${svg.getAttribute("aria-label")} (SVG)`,
              () => saveChart(svg, name),
            ]),
          ]}
        />
      )}
    </div>
  );
}

const CHART_HEIGHT = 340;

interface Props {
  lab: Lab;
  route: Route;
  fitted?: boolean;
  /** It is the whole page, so it needs no way there. */
  whole?: boolean;
  onLink?(fragment: string): void;
  children?: ComponentChildren;
}

export function LabFigure({ lab, route, fitted = false, whole, onLink, children }: Props): JSX.Element {
  const { experiment } = lab;
  const [state, result, problem, work] = [lab.state.value, lab.result.value, lab.problem.value, lab.work.value];
  const [link, setLink] = useState(`#lab=${experiment.name}`);
  const interrupted = useRef(true);
  const [onScreen, setOnScreen] = useState(false);
  const box = useOnScreen<HTMLDivElement>(setOnScreen);
  const active = useActive(onScreen, state === "done" || state === "stopped");
  useLayoutEffect(() => {
    if (!active) return;
    if (interrupted.current) lab.run();
    return () => {
      interrupted.current = ["starting", "running"].includes(lab.state.peek());
      lab.cancel();
      lab.engine.stop();
    };
  }, [active, lab]);
  useEffect(() => {
    if (state !== "running" && state !== "done") return;
    const take = (fragment: string): void => {
      setLink(fragment);
      onLink?.(fragment);
    };
    lab.fragment().then(take, () => {}); // the experiment itself reports what went wrong
  }, [state, work]);

  const named = (names: string[] | undefined, name: string): boolean => !names || names.includes(name.toLowerCase());
  const settings = experiment.settings.filter(({ key }) => named(route.controls, key));
  const charts = (result ?? experiment).charts.filter(({ name }) => named(route.show, name));
  const panels = charts.map(({ name }): [string, string] => [name, name]);
  if (experiment.grid && named(route.show, "grid")) panels.unshift(["grid", "grid"]);
  const render = (key: string): JSX.Element => {
    const chart = charts.find(({ name }) => name === key);
    if (chart) return <Plotted key={key} chart={chart} stale={lab.stale} />;
    return result && key === "grid" ? (
      <Sweeps key={work?.scenario} lab={lab} fitted={fitted} />
    ) : (
      <div class="figure empty" />
    );
  };
  const drawn = charts.flatMap((chart) => chart.series ?? []);
  const beside = settings.find(({ key }) => problem?.path === `set.${key}`);
  return (
    <div ref={box} class={fitted ? "figure lab fitted" : "figure lab"}>
      {!whole && (
        <FigureBar title={experiment.title} link={link} linkText="Open the experiment" onReset={() => lab.reset()} />
      )}
      <div class="panel strip">
        {settings.map((setting) => (
          <Field
            key={setting.key}
            name={setting.label}
            whole={setting.whole}
            range={rangeOf(setting)}
            least={setting.low}
            most={setting.high}
            value={lab.changed(setting.key) ?? setting.default}
            problem={beside === setting ? problem?.detail : undefined}
            onChange={(value) => lab.change(setting.key, value)}
          />
        ))}
        {whole && Boolean(work?.set.length) && (
          <button type="button" class="small" onClick={() => lab.run({ ...work, set: [] })}>
            Reset
          </button>
        )}
        <Progress lab={lab} charts={() => [...(box.current?.querySelectorAll<SVGSVGElement>("[data-chart]") ?? [])]} />
      </div>
      {problem && !beside && (
        <p class="banner problem" role="alert">
          {problem.message}
        </p>
      )}
      {!result && state === "starting" && <Starting />}
      {fitted ? (
        <div class="room" data-ideal={CHART_HEIGHT} style={{ "--ideal": `${CHART_HEIGHT}px` }}>
          <Slot panels={panels} render={render} />
        </div>
      ) : (
        <div class="charts">{panels.map(([key]) => render(key))}</div>
      )}
      <p class={state === "done" ? "findings" : "findings stale"} role="status">
        {!fitted && <Scripted text={charts.flatMap((chart) => chart.remarks ?? []).join(" ")} />}
        <span class="hint">
          {drawn.some((series) => series.low) && " Lines are medians, and bands hold 10–90% of the runs."}
          {drawn.some((series) => series.role === "bound") && " Dotted lines are bounds."}
        </span>
      </p>
      {children}
    </div>
  );
}
