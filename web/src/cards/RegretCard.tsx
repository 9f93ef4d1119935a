import type { JSX } from "preact";
import type { Measure, Rules, Scenario, StepsTo } from "protocol";
import { axisOver } from "../chart/axes";
import { Chart } from "../chart/Chart";
import { Lines, legendOf } from "../chart/Lines";
import type { Results } from "../state/results/runs";
import { learnerKind } from "../state/work/kinds";
import { Check, Select } from "../ui/Choice";
import { readable } from "../ui/format";
import { usePage, useShown } from "../ui/hooks";
import { Notes } from "../ui/Panel";
import { Scripted } from "../ui/Scripted";
import { Refused } from "../ui/Setting";
import { Card } from "./Card";
import { DiagnosisDetails, DiagnosisLead, useDiagnosis } from "./Diagnosis";
import { LearnerSelect } from "./LearnerSelect";
import { regretCurves } from "./regretCurves";
import {
  Cursor,
  Lead,
  type Look,
  LookOptions,
  lookOf,
  pickOnChart,
  plotted,
  stepsAxis,
  titleOf,
  unitOf,
  Waiting,
} from "./runs";
import { chosenLearner, learnerColours, racersOf, rivalsOf } from "./series";

export function neededWords(needed: StepsTo | undefined, runs: number): string {
  if (!needed) return "–";
  if (needed.median !== undefined) return readable(needed.median, 2);
  return needed.reached > 0 ? `only ${needed.reached} of ${runs} runs` : "not reached";
}

function Targets({ results: { scenario, summary, complete } }: { results: Results }): JSX.Element | null {
  const page = usePage();
  const current = scenario === useShown().scenario && complete && page.race.complete;
  if (scenario.target === undefined || summary.finished === 0) return null;
  const colours = learnerColours(page, scenario.learners);
  const entries = scenario.rivals
    ? racersOf(page).map(({ study, look }) => {
        const theirs = study.runs.results.value?.summary;
        return { ...look, needed: neededWords(theirs?.learners[chosenLearner(page)]?.toTarget, theirs?.finished ?? 0) };
      })
    : summary.learners.map(({ short, toTarget }, i) => ({
        label: short,
        colour: colours[i],
        needed: neededWords(toTarget, summary.finished),
      }));
  return (
    <p class={current ? "facts" : "facts stale"} data-figure="targets">
      <span>
        {scenario.unit ? "Episodes" : "Steps"} to regret {scenario.target}:
      </span>
      {entries.map(({ label, colour, needed }, i) => (
        <span key={i} style={{ color: colour }}>
          <Scripted text={label} /> <b>{needed}</b>
        </span>
      ))}
    </p>
  );
}

function Curves({ measure, log, look }: { measure: Measure; log: boolean; look: Look }): JSX.Element {
  const page = usePage();
  const { scenario, analysis } = useShown();
  const results = page.study.runs.results.value;
  const withBounds = log && measure.name === "qError";
  const curves = results?.scenario.runs ? regretCurves(page, results, measure.name, look, withBounds) : [];
  const steps = [...plotted((results?.analysis ?? analysis).checkpoints, look), ...curves.flatMap((curve) => curve.x)];
  const values = curves.flatMap((curve) => [...(curve.high ?? []), ...curve.y]);
  // A regret is large or small beside V*, so a log axis reaches down to that.
  if (log && !withBounds && values.some((value) => value > analysis.valueSize)) values.push(analysis.valueSize);
  return (
    <Chart
      name="regret"
      title={titleOf(measure.title, results, look, page.race.complete)}
      x={stepsAxis(steps, look, `${unitOf(results?.scenario ?? scenario)}s`)}
      y={axisOver(measure.axis, values, log, 6, 1.04)}
      legend={legendOf(curves)}
      stale={results?.scenario !== scenario || rivalsOf(page).some(({ stale }) => stale.runs)}
    >
      {(plot) => (
        <>
          <Cursor plot={plot} />
          <Lines plot={plot} curves={curves} onPick={(place) => pickOnChart(page, place)} />
        </>
      )}
    </Chart>
  );
}

function RunNotes(): JSX.Element {
  const frame = usePage().frames.drawn.value;
  return <Notes notes={frame?.notes} stale={frame?.of !== useShown()} />;
}

/** A regret of this many times the size of V* would flatten, on an even axis, all that tells a good policy from the best. */
const DWARFING = 30;

function isDwarfed({ analysis, summary }: Results, { name }: Measure): boolean {
  const medians = [
    ...summary.learners.flatMap(({ bands }) => bands[name]?.median ?? []),
    ...(summary.own?.band.median ?? []),
  ];
  return medians.some((regret) => Number.isFinite(regret) && regret > DWARFING * analysis.valueSize);
}

/** Those that score one of the learners, with the first learner's first. Regret also scores an agent's own Q. */
function measuresOf({ learners }: Scenario, rules: Rules): Measure[] {
  const sorts = [...new Set(learners.map((spec) => Boolean(learnerKind(spec, rules).predicts)))];
  return (sorts.length > 0 ? sorts : [false]).flatMap((predicts) =>
    rules.measures.filter(({ ofPrediction = false }) => ofPrediction === predicts),
  );
}

function summaryOf({ learners, rivals }: Scenario): string {
  if (learners.length === 0) return "There are no learners";
  return rivals ? "What one learner gets from each one's steps" : "What other learners get from the agent's steps";
}

export function RegretCard({ optionsInSight }: { optionsInSight?: boolean }): JSX.Element {
  const page = usePage();
  const { scenario, analysis, name } = useShown();
  const view = page.view.value;
  const { measures } = page.rules;
  const offered = measuresOf(scenario, page.rules);
  const measure = (offered.find(({ name }) => name === view.metric) ?? offered[0]) as Measure;
  const results = page.study.runs.results.value;
  const needsLog = measure.name === "qError" || (results !== undefined && isDwarfed(results, measure));
  const log = view.scale ? view.scale === "log" : needsLog;
  const look = lookOf(view, { axis: "log", average: "median" });
  const remark = log ? results?.summary.boundRemark : "Theorem 1's bounds show on the log scale.";
  const watcher = scenario.rivals && analysis.learners[chosenLearner(page)];
  const about = watcher
    ? `${measure.about} Here it is “${watcher.label}”, watching each exploration policy.`
    : measure.about;
  const diagnosed = useDiagnosis();
  const diagnosis = measure.name === "regret" ? diagnosed : undefined;
  const hasNothingToSay =
    scenario.learners.length === 0
      ? !analysis.hasValues || view.cost !== undefined
      : !analysis.hasValues && analysis.learns && !scenario.explore.recording;
  const whose = scenario.rivals ? `${name}. ` : "";
  const options = (
    <>
      {watcher && <LearnerSelect short />}
      <Select
        name="Measure"
        options={offered.map(({ name, title }) => [name, title] as const)}
        value={measure.name}
        onChange={(metric) => page.look({ metric })}
      />
      <LookOptions look={look} />
      <Check label="Log scale" checked={log} onChange={(on) => page.look({ scale: on ? "log" : "linear" })} />
      {scenario.sampling === "walk" && (
        <Check
          label="Compare with parallel sampling"
          checked={view.parallel ?? false}
          onChange={(parallel) => page.look({ parallel })}
        />
      )}
    </>
  );
  return (
    <Card
      id="regret"
      name="Learner regret"
      terms={["learners", "regret", "greedy", "planner", "runs"]}
      title={measure === measures[0] ? undefined : measure.title}
      summary={diagnosis && !diagnosis.stale ? whose + diagnosis.headline : summaryOf(scenario)}
      folded={(hasNothingToSay || Boolean(scenario.rivals ?? view.vary)) && !view.metric && view.view !== "verdict"}
      lead={diagnosis ? <DiagnosisLead of={diagnosis} /> : <Lead about={about} look={look} figure="runs" />}
      options={options}
      optionsInSight={optionsInSight}
    >
      <Refused control="parallel" />
      <Waiting />
      {scenario.learners.length === 0 && !analysis.hasValues && (
        <p class="note">There are no learners. Add one to see its regret.</p>
      )}
      <Curves measure={measure} log={log} look={look} />
      {diagnosis && watcher && (
        <p class="hint">
          Solid: the learner “{watcher.short}”, on each agent's steps. Dashed: the selected agent's own Q.
        </p>
      )}
      {diagnosis && <DiagnosisDetails of={diagnosis} />}
      {results && measure.name === "regret" && <Targets results={results} />}
      {page.comparisons.parallel.value && page.edits.refusal.value?.control !== "parallel" && (
        <p class="note">
          Dashed: the same learners, given a sample of every pair in turn. The gap is the cost of having to explore.
        </p>
      )}
      {measure.name === "qError" && remark && scenario.runs > 0 ? (
        <Notes notes={[remark]} stale={!page.study.runs.of(scenario)} />
      ) : (
        <RunNotes />
      )}
    </Card>
  );
}
