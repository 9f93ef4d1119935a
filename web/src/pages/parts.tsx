// The panels and the controls that an embed, a lesson or a lecture can choose, by their names in a link.
import type { JSX } from "preact";
import { AlphaField } from "../cards/alpha";
import { Calculator } from "../cards/Calculator";
import { CellFigures, LastStep } from "../cards/CellFigures";
import { EarnedCard } from "../cards/EarnedCard";
import { RegretCard } from "../cards/RegretCard";
import { StationaryCard } from "../cards/StationaryCard";
import { SubCard } from "../cards/SubCard";
import { SweepCard } from "../cards/SweepCard";
import { Code } from "../controls/Code";
import { Epsilon, Kind } from "../controls/Explorer";
import { Detect, LearnerList } from "../controls/Learners";
import { Paint } from "../controls/Paint";
import { RivalsControl } from "../controls/Rivals";
import { Budget, RunCount, Sampling, Seed, TimeLimit } from "../controls/Runs";
import { WeightFields } from "../controls/WeightFields";
import { BumpReward, Drawing, FamilySize, Gamma, Slip, StepReward } from "../controls/World";
import { DriveControl } from "../grid/Driving";
import { usePage, useShown } from "../ui/hooks";
import { Notes, Panel, Scroller } from "../ui/Panel";
import { useWanted } from "../ui/Setting";

export const USUAL_PANELS = ["grid", "stationary", "submdp", "regret"];

const scrolling = (name: string, content: JSX.Element): JSX.Element => (
  <Panel name={name} class="card plain" title={name}>
    <Scroller name={`${name}: figures`}>{content}</Scroller>
  </Panel>
);

/** A figure has no tabs, so it shows the last step's story unless a cell was asked for since. */
function CellOrStep(): JSX.Element {
  const page = usePage();
  if (page.pointer.value || page.kit.value.tab === "cell") return <CellFigures />;
  return (
    <LastStep>
      <CellFigures />
    </LastStep>
  );
}

/** Those that are `below` are tables, which take the full width when there is room. The grid is drawn by its page. */
export const PANELS: Record<string, { label: string; below?: boolean; render?(controls: string[]): JSX.Element }> = {
  grid: { label: "Grid" },
  stationary: { label: "Stationary", render: () => <StationaryCard /> },
  submdp: { label: "Sub-MDP", render: () => <SubCard /> },
  regret: { label: "Regret", render: (controls) => <RegretCard optionsInSight={controls.includes("metric")} /> },
  earned: {
    label: "Online performance",
    render: (controls) => <EarnedCard optionsInSight={controls.includes("metric")} />,
  },
  sweep: { label: "Sweep", render: (controls) => <SweepCard choosable={controls.includes("vary")} /> },
  bounds: { label: "Theorem 1", below: true, render: () => scrolling("Theorem 1", <Calculator />) },
  cell: { label: "Cell", below: true, render: () => scrolling("Cell", <CellOrStep />) },
};

const Explorer = (): JSX.Element => (
  <div class="explorer spans">
    <Kind />
  </div>
);

const CodeIfScript = (): JSX.Element | null => (useWanted().explore.kind === "script" ? <Code /> : <Explorer />);

/** Those with no label are parts of "explore". Those with no component are inside a panel. */
export const CONTROLS: Record<string, { label?: string; Component?: () => JSX.Element | null }> = {
  explore: { label: "Exploration policy", Component: Explorer },
  weights: { Component: WeightFields },
  epsilon: { Component: Epsilon },
  code: { Component: CodeIfScript },
  rivals: { label: "Rivals", Component: RivalsControl },
  paint: { label: "Paint", Component: () => <Paint /> },
  alpha: { label: "α", Component: () => <AlphaField slider /> },
  gamma: { label: "γ", Component: Gamma },
  slip: { label: "Slip", Component: Slip },
  stepReward: { label: "Step reward", Component: StepReward },
  bumpReward: { label: "Bump reward", Component: BumpReward },
  size: { label: "Size", Component: FamilySize },
  world: { label: "Drawing", Component: Drawing },
  learners: { label: "Learners", Component: () => <LearnerList withAdd /> },
  sampling: { label: "Sampling", Component: Sampling },
  detect: { label: "Kept set", Component: Detect },
  budget: { label: "Steps", Component: Budget },
  runs: { label: "Runs", Component: RunCount },
  timeLimit: { label: "Time limit", Component: TimeLimit },
  seed: { label: "Seed", Component: Seed },
  view: { label: "Views" },
  timeline: { label: "Timeline" },
  drive: { label: "Drive the agent", Component: DriveControl },
  vary: { label: "What is swept" },
  metric: { label: "Measure" },
};

export function Strip({ controls }: { controls: string[] }): JSX.Element | null {
  const { notes } = useShown().analysis;
  const parts = [...new Set(controls)].flatMap((key) => {
    const Component = CONTROLS[key]?.Component;
    return Component ? [<Component key={key} />] : [];
  });
  if (parts.length === 0) return null;
  return (
    <div class="panel strip">
      {parts}
      <Notes notes={notes.explorer} />
    </div>
  );
}
