import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";

interface Props {
  label: ComponentChildren;
  buttonClass?: string;
  popoverClass: string;
  title?: string;
  /** For a button that shows only an icon. */
  name?: string;
  children: ComponentChildren;
}

/** A button that opens a box below itself. A click on a button in the box closes it. */
export function Popover({ label, buttonClass, popoverClass, title, name, children }: Props): JSX.Element {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const place = (box: HTMLElement): void => {
    const anchor = button.current?.getBoundingClientRect();
    if (!anchor) return; // the choice that closed it took the button away
    const { clientWidth, clientHeight } = document.documentElement;
    const below = anchor.bottom + 4 + box.offsetHeight <= clientHeight;
    box.style.left = `${Math.max(4, Math.min(anchor.left, clientWidth - box.offsetWidth - 4))}px`;
    box.style.top = `${below ? anchor.bottom + 4 : Math.max(4, anchor.top - 4 - box.offsetHeight)}px`;
  };
  return (
    <>
      <button ref={button} type="button" class={buttonClass} popovertarget={id} title={title ?? name} aria-label={name}>
        {label}
      </button>
      <span
        id={id}
        popover="auto"
        class={`popover ${popoverClass}`}
        onBeforeToggle={({ currentTarget }) => requestAnimationFrame(() => place(currentTarget))}
        onClickCapture={({ currentTarget, target }) =>
          (target as Element).closest("button") && currentTarget.hidePopover()
        }
      >
        {children}
      </span>
    </>
  );
}

export type Item = [label: string, act: () => void];

export function Items({ items }: { items: Item[] }): JSX.Element {
  return (
    <>
      {items.map(([label, act]) => (
        <button key={label} type="button" onClick={act}>
          {label}
        </button>
      ))}
    </>
  );
}

/** Its children come after its items. */
export function Menu(props: { label: ComponentChildren; items?: Item[]; children?: ComponentChildren }): JSX.Element {
  return (
    <Popover label={props.label} buttonClass="opens" popoverClass="menu">
      <Items items={props.items ?? []} />
      {props.children}
    </Popover>
  );
}
