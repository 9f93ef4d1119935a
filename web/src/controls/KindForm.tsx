// The settings of a learner or an explorer, as its kind declares them.
import type { JSX } from "preact";
import type { ExploreSpec, LearnSpec, Param, Scenario } from "protocol";
import { applies, completed } from "../state/work/kinds";
import { Select } from "../ui/Choice";
import { usePage, useShown } from "../ui/hooks";
import { linear, logarithmic, type Range } from "../ui/range";
import { Refused, Setting } from "../ui/Setting";
import { Explained } from "../ui/Term";

type Spec = ExploreSpec | LearnSpec;

export interface FormProps<T extends Spec> {
  spec: T;
  params?: Param[];
  /** Tells this form's fields from another's, as " of learner 2" does. */
  suffix?: string;
  /** Gives the scenario in which the spec has been changed. */
  edit(scenario: Scenario, change: (spec: T) => T): Partial<Scenario>;
}

function rangeOf({ slider: { low, high, log, zero, inValues }, whole }: Param, valueSize: number): Range {
  const size = inValues ? valueSize : 1;
  if (log) return logarithmic(low * size, high * size, whole ? 30 : 100, zero);
  return linear(low * size, high * size, whole ? high - low : Math.round(100 * (high - low)));
}

export function ParamField<T extends Spec>({
  spec,
  params,
  suffix = "",
  edit,
  param,
}: FormProps<T> & { param: Param }): JSX.Element {
  const page = usePage();
  const { edits } = page;
  const { valueSize } = useShown().analysis;
  const name = param.label + suffix;
  const label = <Explained meaning={param.help}>{param.label}</Explained>;
  // A challenge that was set before a setting was offered does not let it change.
  const usable = params?.map((each) => (page.allows(`explore.${each.key}`) ? each : { ...each, offered: undefined }));
  const set = (value: unknown, scenario: Scenario): Partial<Scenario> =>
    edit(scenario, (old) => completed({ ...old, [param.key]: value }, usable));
  if (param.choices) {
    return (
      <div class="field">
        <span class="label">{label}</span>
        <Select
          name={name}
          disabled={!suffix && !page.allows(`explore.${param.key}`)}
          options={param.choices.map((choice) => [choice.name, choice.label] as const)}
          value={spec[param.key] as string}
          onChange={(choice) => edits.change(name, (scenario) => set(choice, scenario))}
        />
        <Refused control={name} />
      </div>
    );
  }
  return (
    <Setting
      name={name}
      label={label}
      value={spec[param.key] as number | undefined}
      range={rangeOf(param, valueSize)}
      whole={param.whole}
      set={set}
      unset={param.none ? { means: param.none, set: (scenario) => set(undefined, scenario) } : undefined}
    />
  );
}

/** With `folds`, the settings that few people need wait under "More settings". */
export function KindForm<T extends Spec>(props: FormProps<T> & { folds?: boolean }): JSX.Element {
  const shown = (props.params ?? []).filter((param) => applies(param, props.spec));
  const more = shown.filter((param) => props.folds && param.more);
  const fields = (params: Param[]): JSX.Element[] =>
    params.map((param) => <ParamField key={param.key} {...props} param={param} />);
  return (
    <>
      {fields(shown.filter((param) => !more.includes(param)))}
      {more.length > 0 && (
        <details>
          <summary>More settings</summary>
          <div class="stack">{fields(more)}</div>
        </details>
      )}
    </>
  );
}
