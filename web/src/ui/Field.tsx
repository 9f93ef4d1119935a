// A number that can be typed, and, given a range, dragged. Every number on the page is entered through this.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { dragOf, type Gesture } from "../state/acts/gesture";
import { useTyping } from "./hooks";
import type { Range } from "./range";
import { Slider } from "./Slider";
import { type Limits, type Reading, readNumber, typed } from "./typedNumber";

export interface FieldProps extends Limits {
  /** The name for screen readers, and the label unless that is given. */
  name: string;
  label?: ComponentChildren;
  value: number | undefined;
  onChange(value: number, gesture: Gesture): void;
  /** The box now holds text that is no valid number, so `value` is not what it shows. */
  onInvalid?(): void;
  onFocus?(): void;
  /** Lets the field be empty, and names what that means. */
  empty?: { means: string; onClear(gesture: Gesture): void };
  range?: Range;
  /** Its label and its values are short, so several can share a row. */
  narrow?: boolean;
  /** Waits for Enter, because the first digits alone would do harm. */
  patient?: boolean;
  disabled?: boolean;
  problem?: string;
  /** A button that shows while the field is pointed at or has the focus. */
  action?: ComponentChildren;
  children?: ComponentChildren;
}

const PAUSE_MS = 700;

function RangeSlider({ name, value, range, whole, disabled, onChange }: FieldProps & { range: Range }): JSX.Element {
  const now = Math.round(range.steps * range.placeOf(value ?? 0));
  const at = (place: number): number => {
    const next = range.valueAt(place / range.steps);
    return whole ? Math.round(next) : next;
  };
  return (
    <Slider
      name={name}
      text={typed(value ?? 0, whole)}
      disabled={disabled}
      place={now}
      last={range.steps}
      onMove={(to, dragged) => {
        // Neighbouring places can round to one value. Skip on, or an arrow key would get stuck.
        let place = to;
        const way = dragged ? 0 : Math.sign(place - now);
        while (way !== 0 && at(place) === value && place > 0 && place < range.steps) place += way;
        if (at(place) !== value) onChange(at(place), dragOf(name));
      }}
    />
  );
}

export function Field(props: FieldProps): JSX.Element {
  const { name, value, range, whole, empty } = props;
  const id = useId();
  /** The last text that was committed, and what is wrong with it if that is plain to see. */
  const [entered, setEntered] = useState<{ text: string } & Partial<Reading>>();
  const input = useRef<HTMLInputElement>(null);
  const read = (text: string): Reading => readNumber(text, { ...props, fraction: range && range.valueAt(1) <= 1 });
  const typing = useTyping(props.patient ? undefined : PAUSE_MS, (text, gesture, finished) => {
    const reading = read(text);
    const cleared = empty && text.trim() === "";
    if (reading.problem && !cleared) props.onInvalid?.();
    if (!finished && reading.unfinished) return;
    setEntered(cleared ? { text } : { text, ...reading });
    if (cleared) empty.onClear(gesture);
    else if (!reading.problem && (reading.value !== value || props.problem)) props.onChange(reading.value, gesture);
  });
  const choose = (meant: number): void => {
    typing.type(typed(meant, whole));
    typing.finish();
    input.current?.focus();
  };
  // A value from elsewhere, such as undo, ends a complaint about what was typed.
  useEffect(() => setEntered((old) => (old?.problem && value !== undefined ? undefined : old)), [value]);

  const problem = entered?.problem ?? props.problem;
  const means = (text: string): boolean => read(text).value === value;
  const stays = entered && (problem || (document.activeElement === input.current && means(entered.text)));
  const text = typing.text.value ?? (stays ? entered.text : value === undefined ? "" : typed(value, whole));

  const press = (event: KeyboardEvent): void => {
    const undoes = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    const unapplied = problem !== undefined || (typing.text.peek() !== undefined && !means(text));
    if (event.key === "Enter") typing.finish();
    // Text that has changed nothing is all that these take back. Otherwise undo is the page's.
    else if ((undoes || event.key === "Escape") && unapplied) {
      typing.drop();
      setEntered(undefined);
      event.preventDefault();
    }
  };

  return (
    <div class={`field${range ? " ranged" : ""}${props.narrow ? " narrow" : ""}`}>
      <span class="label">{props.label ?? <label for={id}>{name}</label>}</span>
      {props.children}
      {range && (
        <RangeSlider
          {...props}
          range={range}
          onChange={(next, gesture) => {
            setEntered(undefined);
            props.onChange(next, gesture);
          }}
        />
      )}
      <input
        ref={input}
        id={id}
        type="text"
        class="number"
        disabled={props.disabled}
        autocomplete="off"
        spellcheck={false}
        aria-label={name}
        aria-invalid={problem ? true : undefined}
        aria-describedby={problem ? `${id}-problem` : undefined}
        placeholder={empty?.means}
        value={text}
        onFocus={props.onFocus}
        onInput={(event) => typing.type(event.currentTarget.value)}
        onKeyDown={press}
        onBlur={() => {
          typing.finish();
          setEntered((old) => old && { ...old }); // the text may now give way to the value's own
        }}
      />
      {props.action && <span class="action">{props.action}</span>}
      {problem && (
        <p id={`${id}-problem`} class="problem" role="alert">
          {problem}
          {entered?.readings?.map((meant) => (
            <button key={meant} type="button" class="small reading" onClick={() => choose(meant)}>
              {typed(meant, whole)}
            </button>
          ))}
        </p>
      )}
    </div>
  );
}
