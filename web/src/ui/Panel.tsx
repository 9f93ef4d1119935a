import type { ComponentChildren, JSX } from "preact";
import { usePage } from "./hooks";
import { Scripted } from "./Scripted";

const ICONS = {
  enlarge: "M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5 9 7M2.5 13.5 7 9",
  close: "M3.5 3.5l9 9M12.5 3.5l-9 9",
  undo: "M6 3 2.5 6.5 6 10M2.5 6.5H10a3.25 3.25 0 0 1 0 6.5H7.5",
  redo: "M10 3l3.5 3.5L10 10M13.5 6.5H6A3.25 3.25 0 0 0 6 13h2.5",
  more: "M3 8h.01M8 8h.01M13 8h.01",
  next: "M6 3.5 10.5 8 6 12.5",
  plus: "M8 3v10M3 8h10",
  sweep: "M2.5 2.5v11h11M5 10.5 8 6.5l2.5 2 3-4.5",
  minus: "M3 8h10",
  table: "M2.5 3h11v10h-11zM2.5 6.5h11M2.5 9.75h11M6.5 3v10",
};

export function Icon({ of }: { of: keyof typeof ICONS }): JSX.Element {
  return (
    <svg class={`glyph ${of}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[of]} />
    </svg>
  );
}

interface IconProps {
  icon: keyof typeof ICONS;
  name: string;
  onClick(event: MouseEvent): void;
  disabled?: boolean;
  pressed?: boolean;
}

export function IconButton({ icon, name, onClick, disabled, pressed }: IconProps): JSX.Element {
  return (
    <button
      type="button"
      class="icon"
      aria-label={name}
      aria-pressed={pressed}
      title={name}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon of={icon} />
    </button>
  );
}

const DOUBLE_CLICK_MS = 1000;

/**
 * For a button that removes its own row. The keyboard's focus goes to the panel around it, and the rest of a
 * double-click does not land on whatever takes the row's place.
 */
export const once =
  (remove: (event: MouseEvent) => void) =>
  (event: MouseEvent): void => {
    const swallow = (next: MouseEvent): void => {
      if (next.detail < 2) return;
      next.preventDefault();
      next.stopPropagation();
    };
    const options = { capture: true, signal: AbortSignal.timeout(DOUBLE_CLICK_MS) };
    for (const type of ["mousedown", "click"] as const) addEventListener(type, swallow, options);
    const panel = (event.currentTarget as Element).closest<HTMLElement>("section, .panel");
    if (panel && !panel.hasAttribute("tabindex")) panel.tabIndex = -1;
    panel?.focus({ preventScroll: true });
    remove(event);
  };

/** The grid fills the window as a lecture. */
export const GRID = "Gridworld";

export function Enlarge({ panel }: { panel: string }): JSX.Element {
  const page = usePage();
  const full = page.enlarged.value === panel;
  return (
    <IconButton
      icon={full ? "close" : "enlarge"}
      name={full ? "Back to the page" : "Lecture mode"}
      onClick={() => page.enlarge(full ? undefined : panel)}
    />
  );
}

interface Props {
  name: string;
  class: string;
  title?: ComponentChildren;
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ name, title, aside, children, ...props }: Props): JSX.Element {
  const full = usePage().enlarged.value === name;
  return (
    <section class={`panel ${props.class}${full ? " full" : ""}`} aria-label={name}>
      {title && (
        <div class="heading">
          <h2>{title}</h2>
          <div class="aside">{aside}</div>
        </div>
      )}
      {children}
    </section>
  );
}

export function Notes({ notes, stale }: { notes?: string[]; stale?: boolean }): JSX.Element {
  return (
    <>
      {notes?.map((note) => (
        <p key={note} class={stale ? "note stale" : "note"}>
          <Scripted text={note} />
        </p>
      ))}
    </>
  );
}

/** A region that may scroll, which a keyboard must then be able to reach. */
export function Scroller(props: { name: string; class?: string; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys, to scroll
    <section class={`scroller ${props.class ?? ""}`} aria-label={props.name} tabIndex={0}>
      {props.children}
    </section>
  );
}
