// A card that is folded down to its title and one line.
import { createContext, type JSX } from "preact";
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
}

export function Fold({ id, name, summary, stale, ...props }: Props): JSX.Element {
  const page = usePage();
  return (
    <section class={`panel fold ${props.class}`} aria-label={name}>
      <h2>
        <button type="button" aria-label={name} aria-expanded={false} onClick={() => page.fold(id, false)}>
          {name}
          <Icon of="next" />
        </button>
      </h2>
      <p class={stale ? "hint stale" : "hint"}>{summary}</p>
    </section>
  );
}
