import type { JSX } from "preact";
import type { ExploreSpec, Param, Scenario } from "protocol";
import { explorerKind } from "../state/kinds";
import { kindsOfSort, LEARNING_CODE, lastKind, paintOf, type Work, withKind } from "../state/work";
import { Select, Tabs } from "../ui/Choice";
import { usePage, useShown } from "../ui/hooks";
import { Notes, Panel } from "../ui/Panel";
import { Refused, useWanted } from "../ui/Setting";
import { Code, useLearning } from "./Code";
import { CompareMenu } from "./CompareMenu";
import { KindForm, ParamField } from "./KindForm";
import { Paint } from "./Paint";
import { WeightFields } from "./WeightFields";

export const exploring = (scenario: Scenario, change: Partial<ExploreSpec>): Partial<Scenario> => ({
  explore: { ...scenario.explore, ...change },
});

export function Weights(): JSX.Element {
  return <WeightFields spec={useWanted().explore} edit={editExplorer} />;
}

const editExplorer = (scenario: Scenario, change: (spec: ExploreSpec) => ExploreSpec): Partial<Scenario> => ({
  explore: change(scenario.explore),
});

/** The ε of the present explorer, or else of the noisy expert, which it then becomes. */
export function Epsilon(): JSX.Element {
  const { rules } = usePage();
  const { explore } = useWanted();
  const own = explore.epsilon !== undefined;
  const { params = [] } = explorerKind(own ? explore : { kind: "epsilon-greedy" }, rules);
  const asExpert = (spec: ExploreSpec): ExploreSpec =>
    spec.epsilon !== undefined ? spec : { kind: "epsilon-greedy", overrides: paintOf(spec, rules) };
  return (
    <ParamField
      param={params.find(({ key }) => key === "epsilon") as Param}
      params={params}
      spec={own ? explore : { ...explore, epsilon: 1 }}
      edit={(scenario, change) => ({ explore: change(asExpert(scenario.explore)) })}
    />
  );
}

const SORTS = [
  ["fixed", "Fixed"],
  ["learns", "Learns"],
] as const;

/** The kind of explorer, and that kind's settings. */
export function Kind(): JSX.Element {
  const page = usePage();
  const { edits, rules } = page;
  const { explore } = useWanted();
  const best = explore.label === rules.bestLabel;
  const learning = useLearning();
  const {
    about,
    params,
    fields = [],
    ...declared
  } = explorerKind({ kind: explore.kind === "uniform" ? "weights" : explore.kind }, rules);
  const name = learning && fields.includes("source") ? LEARNING_CODE : declared.name;
  const options = kindsOfSort(learning, rules);
  const choose = (pick: (work: Work) => string): void =>
    void edits.act({ control: "kind" }, (work) => withKind(work, pick(work), rules));
  const turn = (sort: string): void => {
    if ((sort === "learns") === learning) return;
    choose((work) => lastKind(work, !learning, rules));
    page.look({ explorer: learning ? undefined : true, learner: 0 });
  };
  return (
    <>
      <Tabs name="Sort of explorer" options={SORTS} value={learning ? "learns" : "fixed"} onChange={turn} />
      <Select
        name="Kind of explorer"
        options={best ? [["", "Best explorer"], ...options] : options}
        value={best ? "" : name}
        onChange={(next) => choose(() => next)}
      />
      <Refused control="kind" />
      {best ? (
        <p class="hint">It has chances of its own for each state. Choose another kind to leave it.</p>
      ) : (
        <>
          {!fields.includes("weights") && !fields.includes("source") && <p class="hint">{about}</p>}
          {fields.includes("weights") && <Weights />}
          {fields.includes("source") && <Code />}
          <KindForm key={name} spec={explore} params={params} edit={editExplorer} folds />
        </>
      )}
    </>
  );
}

export function ExplorerPanel(): JSX.Element {
  return (
    <Panel name="Exploration policy" class="controls" title="Exploration policy">
      <Kind />
      <Notes notes={useShown().analysis.notes.explorer} />
      <Paint>
        <CompareMenu />
      </Paint>
      <Refused control="best" />
    </Panel>
  );
}
