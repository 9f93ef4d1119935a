import type { JSX } from "preact";
import type { Scenario } from "protocol";
import { Field, type FieldProps } from "./Field";
import { usePage, useWantedWork } from "./hooks";
import { IconButton } from "./Panel";

/** The engine's reason for refusing the last change, if that came from this control. */
export function useRefusal(control: string): string | undefined {
  const refusal = usePage().edits.refusal.value;
  if (refusal?.control !== control) return undefined;
  return refusal.detail && !refusal.line ? refusal.detail : refusal.message;
}

export function Refused({ control }: { control: string }): JSX.Element | null {
  const problem = useRefusal(control);
  return problem ? (
    <p class="problem" role="alert">
      {problem}
    </p>
  ) : null;
}

type Props = Omit<FieldProps, "onChange" | "problem" | "empty"> & {
  control?: string;
  set(value: number, scenario: Scenario): Partial<Scenario>;
  unset?: { means: string; set(scenario: Scenario): Partial<Scenario> };
};

/** A field for one number of the scenario. */
export function Setting({ set, unset, control: given, ...field }: Props): JSX.Element {
  const page = usePage();
  const { edits } = page;
  const control = given ?? field.name;
  const knob = edits.shown.value?.analysis.knobs.find(({ label }) => label === field.name);
  return (
    <Field
      {...field}
      problem={useRefusal(control)}
      disabled={field.disabled || (knob && !page.allows(knob.key))}
      action={
        knob &&
        page.whole && <IconButton icon="sweep" name={`Sweep ${field.name}`} onClick={() => page.sweep.begin(knob)} />
      }
      empty={unset && { means: unset.means, onClear: (gesture) => edits.change(control, unset.set, gesture) }}
      onChange={(value, gesture) => edits.change(control, (scenario) => set(value, scenario), gesture)}
    />
  );
}

/** The scenario as the controls have it, which may be ahead of the results. */
export const useWanted = (): Scenario => useWantedWork().scenario;
