// A slider that a finger can scroll past. Browsers move the thumb as soon as it is touched, so a touch counts only
// once it has gone sideways, or has ended as a tap.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  name: string;
  /** What a screen reader says of the value. */
  text: string;
  /** From 0 to `last`. */
  place: number;
  last: number;
  disabled?: boolean;
  onMove(place: number, dragged: boolean): void;
}

interface Contact {
  x: number;
  y: number;
  meaning: "unknown" | "drag" | "scroll";
  /** Where the browser has put the thumb so far. */
  place?: number;
}

const SLACK_PX = 8;

export function Slider({ name, text, place, last, disabled, onMove }: Props): JSX.Element {
  const contact = useRef<Contact | undefined>(undefined);
  const release = (): void => {
    const ended = contact.current;
    if (ended?.meaning === "scroll") return; // its last input may come after its end
    contact.current = undefined;
    if (ended?.meaning === "unknown" && ended.place !== undefined) onMove(ended.place, true);
  };
  return (
    <input
      type="range"
      aria-label={`${name} slider`}
      aria-valuetext={text}
      disabled={disabled}
      min={0}
      max={last}
      value={place}
      style={{ "--filled": `${(100 * Math.min(last, Math.max(0, place))) / Math.max(1, last)}%` }}
      onPointerDown={({ pointerType, clientX: x, clientY: y }) => {
        contact.current = pointerType === "touch" ? { x, y, meaning: "unknown" } : undefined;
      }}
      onPointerMove={({ clientX, clientY }) => {
        const now = contact.current;
        if (now?.meaning !== "unknown") return;
        const [across, down] = [Math.abs(clientX - now.x), Math.abs(clientY - now.y)];
        if (Math.max(across, down) > SLACK_PX) now.meaning = across > down ? "drag" : "scroll";
      }}
      onPointerCancel={() => contact.current && Object.assign(contact.current, { meaning: "scroll" })}
      onPointerUp={release}
      onKeyDown={() => {
        contact.current = undefined;
      }}
      onInput={({ currentTarget: input }) => {
        const now = contact.current;
        if (!now || now.meaning === "drag") return onMove(input.valueAsNumber, input.matches(":active"));
        now.place = input.valueAsNumber;
        input.valueAsNumber = place;
      }}
    />
  );
}
