// A finger can't hover, so a tap brings up the cell's figures, unless they are already in sight.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CellFigures } from "../cards/CellFigures";
import { usePage } from "../ui/hooks";
import { IconButton, Scroller } from "../ui/Panel";

function inSight(element: Element): boolean {
  const { top, height } = element.getBoundingClientRect();
  return height > 0 && top >= 0 && top + height / 2 <= innerHeight;
}

export function TappedCell(): JSX.Element {
  const page = usePage();
  const anchor = useRef<HTMLDivElement>(null);
  const [needed, setNeeded] = useState(false);
  const [tapped, cell] = [page.tapped.value, page.frames.cell.value?.cell];
  // Under Mixing a tap chooses where the walk starts, and the timeline must stay in reach.
  const wanted = tapped !== undefined && tapped === page.selected.value && page.view.value.view !== "mixing";
  useLayoutEffect(() => {
    const others = anchor.current?.closest(".figure, main")?.querySelectorAll("[data-figure=cell]:not(.tapped-cell *)");
    if (!wanted || cell === tapped) setNeeded(wanted && ![...(others ?? [])].some(inSight));
  }, [wanted, tapped, cell]);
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
