// The form of one explorer: its kind, and that kind's settings.
import type { JSX } from "preact";
import type { ExploreSpec, Param } from "protocol";
import { type Explorer, explorersOf } from "../state/work/explorers";
import { entryOf, explorerKind, learns, paintOf } from "../state/work/kinds";
import { kindsAmong, kindsOfSort, lastKind, withKind } from "../state/work/menu";
import { Select, Tabs } from "../ui/Choice";
import { usePage } from "../ui/hooks";
import { Refused } from "../ui/Setting";
import { CheckRule } from "./CheckRule";
import { Code } from "./Code";
import { KindForm, ParamField } from "./KindForm";
import { useSubject } from "./subject";
import { WeightFields } from "./WeightFields";

/** The explorer's ε. One that has none becomes ε-greedy on Q* when this is moved. */
export function Epsilon(): JSX.Element {
  const { rules } = usePage();
  const { spec, edit } = useSubject();
  const hasOne = spec.epsilon !== undefined;
  const { params = [] } = explorerKind(hasOne ? spec : { kind: "epsilon-greedy" }, rules);
  const asExpert = (old: ExploreSpec): ExploreSpec =>
    old.epsilon !== undefined ? old : { kind: "epsilon-greedy", overrides: paintOf(old, rules) };
  return (
    <ParamField
      param={params.find(({ key }) => key === "epsilon") as Param}
      params={params}
      spec={hasOne ? spec : { ...spec, epsilon: 1 }}
      edit={(scenario, change) => edit(scenario, (old) => change(asExpert(old)))}
    />
  );
}

const SORTS = [
  ["fixed", "Fixed policy"],
  ["learns", "Learning agent"],
] as const;

export function Kind(): JSX.Element {
  const page = usePage();
  const { edits, rules } = page;
  const subject = useSubject();
  const { spec, colour, shown, suffix, edit, allows } = subject;
  const best = spec.label === rules.bestLabel;
  const learning = learns(subject, rules);
  const { about, params } = explorerKind(spec, rules);
  const entry = entryOf(subject, rules);
  // Uniform random shows its equal weights, and becomes Action weights when one is moved.
  const weighted = entry === "uniform" || entry === "weights";
  const scripted = spec.source !== undefined;
  const allowed = page.task?.challenge.kinds;
  const options = allowed ? kindsAmong([entry, ...allowed], rules) : kindsOfSort(learning, rules);
  const control = `kind${suffix}`;
  const choose = (pick: (explorer: Explorer) => string): void =>
    void edits.act({ control }, (work) => {
      const explorer = explorersOf(work).find((other) => other.colour === colour);
      return explorer ? withKind(work, colour, pick(explorer), rules, shown.analysis.board) : work;
    });
  const turn = (sort: string): void => {
    if ((sort === "learns") === learning) return;
    choose((explorer) => lastKind(explorer, !learning, rules));
    page.look({ explorer: learning ? undefined : true, learner: 0 });
  };
  if (spec.recording)
    return (
      <div class="row spans">
        <p class="hint">{about}</p>
        <CheckRule />
      </div>
    );
  return (
    <>
      {!allowed && (
        <Tabs
          name={`Fixed or learning${suffix}`}
          options={SORTS}
          value={learning ? "learns" : "fixed"}
          onChange={turn}
        />
      )}
      <Select
        name={`Kind of policy${suffix}`}
        disabled={!allows("kind")}
        options={best ? [["", "Best fixed policy"], ...options] : options}
        value={entry}
        onChange={(next) => choose(() => next)}
      />
      <Refused control={control} />
      {best ? (
        <p class="hint">It has its own action probabilities in each state. Choose another policy to leave it.</p>
      ) : (
        <>
          {!weighted && !scripted && <p class="hint">{about}</p>}
          {weighted && <WeightFields />}
          {scripted && <Code />}
          <KindForm key={entry} spec={spec} params={params} suffix={suffix} edit={edit} folds />
        </>
      )}
    </>
  );
}
