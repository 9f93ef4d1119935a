import type { JSX } from "preact";
import type { LearnSpec, Scenario } from "protocol";
import { seriesColour } from "../chart/Lines";
import { type LearnerType, typeOf } from "../state/colours";
import { withoutLearner } from "../state/work";
import { Select, Tabs } from "../ui/Choice";
import { plural } from "../ui/format";
import { usePage, useWantedWork } from "../ui/hooks";
import { once, Panel } from "../ui/Panel";
import { Menu } from "../ui/Popover";
import { linear, logarithmic, type Range } from "../ui/range";
import { Scripted } from "../ui/Scripted";
import { Refused, Setting, useWanted } from "../ui/Setting";
import { Term } from "../ui/Term";

type Parameter = [key: "m" | "sweeps" | "phases" | "omega" | "step", label: string, range: Range, ifEmpty?: string];

interface Type {
  name: string;
  detail(spec: LearnSpec): string;
  about: string;
  fresh: LearnSpec;
  parameters: Parameter[];
}

const COUNT = logarithmic(1, 1000, 30);

const qLearning = (
  rate: string,
  detail: Type["detail"],
  more: Partial<LearnSpec> = {},
  parameters: Parameter[] = [],
): Type => ({
  name: "Q-learning",
  detail,
  about: "Each step moves Q a share η of the way to r + γ·V(s′). t counts the pair's trials.",
  fresh: { kind: "q-learning", rate, ...more },
  parameters,
});

const TYPES: Record<LearnerType, Type> = {
  indirect: {
    name: "Model-based",
    detail: () => "indirect",
    about: "It counts outcomes, and then plans in the model that they give.",
    fresh: { kind: "indirect" },
    parameters: [
      ["m", "Samples m", COUNT, "all"],
      ["sweeps", "Sweeps ℓ", COUNT, "all"],
    ],
  },
  phased: {
    name: "Phased Q-learning",
    detail: ({ m }) => `m = ${m}`,
    about: "It waits for m samples of every kept pair, and then updates all of Q at once.",
    fresh: { kind: "phased", m: 8 },
    parameters: [
      ["m", "Samples m", COUNT],
      ["phases", "Phases ℓ", COUNT, "all"],
    ],
  },
  "1/t": qLearning("1/t", () => "η = 1/t"),
  polynomial: qLearning("polynomial", ({ omega }) => `η = 1/t^${omega}`, { omega: 0.7 }, [
    ["omega", "Exponent ω", linear(0.05, 1, 95)],
  ]),
  rescaled: qLearning("rescaled", () => "η = 1/(1+(1−γ)(t−1))"),
  constant: qLearning("constant", ({ step }) => `η = ${step}`, { step: 0.1 }, [
    ["step", "Rate η", logarithmic(0.001, 1)],
  ]),
};

function Phases({ index }: { index: number }): JSX.Element {
  const frame = usePage().frames.drawn.value;
  const phases = frame?.phases?.[index];
  const current = frame?.of.scenario === useWanted();
  return <span class={current ? undefined : "stale"}>{phases === undefined ? "" : plural(phases, "phase")}</span>;
}

function Learner({ spec, index, colour }: { spec: LearnSpec; index: number; colour: number }): JSX.Element {
  const { edits } = usePage();
  const type = TYPES[typeOf(spec)];
  const changed = (now: Scenario, change: Partial<LearnSpec>): Partial<Scenario> => ({
    learners: now.learners.map((own, i) => (i === index ? { ...own, ...change } : own)),
  });
  const remove = ({ currentTarget }: MouseEvent): void => {
    const own = (currentTarget as Element).closest(".learner");
    const panel = own?.closest(".panel");
    (own?.previousElementSibling?.querySelector("summary") ?? panel?.querySelector<HTMLElement>("button"))?.focus();
    void edits.act({ control: "learners" }, (work) => withoutLearner(work, colour));
  };
  return (
    <details class="learner">
      <summary>
        <i style={{ background: seriesColour(colour) }} />
        {type.name}
        <span class="hint">
          {spec.kind === "phased" ? <Phases index={index} /> : <Scripted text={type.detail(spec)} />}
        </span>
      </summary>
      <div class="stack">
        <p class="hint">{type.about}</p>
        {type.parameters.map(([key, label, range, ifEmpty]) => (
          <Setting
            key={key}
            name={`${label} of learner ${index + 1}`}
            label={label}
            value={spec[key]}
            range={range}
            whole={range === COUNT}
            set={(value, now) => changed(now, { [key]: value })}
            unset={ifEmpty ? { means: ifEmpty, set: (now) => changed(now, { [key]: undefined }) } : undefined}
          />
        ))}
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
  return (
    <Menu
      label="Add"
      items={Object.values(TYPES).map((type) => [`${type.name}, ${type.detail(type.fresh)}`, add(type.fresh)])}
    />
  );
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

export function Sampling(): JSX.Element {
  const { edits } = usePage();
  const options = [
    ["walk", "Walk with π"],
    ["parallel", "Parallel sampling"],
  ] as const;
  return (
    <>
      <Tabs
        name="Sampling"
        options={options}
        value={useWanted().sampling}
        onChange={(sampling) => edits.change("sampling", () => ({ sampling }))}
      />
      <Refused control="sampling" />
    </>
  );
}

export function Detect(): JSX.Element {
  const { edits } = usePage();
  const options = [
    ["exact", "given exactly"],
    ["counts", "from counts"],
    ["anytime", "anytime"],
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

export function Budget(): JSX.Element {
  return (
    <Setting
      name="Steps"
      label={<Term of="steps">Steps</Term>}
      whole
      value={useWanted().budget}
      range={logarithmic(1e3, 1e9, 60)}
      set={(budget) => ({ budget })}
    />
  );
}

export function RunCount(): JSX.Element {
  return (
    <Setting
      name="Runs"
      label={<Term of="runs">Runs</Term>}
      whole
      value={useWanted().runs}
      range={linear(0, 40, 40)}
      set={(runs) => ({ runs })}
    />
  );
}

export function Seed(): JSX.Element {
  return (
    <Setting
      name="Seed"
      label={<Term of="seed">Seed</Term>}
      whole
      value={useWanted().seed}
      range={linear(0, 50, 50)}
      set={(seed) => ({ seed })}
    />
  );
}

export function LearnersPanel(): JSX.Element {
  const { sampling, target } = useWanted();
  return (
    <Panel name="Learners" class="controls" title={<Term of="learners">Learners</Term>} aside={<AddLearner />}>
      <LearnerList />
      <Sampling />
      <Budget />
      <RunCount />
      <Seed />
      <Setting
        name="Target regret"
        label={<Term of="target">Target</Term>}
        value={target}
        range={logarithmic(0.001, 1, 60)}
        set={(next) => ({ target: next })}
        unset={{ means: "none", set: () => ({ target: undefined }) }}
      />
      {sampling === "walk" && <Detect />}
    </Panel>
  );
}
