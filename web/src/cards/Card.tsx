// The frame of a card of results: its title, one plain sentence, its options, and the line that it folds to.
import type { ComponentChildren, JSX } from "preact";
import { useContext } from "preact/hooks";
import { NotYourWalk } from "../grid/Driving";
import { Fold, FoldingContext } from "../ui/Fold";
import { usePage } from "../ui/hooks";
import { Enlarge, Icon, Panel } from "../ui/Panel";
import { Popover } from "../ui/Popover";
import { ownLook } from "./series";

interface Props {
  /** As in a link's `show`. */
  id: string;
  name: string;
  title?: ComponentChildren;
  /** What it says when it is folded. */
  summary: string;
  lead: ComponentChildren;
  stale?: boolean;
  options?: ComponentChildren;
  /** The options stand on the card, and not in its menu. */
  optionsInSight?: boolean;
  folded?: boolean;
  /** A card that can be closed offers that in its menu. */
  onClose?(): void;
  children: ComponentChildren;
}

export function Card({
  id,
  name,
  title = name,
  summary,
  lead,
  stale,
  options,
  optionsInSight,
  folded,
  onClose,
  children,
}: Props): JSX.Element {
  const page = usePage();
  const folds = useContext(FoldingContext);
  const full = page.enlarged.value === name;
  if (folds && !full && (page.kit.value.folded?.[id] ?? folded))
    return <Fold id={id} name={name} class={`card ${id}`} summary={summary} stale={stale} />;
  const inSight = optionsInSight || full;
  const menu = (
    <Popover label={<Icon of="more" />} name={`Options of ${name}`} buttonClass="icon" popoverClass="menu options">
      {!inSight && options}
      <button type="button" onClick={() => page.enlarge(name)}>
        Fill the window
      </button>
      {folds && (
        <button type="button" onClick={() => page.fold(id, true)}>
          Fold this card
        </button>
      )}
      {folds && onClose && (
        <button type="button" onClick={onClose}>
          Close this card
        </button>
      )}
    </Popover>
  );
  return (
    <Panel name={name} class={`card ${id}`} title={title} aside={full ? <Enlarge panel={name} /> : menu}>
      <NotYourWalk />
      <p class={stale ? "lead stale" : "lead"}>{lead}</p>
      {inSight && options && <div class="row">{options}</div>}
      {children}
    </Panel>
  );
}

/** In a race, says that a lead is about the main explorer. */
export function Whose(): JSX.Element | null {
  const look = ownLook(usePage());
  return look ? <b style={{ color: look.colour }}>{look.label}. </b> : null;
}
