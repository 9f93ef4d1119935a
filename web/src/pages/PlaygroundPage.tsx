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
import type { Entrant } from "../state/acts/analysing";
import { FoldingContext } from "../ui/Fold";
import { useLagging, usePage } from "../ui/hooks";
import { GRID } from "../ui/Panel";
import { Lectern } from "./Lectern";
import { Starting, Status } from "./Status";

/** The card that matters most comes first. */
function cardsInOrder({ scenario, analysis }: Entrant): JSX.Element[] {
  const [earned, regret] = [<EarnedCard key="earned" />, <RegretCard key="regret" />];
  const visits = [<StationaryCard key="stationary" />, <SubCard key="submdp" />];
  if (scenario.rivals) return [earned, ...visits, regret];
  if (scenario.explore.recording) return [regret, ...visits, earned];
  return analysis.learns ? [earned, regret, ...visits] : [...visits, regret, earned];
}

export function PlaygroundPage(): JSX.Element {
  const page = usePage();
  const { edits } = page;
  const lagging = useLagging(page);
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
                {cardsInOrder(edits.shown.value as Entrant)}
              </FoldingContext.Provider>
            )}
          </div>
        </div>
      )}
    </>
  );
}
