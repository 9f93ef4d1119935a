// A panel that can be folded down to its title and one line.
import { type ComponentChildren, createContext, type JSX } from "preact";
import { usePage } from "./hooks";
import { Icon } from "./Panel";

/** True in the playground. A figure has only the panels that its author chose, and they stay open. */
export const FoldingContext = createContext(false);

interface Props {
  id: string;
  name: string;
  class: string;
  summary: string;
  stale?: boolean;
  /** What shows when it is open. With none, it is always folded, and something else stands in when it is opened. */
  children?: ComponentChildren;
}

export function Fold({ id, name, summary, stale, children, ...props }: Props): JSX.Element {
  const page = usePage();
  const open = children !== undefined && page.kit.value.folded?.[id] === false;
  return (
    <section class={`panel fold ${props.class}`} aria-label={name}>
      <h2>
        <button type="button" aria-label={name} aria-expanded={open} onClick={() => page.fold(id, open)}>
          {name}
          <Icon of="next" />
        </button>
      </h2>
      {open ? children : <p class={stale ? "hint stale" : "hint"}>{summary}</p>}
    </section>
  );
}
