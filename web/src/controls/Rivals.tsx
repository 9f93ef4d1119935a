import type { JSX } from "preact";
import type { ExploreSpec, Scenario } from "protocol";
import { entrantColours } from "../cards/series";
import { explorerKind } from "../state/kinds";
import { swapped, withoutRival, withRival } from "../state/rivals";
import { freshExplorer, shelfOf, type Work } from "../state/work";
import { usePage, useShown } from "../ui/hooks";
import { once, Panel } from "../ui/Panel";
import { type Item, Items, Menu } from "../ui/Popover";
import { Refused, useWanted } from "../ui/Setting";
import { KindForm } from "./KindForm";
import { ScriptSliders } from "./ScriptSliders";
import { WeightFields } from "./WeightFields";

function Rival({ spec, index }: { spec: ExploreSpec; index: number }): JSX.Element {
  const { edits, rules, race } = usePage();
  const { title, params, fields = [] } = explorerKind(spec.kind === "uniform" ? { kind: "weights" } : spec, rules);
  const name = useShown().analysis.entrants[index + 1] ?? title;
  const edit = ({ rivals }: Scenario, change: (own: ExploreSpec) => ExploreSpec): Partial<Scenario> => ({
    rivals: rivals?.map((own, i) => (i === index ? change(own) : own)),
  });
  const act = (change: typeof swapped) => (): void =>
    void edits.act({ control: "rivals" }, (work) => change(work, index, rules));
  const form = { spec, edit, suffix: ` of rival ${index + 1}` };
  return (
    <details class="learner rival">
      <summary>
        <i style={{ background: entrantColours(useWanted(), rules)[index + 1] }} />
        <span>{name}</span>
      </summary>
      <div class="stack">
        {fields.includes("weights") && spec.label !== rules.bestLabel && <WeightFields {...form} />}
        <ScriptSliders {...form} sliders={race.rivals.value[index]?.study.shown.value?.analysis.sliders} />
        <KindForm {...form} params={params} folds />
        {fields.includes("source") && <p class="hint">To edit its code, make it the main explorer.</p>}
        <div class="row">
          <button
            type="button"
            class="small"
            title="It changes places with the main explorer"
            onClick={once(act(swapped))}
          >
            Make it the main one
          </button>
          <button type="button" class="small" aria-label={`Remove ${name}`} onClick={once(act(withoutRival))}>
            Remove
          </button>
        </div>
      </div>
    </details>
  );
}

function AddRival(): JSX.Element {
  const { edits, rules, task } = usePage();
  if (useWanted().rivals?.length === rules.maxRivals) return <span class="hint">{rules.maxRivals} is the most</span>;
  const add = (make: (work: Work) => ExploreSpec) => (): void =>
    void edits.act({ control: "rivals" }, (work) => withRival(work, make(work), rules));
  const kinds = (learning: boolean): Item[] =>
    rules.explorers
      .filter(
        ({ name, learns = false, fields }) => learns === learning && name !== "weights" && !fields?.includes("source"),
      )
      .filter(({ name }) => task?.challenge.kinds?.includes(name) ?? true)
      .map(({ name, title }) => [title, add(() => freshExplorer(name, rules))]);
  return (
    <Menu label="Add a rival" items={[["A copy of the main explorer", add(({ scenario }) => scenario.explore)]]}>
      <span class="rubric">Fixed</span>
      <Items items={kinds(false)} />
      <span class="rubric">Learns</span>
      <Items items={kinds(true)} />
    </Menu>
  );
}

export function RivalList({ withAdd }: { withAdd?: boolean }): JSX.Element {
  const { rivals = [] } = useWanted();
  return (
    <div class="learners spans">
      {rivals.map((spec, i) => (
        <Rival key={`${i} ${shelfOf(spec)}`} spec={spec} index={i} />
      ))}
      {withAdd && <AddRival />}
      <Refused control="rivals" />
    </div>
  );
}

export function RivalsPanel(): JSX.Element | null {
  if (!useWanted().rivals) return null;
  return (
    <Panel name="Rivals" class="controls" title="Rivals" aside={<AddRival />}>
      <RivalList />
    </Panel>
  );
}
