// A finger can't hover, so a tap brings up the cell's figures, unless they are already in sight.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CellFigures } from "../cards/CellFigures";
import { usePage, useWindowEvent } from "../ui/hooks";
import { IconButton, Scroller } from "../ui/Panel";

/** Its first half is on screen, and nothing covers it, such as a phone's pinned grid. */
function inSight(element: Element): boolean {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [top + 1, top + height / 2].every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
}

export function TappedCell(): JSX.Element {
  const page = usePage();
  const anchor = useRef<HTMLDivElement>(null);
  const [needed, setNeeded] = useState(false);
  const [tapped, cell] = [page.tapped.value, page.frames.cell.value?.cell];
  // Under Mixing a tap chooses where the agent starts, and the timeline must stay in reach.
  const wanted = tapped !== undefined && tapped === page.selected.value && page.view.value.view !== "mixing";
  useLayoutEffect(() => {
    const others = anchor.current?.closest(".figure, main")?.querySelectorAll("[data-figure=cell]:not(.tapped-cell *)");
    if (!wanted || cell === tapped) setNeeded(wanted && ![...(others ?? [])].some(inSight));
  }, [wanted, tapped, cell]);
  // It would cover the controls that are used next.
  useWindowEvent("pointerdown", ({ target }) => anchor.current?.contains(target as Node) || setNeeded(false));
  return (
    <div ref={anchor} class="tapped-cell">
      {wanted && needed && (
        <div class="sheet">
          <Scroller name="Figures of the tapped cell">
            <CellFigures />
          </Scroller>
          <IconButton icon="close" name="Close the cell's figures" onClick={() => page.select()} />
        </div>
      )}
    </div>
  );
}
