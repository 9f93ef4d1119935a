import type { ComponentChildren, JSX } from "preact";

export type Options<T extends string> = readonly (readonly [value: T, label: string])[];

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
      {options.map(([own, label]) => (
        <button key={own} type="button" aria-pressed={own === value} onClick={() => onChange(own)}>
          {label}
        </button>
      ))}
      {children}
    </fieldset>
  );
}

export function Select<T extends string>(props: Props<T> & { disabled?: boolean }): JSX.Element {
  const { name, options, value, disabled, onChange } = props;
  return (
    <select
      disabled={disabled}
      aria-label={name}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value as T)}
    >
      {options.map(([own, label]) => (
        <option key={own} value={own}>
          {label}
        </option>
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
