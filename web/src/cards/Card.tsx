// The frame of a card of results: its title, one plain sentence, its options, and the line that it folds to.
import type { ComponentChildren, JSX } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { NotYourSteps } from "../grid/Driving";
import { Fold, FoldingContext } from "../ui/Fold";
import { usePage, useWindowEvent } from "../ui/hooks";
import { Enlarge, Icon, Panel } from "../ui/Panel";
import { Popover } from "../ui/Popover";
import { Definitions, type TermName } from "../ui/Term";
import { selectedLook } from "./series";

interface Props {
  /** As in a link's `show`. */
  id: string;
  name: string;
  title?: ComponentChildren;
  /** What it says when it is folded. */
  summary: string;
  lead: ComponentChildren;
  /** The entries of the glossary that its menu gives. */
  terms?: TermName[];
  stale?: boolean;
  options?: ComponentChildren;
  /** The options stand on the card, and not in its menu. */
  optionsInSight?: boolean;
  /** It has nothing to say, or another card needs the room. A person's own choice overrides this. */
  folded?: boolean;
  /** A card that can be closed offers that in its menu. */
  onClose?(): void;
  children: ComponentChildren;
}

/** Holds a card's fold as it is during a drag, and open while α has the focus, so that nothing moves under the hand. */
function useSteady(folded: boolean): boolean {
  const [pressed, setPressed] = useState(false);
  const steady = useRef(folded);
  useWindowEvent("pointerdown", () => setPressed(true));
  useWindowEvent("pointerup", () => setPressed(false));
  useWindowEvent("pointercancel", () => setPressed(false));
  if (!pressed && !(folded && document.activeElement?.matches(".card :is(input, .handle)"))) steady.current = folded;
  return steady.current;
}

export function Card({
  id,
  name,
  title = name,
  summary,
  lead,
  terms,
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
  const foldsItself = useSteady(Boolean(folded));
  if (folds && !full && (page.kit.value.folded?.[id] ?? foldsItself))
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
      {terms && <Definitions of={terms} />}
    </Popover>
  );
  return (
    <Panel name={name} class={`card ${id}`} title={title} aside={full ? <Enlarge panel={name} /> : menu}>
      <NotYourSteps />
      <p class={stale ? "lead stale" : "lead"}>{lead}</p>
      {inSight && options && <div class="row">{options}</div>}
      {children}
    </Panel>
  );
}

/** In a race, says that a lead is about the selected explorer. */
export function Whose(): JSX.Element | null {
  const look = selectedLook(usePage());
  return look ? <b style={{ color: look.colour }}>{look.label}. </b> : null;
}
