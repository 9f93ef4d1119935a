import type { JSX } from "preact";
import type { Needed } from "protocol";
import { Chart, type Plot } from "../chart/Chart";
import { axisOver, Lines, legendOf } from "../chart/Lines";
import type { Results } from "../state/runs";
import { Check, Select } from "../ui/Choice";
import { count, duration, figure, plural } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";
import { Notes, Panel } from "../ui/Panel";
import { Scripted } from "../ui/Scripted";
import { Refused } from "../ui/Setting";
import { Term } from "../ui/Term";
import { type Metric, regretCurves } from "./regretCurves";
import { learnerColours } from "./series";

const METRICS: Record<Metric, [name: string, axis: string]> = {
  regret: ["Regret", "value given up by the policy (not cumulative)"],
  worstRegret: ["Worst-state regret", "value given up from the worst state"],
  subRegret: ["Sub-regret", "value given up within the sub-MDP"],
  qError: ["Q error", "largest error in Q, over the kept pairs"],
};

export function neededWords(needed: Needed | undefined, runs: number): string {
  if (!needed) return "–";
  if (needed.median !== undefined) return figure(needed.median, 2);
  return needed.reached > 0 ? `only ${needed.reached} of ${runs} runs` : "not reached";
}

function Cursor({ plot }: { plot: Plot }): JSX.Element | null {
  const { step } = usePage().view.value;
  if (step === undefined) return null;
  return <line class="cursor" x1={plot.x(step)} x2={plot.x(step)} y1={plot.top} y2={plot.bottom} />;
}

/** How far the runs of a result have come. */
function runsWords({ scenario, summary, complete }: Results): string {
  const runs = plural(scenario.runs, "run");
  return complete ? `median, 10–90% of ${runs}` : `${count(summary.finished)} of ${runs} ended`;
}

function Targets({ results: { scenario, summary, complete } }: { results: Results }): JSX.Element | null {
  const page = usePage();
  const current = scenario === useShown().scenario && complete;
  if (scenario.target === undefined || summary.finished === 0) return null;
  const colours = learnerColours(page, scenario.learners);
  return (
    <p class={current ? "facts" : "facts stale"} data-figure="targets">
      <span>Steps to regret {scenario.target}:</span>
      {summary.learners.map((learner, i) => (
        <span key={i} style={{ color: colours[i] }}>
          <Scripted text={learner.short} /> <b>{neededWords(learner.toTarget, summary.finished)}</b>
        </span>
      ))}
    </p>
  );
}

/** Says why there are no curves, or offers to go on with them. */
function Waiting(): JSX.Element | null {
  const page = usePage();
  const { scenario, analysis } = useShown();
  if (scenario.runs === 0) return <p class="note">There are no runs. Set Runs above 0 to see the learners.</p>;
  if (scenario.learners.length === 0) return <p class="note">There are no learners. Add one to see its regret.</p>;
  const held = page.studies().filter((study) => ["asking", "stopped"].includes(study.runs.state.value));
  if (held.length === 0 || !page.awake.value) return null;
  const asking = page.study.runs.state.value === "asking";
  const seconds = held.reduce((total, study) => total + study.runs.secondsLeft(), 0);
  return (
    <p class="note row">
      {asking ? `${figure(scenario.runs * analysis.budget)} steps in all will take` : "The remaining runs will take"}{" "}
      about {duration(seconds)}.
      <button type="button" class="primary" onClick={() => page.resume()}>
        Run them
      </button>
    </p>
  );
}

function Curves({ metric, log }: { metric: Metric; log: boolean }): JSX.Element {
  const page = usePage();
  const { scenario, analysis } = useShown();
  const results = page.study.runs.results.value;
  const curves = results ? regretCurves(page, results, metric, log && metric === "qError") : [];
  const steps = [...(results?.analysis ?? analysis).checkpoints.slice(1), ...curves.flatMap((curve) => curve.x)];
  const values = curves.flatMap((curve) => curve.high ?? curve.y);
  return (
    <Chart
      name="regret"
      title={`${METRICS[metric][0]}: ${results?.complete ? "" : "unfinished, "}${results ? runsWords(results) : "no runs"}`}
      x={axisOver("steps", steps, true)}
      y={axisOver(METRICS[metric][1], log ? [...values, ...curves.flatMap((curve) => curve.y)] : values, log, 6, 1.04)}
      legend={legendOf(curves)}
      stale={results?.scenario !== scenario}
    >
      {(plot) => (
        <>
          <Cursor plot={plot} />
          <Lines
            plot={plot}
            curves={curves}
            onPick={(step) => !page.playback.timed && page.playback.seek(Math.min(step, analysis.budget))}
          />
        </>
      )}
    </Chart>
  );
}

function RunNotes(): JSX.Element {
  const frame = usePage().frames.drawn.value;
  return <Notes notes={frame?.notes} stale={frame?.of !== useShown()} />;
}

export function RegretCard({ switchable = true }: { switchable?: boolean }): JSX.Element {
  const page = usePage();
  const { scenario } = useShown();
  const { metric: chosen = "regret", scale, parallel = false } = page.view.value;
  const metric = chosen as Metric;
  const log = (scale ?? (metric === "qError" ? "log" : "linear")) === "log";
  const results = page.study.runs.results.value;
  const current = page.study.runs.of(scenario);
  const bounded = metric === "qError" && results && scenario.runs > 0;
  return (
    <Panel
      name="Learner regret"
      class="card regret"
      title={<Term of="regret">Learner regret</Term>}
      aside={
        <span data-figure="runs">{current ? runsWords(current) : `0 of ${plural(scenario.runs, "run")} ended`}</span>
      }
      enlargeable
    >
      {switchable && (
        <div class="row">
          <Select
            name="Measure"
            options={Object.entries(METRICS).map(([key, [name]]) => [key, name] as const)}
            value={metric}
            onChange={(next) => page.look({ metric: next })}
          />
          <Check label="Log scale" checked={log} onChange={(on) => page.look({ scale: on ? "log" : "linear" })} />
          {scenario.sampling === "walk" && (
            <Check label="Parallel, dashed" checked={parallel} onChange={(on) => page.look({ parallel: on })} />
          )}
        </div>
      )}
      <Refused control="parallel" />
      <Waiting />
      <Curves metric={metric} log={log} />
      {results && metric === "regret" && <Targets results={results} />}
      {page.parallel.value && page.edits.refusal.value?.control !== "parallel" && (
        <p class="note">Dashed: the same learners with parallel sampling. The gap is the price of having to walk.</p>
      )}
      {bounded ? (
        <Notes
          notes={[log ? results.summary.boundRemark : "Theorem 1's bounds show on the log scale."]}
          stale={!current}
        />
      ) : (
        <RunNotes />
      )}
    </Panel>
  );
}
