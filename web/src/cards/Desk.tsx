// The panel under the grid: a cell's figures, the last step's story, the calculator, or the pins. It opens when
// one of them is asked for.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Tabs } from "../ui/Choice";
import { usePage, useWork } from "../ui/hooks";
import { IconButton, Scroller } from "../ui/Panel";
import { Calculator } from "./Calculator";
import { CellFigures, LastStep } from "./CellFigures";
import { Compare } from "./Compare";

const TABS = [
  ["cell", "Cell"],
  ["story", "Last step"],
  ["bounds", "Theorem 1"],
  ["compare", "Compare"],
] as const;

export function Desk(): JSX.Element | null {
  const page = usePage();
  const { pins } = useWork();
  const { tab } = page.kit.value;
  const box = useRef<HTMLDivElement>(null);
  // These are asked for from menus, which on a phone may be far from here. A link that opens on one scrolls nothing.
  const asked = tab === "compare" || tab === "bounds";
  useEffect(() => {
    if (asked && scrollY > 0) box.current?.scrollIntoView({ block: "nearest" });
  }, [tab, pins.length]);
  if (!tab) return null;
  const pointing = page.pointer.value !== undefined;
  const picked = page.selected.value !== undefined;
  const close = (): void => {
    if (tab === "cell") page.select();
    page.arrange({ tab: undefined });
  };
  return (
    <div ref={box} class="desk">
      <div class="row apart">
        <Tabs name="Details" options={TABS} value={tab} onChange={(next) => page.arrange({ tab: next })} />
        <IconButton icon="close" name="Close the details" onClick={close} />
      </div>
      <Scroller name="Details">
        {tab === "cell" && (pointing || picked ? <CellFigures /> : <p class="hint">Pick a cell for its figures.</p>)}
        {tab === "story" && (
          <LastStep>
            <p class="hint">Press Step, or drag the timeline, to see one step and what each learner makes of it.</p>
          </LastStep>
        )}
        {tab === "bounds" && <Calculator />}
        {tab === "compare" && <Compare />}
        {tab === "compare" && pins.length === 0 && (
          <p class="hint">“Pin to compare”, in the Compare menu, keeps a result here and in the cards.</p>
        )}
      </Scroller>
    </div>
  );
}
