// The panel under the grid: a cell's figures, the last step's story, the calculator, or the pins.
import type { JSX } from "preact";
import type { DeskTab } from "../state/kit";
import { Tabs } from "../ui/Choice";
import { usePage, useWork } from "../ui/hooks";
import { Scroller } from "../ui/Panel";
import { Calculator } from "./Calculator";
import { CellFigures, LastStep } from "./CellFigures";
import { Compare } from "./Compare";

const TABS = [
  ["cell", "Cell"],
  ["story", "Last step"],
  ["bounds", "Theorem 1"],
  ["compare", "Compare"],
] as const;

export function Desk(): JSX.Element {
  const page = usePage();
  const { pins } = useWork();
  const { step, cell } = page.view.value;
  const byLink: DeskTab = pins.length > 0 ? "compare" : step !== undefined && !cell ? "story" : "cell";
  const tab = page.kit.value.tab ?? byLink;
  const pointing = page.pointer.value !== undefined;
  return (
    <div class="desk">
      <Tabs name="Details" options={TABS} value={tab} onChange={(next) => page.arrange({ tab: next })} />
      <Scroller name="Details">
        {(tab === "cell" || (tab === "story" && pointing)) && <CellFigures />}
        {tab === "story" && !pointing && (
          <LastStep>
            <p class="hint">Press Step, or drag the timeline, to see one step and what each learner makes of it.</p>
          </LastStep>
        )}
        {tab === "bounds" && <Calculator />}
        {tab === "compare" && <Compare />}
        {tab === "compare" && pins.length === 0 && (
          <p class="hint">“Pin to compare” keeps a result here, and in all three cards.</p>
        )}
      </Scroller>
    </div>
  );
}
