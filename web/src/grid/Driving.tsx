// The controls for driving the agent, which take the timeline's place.
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { actionLabel, count } from "../ui/format";
import { usePage, useShown, useWindowEvent } from "../ui/hooks";

/** These have their own use for the arrow keys. */
const TAKES_KEYS = "input, select, textarea, dialog, [contenteditable], [role=slider], [role=application], .scroller";

/** The button that starts or ends a drive goes away, so the focus is given to what takes its place. */
export function useFocusOnSwap(driving: boolean): RefObject<HTMLDivElement | null> {
  const box = useRef<HTMLDivElement>(null);
  const hadFocus = box.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus) box.current?.querySelector<HTMLElement>(".driving, .steps > button")?.focus({ preventScroll: true });
  }, [driving]);
  return box;
}

/** A button keeps the focus when it has nothing to do, so that the keys still reach the agent. */
function Act({ label, able, act }: { label: string; able: boolean; act(): void }): JSX.Element {
  return (
    <button type="button" aria-disabled={!able} onClick={() => able && act()}>
      {label}
    </button>
  );
}

function Status(): JSX.Element {
  const { drive, frames, rules } = usePage();
  const { arrows } = useShown().analysis.board;
  const keys = arrows ? "the arrow keys, or tap a cell next to the agent" : "the number keys, or the buttons";
  return (
    <p role="status" data-figure="drive">
      {drive.remade.value && <b>The world or the seed changed, so your actions were taken again. </b>}
      {frames.drawn.value?.drive?.status}
      {drive.moves.length === 0 && ` Use ${keys}.`}
      {drive.full && <b> A drive holds at most {count(rules.maxMoves)} actions.</b>}
    </p>
  );
}

export function Driving(): JSX.Element {
  const { drive } = usePage();
  const { actions } = useShown().analysis.board;
  const box = useRef<HTMLFieldSetElement>(null);
  // The playground takes the keys wherever the focus is. A figure, of which a page may have several, must hold it.
  useWindowEvent("keydown", (event) => {
    const target = event.target as Element;
    const mine = box.current?.closest(".figure")?.contains(target) ?? true;
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (mine && !modified && !target.closest(TAKES_KEYS) && drive.press(event.key)) event.preventDefault();
  });
  const moved = drive.moves.length > 0;
  return (
    <fieldset ref={box} class="driving" aria-label="Driving the agent" tabIndex={-1}>
      <div class="moves">
        {actions.map((action) => (
          <Act key={action} label={actionLabel(action)} able={drive.allows(action)} act={() => drive.take(action)} />
        ))}
      </div>
      <div class="ways-out">
        <Act label="Take back" able={moved} act={() => drive.takeBack()} />
        <Act label="Start again" able={moved} act={() => drive.startAgain()} />
        {drive.offered && <Act label="Leave" able act={() => drive.leave()} />}
      </div>
      <Status />
    </fieldset>
  );
}

/** The control `drive` of an embed or a lesson. The rest stands under the grid, if there is one. */
export function DriveControl(): JSX.Element {
  const { drive, view } = usePage();
  return (
    <div class="drive-control">
      <button type="button" aria-pressed={drive.active} onClick={() => (drive.active ? drive.leave() : drive.start())}>
        Drive the agent
      </button>
      {drive.active && view.value.show?.includes("grid") === false && <Driving />}
    </div>
  );
}

/** For a card, whose figures stay the scenario's while a person drives. */
export function NotYourSteps(): JSX.Element | null {
  return usePage().view.value.drive ? (
    <p class="not-your-steps">This card is about the exploration policy, not your steps</p>
  ) : null;
}
