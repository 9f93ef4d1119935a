import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Board } from "protocol";
import { LearnerSelect } from "../cards/LearnerSelect";
import { DiagramStage } from "../diagram/DiagramStage";
import { Select, Tabs } from "../ui/Choice";
import { usePage } from "../ui/hooks";
import { Enlarge, IconButton, Notes, Panel } from "../ui/Panel";
import { Refused } from "../ui/Setting";
import { Legend } from "./Legend";
import { Stage } from "./Stage";
import { StateTable } from "./StateTable";
import { Summary } from "./Summary";
import { TappedCell } from "./TappedCell";
import { Timeline } from "./Timeline";
import { ToolKeys } from "./ToolKeys";

interface Props {
  /** How the view is chosen, if it can be. */
  views?: "tabs" | "menu";
  timeline?: boolean;
  /** Shows the scenario's title and note. */
  titled?: boolean;
  children?: ComponentChildren;
}

function Caption(): JSX.Element {
  const page = usePage();
  const frame = page.frames.drawn.value;
  return (
    <p class="caption" data-view={frame && (frame.view ?? "visits")}>
      {frame?.view === "learned" && <LearnerSelect />}
      <span>
        {frame?.caption} {frame?.view === "mixing" && "Click a cell to start there."}
      </span>
    </p>
  );
}

const NO_BOARD: Board = { rows: 1, cols: 1, isMap: false, wedges: [""], arrows: false, marks: [] };

function Picture({ onFailed }: { onFailed(message: string): void }): JSX.Element {
  // The labels wait for the picture that they belong on.
  const page = usePage();
  const board = (page.frames.drawn.value?.of ?? page.edits.shown.value)?.analysis.board ?? NO_BOARD;
  return (
    <>
      {board.diagram ? (
        <DiagramStage board={board} diagram={board.diagram} />
      ) : (
        <Stage board={board} onFailed={onFailed} />
      )}
      <Legend board={board} />
    </>
  );
}

/** It may be rendered before a scenario is open, so that the canvas and the engine start side by side. */
export function GridPanel({ views, timeline, titled, children }: Props): JSX.Element {
  const page = usePage();
  const { scenario, analysis } = page.edits.shown.value ?? {};
  const { asTable = false } = page.kit.value;
  const [canvasFailure, setFailure] = useState<string>();
  const failure = analysis?.board.diagram ? undefined : canvasFailure; // a diagram needs no canvas
  const tabular = asTable || failure !== undefined;
  const buttons = (
    <>
      <IconButton
        icon="table"
        name="Show as a table"
        pressed={tabular}
        disabled={!!failure}
        onClick={() => page.arrange({ asTable: !asTable })}
      />
      <Enlarge panel="Gridworld" />
    </>
  );
  const choices = page.rules.views.map(({ name, label }) => [name, label] as const);
  const choose = (view: string): void => {
    page.playback.pause();
    page.look({ view });
  };
  return (
    <Panel name="Gridworld" class="grid">
      {views === "tabs" && (
        <div class="bar">
          <Tabs name="View" options={choices} value={page.view.value.view ?? "visits"} onChange={choose} />
          {buttons}
        </div>
      )}
      {titled && scenario && (scenario.title || scenario.note) && (
        <p class="about">
          <b>{scenario.title}</b> {scenario.note}
        </p>
      )}

      <div class="bar">
        {views === "menu" && (
          <Select name="View" options={choices} value={page.view.value.view ?? "visits"} onChange={choose} />
        )}
        <Caption />
        {views !== "tabs" && buttons}
      </div>
      {scenario && <Summary visible={tabular} />}
      {tabular ? scenario && <StateTable /> : <Picture onFailed={setFailure} />}
      <Notes notes={[...(analysis?.notes.world ?? []), ...(failure ? [failure] : [])]} />
      <Refused control="draw" />
      <Refused control="paint" />
      {scenario && <ToolKeys />}
      {scenario && (timeline || page.playback.needed) && <Timeline />}
      {scenario && <TappedCell />}
      {scenario && children}
    </Panel>
  );
}
