// Tells whether a script or a recording is Q-learning, Sarsa or Expected Sarsa, as a homework's `follows` does.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useSubject } from "../controls/subject";
import { sourceOf } from "../engine/source";
import { Select } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { useAnswer, usePage } from "../ui/hooks";
import { Problem } from "../ui/Problem";

const SETTINGS = ["epsilon", "step", "initial", "epsilonFactor", "epsilonMin"];

/** The rule that was last asked for, since a student mends the script and asks again. */
let last: Record<string, string | number> = { kind: "q-learning", epsilon: 0.1, step: 0.1, initial: 0 };

export function RuleDialog({ onClose }: { onClose(): void }): JSX.Element {
  const { engine, rules, edits } = usePage();
  const { shown, colour } = useSubject();
  const [rule, setRule] = useState(last);
  const set = (key: string, value?: string | number): void => {
    const { [key]: _, ...rest } = rule;
    last = value === undefined ? rest : { ...rest, [key]: value };
    setRule(last);
  };
  const kinds = rules.explorers.filter(({ name }) => rules.ruleKinds.includes(name));
  const { title, params = [] } = kinds.find(({ name }) => name === rule.kind) ?? {};
  const broken = edits.mistakes.value?.has(colour);
  const { value, problem, stale } = useAnswer(
    [rule, shown.solo],
    !broken,
    async (signal) => (await engine.call("follows", { source: sourceOf(shown.solo), rule }, { signal })).value,
  );
  const finding = value?.follows
    ? `It follows ${title}.`
    : value && `It ${value.undecided ? "can't be checked" : `does not follow ${title}`}: ${value.why}.`;
  return (
    <Dialog title="Check its algorithm" onClose={onClose}>
      <p>
        The agent's own steps go to Mixwell's version of the algorithm, with this scenario's γ. The two must have the
        same values, and take about as many actions that are not greedy.
      </p>
      <Select
        name="Algorithm"
        options={kinds.map((kind) => [kind.name, kind.title] as const)}
        value={rule.kind as string}
        onChange={(kind) => set("kind", kind)}
      />
      {SETTINGS.flatMap((key) => params.find((param) => param.key === key) ?? []).map(({ key, label, none }) => (
        <Field
          key={key}
          name={`${label} of the rule`}
          label={label}
          value={rule[key] as number | undefined}
          empty={none ? { means: none, onClear: () => set(key) } : undefined}
          onChange={(number) => set(key, number)}
        />
      ))}
      <Problem>{broken ? "The script has a mistake. Mend that first." : stale ? undefined : problem?.message}</Problem>
      {!broken && (
        <p role="status" class={!stale && value ? `finding ${value.follows ? "met" : "note"}` : undefined}>
          {stale ? "Comparing…" : finding}
        </p>
      )}
    </Dialog>
  );
}
