import type { ComponentChildren, JSX } from "preact";

/** In a `Select`, the options that have a group come last, under its name. */
export type Options<T extends string> = readonly (readonly [value: T, label: string, group?: string])[];

interface Props<T extends string> {
  name: string;
  options: Options<T>;
  value: T | undefined;
  onChange(value: NoInfer<T>): void;
}

/** A row of buttons, of which one is pressed. */
export function Tabs<T extends string>(props: Props<T> & { children?: ComponentChildren }): JSX.Element {
  const { name, options, value, onChange, children } = props;
  return (
    <fieldset class="tabs" aria-label={name}>
      {options.map(([choice, label]) => (
        <button key={choice} type="button" aria-pressed={choice === value} onClick={() => onChange(choice)}>
          {label}
        </button>
      ))}
      {children}
    </fieldset>
  );
}

export function Select<T extends string>(props: Props<T> & { disabled?: boolean }): JSX.Element {
  const { name, options, value, disabled, onChange } = props;
  const optionsOf = (group?: string): JSX.Element[] =>
    options
      .filter((option) => option[2] === group)
      .map(([choice, label]) => (
        <option key={choice} value={choice}>
          {label}
        </option>
      ));
  return (
    <select
      disabled={disabled}
      aria-label={name}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value as T)}
    >
      {optionsOf(undefined)}
      {[...new Set(options.flatMap(([, , group]) => group ?? []))].map((group) => (
        <optgroup key={group} label={group}>
          {optionsOf(group)}
        </optgroup>
      ))}
    </select>
  );
}

export function Check(props: { label: string; checked: boolean; onChange(checked: boolean): void }): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}
