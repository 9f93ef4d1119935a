import type { JSX } from "preact";
import { Desk } from "../cards/Desk";
import { EarnedCard } from "../cards/EarnedCard";
import { RegretCard } from "../cards/RegretCard";
import { StationaryCard } from "../cards/StationaryCard";
import { SubCard } from "../cards/SubCard";
import { SweepCard } from "../cards/SweepCard";
import { LearnersPanel } from "../controls/Learners";
import { ExplorerPanel } from "../controls/Rivals";
import { RunsPanel } from "../controls/Runs";
import { WorldPanel } from "../controls/World";
import { GridPanel } from "../grid/GridPanel";
import { FoldingContext } from "../ui/Fold";
import { useLagging, usePage } from "../ui/hooks";
import { GRID } from "../ui/Panel";
import { Lectern } from "./Lectern";
import { Starting, Status } from "./Status";

export function PlaygroundPage(): JSX.Element {
  const page = usePage();
  const { edits } = page;
  const lagging = useLagging(page);
  const earns = edits.shown.value?.analysis.learns || edits.shown.value?.scenario.rivals;
  const open = Boolean(edits.shown.value);
  const sides = open && page.enlarged.value !== GRID;
  return (
    <>
      <Status quietStart />
      {(open || !edits.refusal.value) && (
        <div class={`playground${page.still.value ? "" : lagging}`}>
          <div class="left">
            {sides && (
              <>
                <ExplorerPanel />
                <WorldPanel />
                <LearnersPanel />
                <RunsPanel />
              </>
            )}
          </div>
          <GridPanel views="tabs" timeline titled lectern={<Lectern />}>
            <Desk />
          </GridPanel>
          <div class="right">
            {!open && page.still.value && <Starting />}
            {sides && (
              <FoldingContext.Provider value={true}>
                {page.view.value.vary !== undefined && <SweepCard choosable />}
                {earns && <EarnedCard />}
                <StationaryCard />
                <SubCard />
                <RegretCard />
                {!earns && <EarnedCard />}
              </FoldingContext.Provider>
            )}
          </div>
        </div>
      )}
    </>
  );
}
