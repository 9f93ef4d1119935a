// The form of one explorer: its kind, and that kind's settings.
import type { JSX } from "preact";
import type { ExploreSpec, Param } from "protocol";
import { type Explorer, explorersOf } from "../state/work/explorers";
import { explorerKind, LEARNING_CODE, learns, paintOf } from "../state/work/kinds";
import { kindsAmong, kindsOfSort, lastKind, withKind } from "../state/work/menu";
import { Select, Tabs } from "../ui/Choice";
import { usePage } from "../ui/hooks";
import { Refused } from "../ui/Setting";
import { Code } from "./Code";
import { KindForm, ParamField } from "./KindForm";
import { useSubject } from "./subject";
import { WeightFields } from "./WeightFields";

/** The ε of the present explorer, or else of the noisy expert, which it then becomes. */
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
  ["fixed", "Fixed"],
  ["learns", "Learns"],
] as const;

export function Kind(): JSX.Element {
  const page = usePage();
  const { edits, rules } = page;
  const subject = useSubject();
  const { spec, colour, shown, suffix, edit, allows } = subject;
  const best = spec.label === rules.bestLabel;
  const learning = learns(subject, rules);
  const {
    about,
    params,
    fields = [],
    name,
  } = explorerKind(spec.kind === "uniform" ? { kind: "weights" } : spec, rules);
  const entry = learning && fields.includes("source") ? LEARNING_CODE : name;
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
  return (
    <>
      {!allowed && (
        <Tabs
          name={`Sort of explorer${suffix}`}
          options={SORTS}
          value={learning ? "learns" : "fixed"}
          onChange={turn}
        />
      )}
      <Select
        name={`Kind of explorer${suffix}`}
        disabled={!allows("kind")}
        options={best ? [["", "Best explorer"], ...options] : options}
        value={best ? "" : entry}
        onChange={(next) => choose(() => next)}
      />
      <Refused control={control} />
      {best ? (
        <p class="hint">It has chances of its own for each state. Choose another kind to leave it.</p>
      ) : (
        <>
          {!fields.includes("weights") && !fields.includes("source") && <p class="hint">{about}</p>}
          {fields.includes("weights") && <WeightFields />}
          {fields.includes("source") && <Code />}
          <KindForm key={entry} spec={spec} params={params} suffix={suffix} edit={edit} folds />
        </>
      )}
    </>
  );
}
