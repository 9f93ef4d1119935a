// A panel that folds down to its title and one line.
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
  /** What it opens on. A card has none, since it takes the fold's place. */
  children?: ComponentChildren;
}

export function Fold({ id, name, summary, stale, children, ...props }: Props): JSX.Element {
  const page = usePage();
  const open = Boolean(children) && page.kit.value.folded?.[id] === false;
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
