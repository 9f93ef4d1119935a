import type { JSX } from "preact";
import type { LearnSpec, Scenario } from "protocol";
import { seriesColour } from "../chart/Lines";
import { learnerKind } from "../state/work/kinds";
import { withoutLearner } from "../state/work/work";
import { Select } from "../ui/Choice";
import { Fold } from "../ui/Fold";
import { plural } from "../ui/format";
import { usePage, useShown, useWantedWork, useWork } from "../ui/hooks";
import { once } from "../ui/Panel";
import { Menu } from "../ui/Popover";
import { Scripted } from "../ui/Scripted";
import { Refused, useWanted } from "../ui/Setting";
import { meaningOf, Term } from "../ui/Term";
import { KindForm } from "./KindForm";

/** What the list says beside a learner: its phases if it has any, and otherwise its settings. */
function Detail({ colour }: { colour: number }): JSX.Element {
  const page = usePage();
  const [shown, frame] = [useShown(), page.frames.drawn.value];
  const index = useWork().colours.indexOf(colour);
  const phases = frame?.of === shown ? (frame.phases?.[index] ?? -1) : -1;
  const detail = shown.analysis.learners[index]?.detail ?? "";
  return <Scripted text={detail + (phases < 0 ? "" : `; ${plural(phases, "phase")}`)} />;
}

function Learner({ spec, index, colour }: { spec: LearnSpec; index: number; colour: number }): JSX.Element {
  const { edits, rules } = usePage();
  const { title, about, params } = learnerKind(spec, rules);
  const edit = (now: Scenario, change: (old: LearnSpec) => LearnSpec): Partial<Scenario> => ({
    learners: now.learners.map((learner, i) => (i === index ? change(learner) : learner)),
  });
  const remove = (): void => void edits.act({ control: "learners" }, (work) => withoutLearner(work, colour, rules));
  return (
    <details class="learner">
      <summary>
        <i style={{ background: seriesColour(colour) }} />
        {title}
        <span class="hint">
          <Detail colour={colour} />
        </span>
      </summary>
      <div class="stack">
        <p class="hint">{about}</p>
        <KindForm spec={spec} params={params} suffix={` of learner ${index + 1}`} edit={edit} />
        <button type="button" class="small" onClick={once(remove)}>
          Remove this learner
        </button>
      </div>
    </details>
  );
}

function AddLearner(): JSX.Element | null {
  const { edits, rules } = usePage();
  const { learners } = useWanted();
  if (learners.length === rules.maxLearners) return null;
  const add = (spec: LearnSpec) => (): void =>
    edits.change("learners", (now) => ({ learners: [...now.learners, { ...spec }] }));
  return <Menu label="Add" items={rules.presets.map(({ label, spec }) => [label, add(spec)])} />;
}

export function LearnerList({ withAdd }: { withAdd?: boolean }): JSX.Element {
  const { scenario, colours } = useWantedWork();
  return (
    <div class="learners spans">
      {scenario.learners.map((spec, i) => (
        <Learner key={colours[i]} spec={spec} index={i} colour={colours[i] ?? 0} />
      ))}
      {withAdd && <AddLearner />}
      <Refused control="learners" />
    </div>
  );
}

export function Detect(): JSX.Element {
  const { edits } = usePage();
  const options = [
    ["exact", "told exactly"],
    ["counts", "from early counts"],
    ["anytime", "counted as they go"],
  ] as const;
  return (
    <div class="field">
      <span class="label">
        <Term of="detect">Kept set</Term>
      </span>
      <Select
        name="Kept set"
        options={options}
        value={useWanted().detect}
        onChange={(detect) => edits.change("sampling", () => ({ detect }))}
      />
    </div>
  );
}

export function LearnersPanel(): JSX.Element {
  const { sampling, learners } = useWanted();
  const { rules } = usePage();
  const titles = [...new Set(learners.map((spec) => learnerKind(spec, rules).title))];
  return (
    <Fold id="learners" name="Learners" class="controls" summary={titles.join(", ") || "None"}>
      <p class="hint">{meaningOf("learners")}</p>
      <LearnerList withAdd />
      {sampling === "walk" && <Detect />}
    </Fold>
  );
}
