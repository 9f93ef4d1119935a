import type { JSX } from "preact";
import type { Playground } from "../state/playground";
import { IconButton } from "../ui/Panel";

export function UndoButtons({ page: { edits } }: { page: Playground }): JSX.Element {
  const { past = [], future = [] } = edits.wanted.value ?? {};
  return (
    <>
      <IconButton icon="undo" name="Undo" disabled={past.length === 0} onClick={() => edits.travel("undo")} />
      <IconButton icon="redo" name="Redo" disabled={future.length === 0} onClick={() => edits.travel("redo")} />
    </>
  );
}

/** Where text is written, the keys and the clipboard are the text's own. */
export const isWriting = (target: EventTarget | null): boolean =>
  target instanceof Element && target.closest("textarea, [contenteditable], dialog") !== null;

/**
 * Ctrl+Z and Ctrl+Y. In a number's box too they are the page's, or the browser would type an old value there. While a
 * person drives, Ctrl+Z takes back their last action.
 */
export function undoByKey({ edits, drive }: Playground, event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  if (event.defaultPrevented || isWriting(event.target)) return;
  event.preventDefault();
  const direction = key === "y" || event.shiftKey ? "redo" : "undo";
  if (!drive.active) edits.travel(direction);
  else if (direction === "undo") drive.takeBack();
}
