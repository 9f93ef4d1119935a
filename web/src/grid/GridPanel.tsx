import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Board } from "protocol";
import { Whose } from "../cards/Card";
import { LastStep } from "../cards/CellFigures";
import { useDiagnosis } from "../cards/Diagnosis";
import { BesideSelect, LearnerSelect } from "../cards/LearnerSelect";
import { DiagramStage } from "../diagram/DiagramStage";
import { UndoButtons } from "../pages/Undo";
import { Check } from "../ui/Choice";
import { usePage } from "../ui/hooks";
import { Enlarge, GRID, IconButton, Notes, Panel } from "../ui/Panel";
import type { Item } from "../ui/Popover";
import { Refused } from "../ui/Setting";
import { Legend } from "./Legend";
import { Profiles } from "./Profiles";
import { Stage } from "./Stage";
import { StateTable } from "./StateTable";
import { Summary } from "./Summary";
import { TappedCell } from "./TappedCell";
import { Timeline } from "./Timeline";
import { ToolKeys } from "./ToolKeys";
import { ViewMenu, ViewTabs } from "./Views";

interface Props {
  /** How the view is chosen, if it can be. */
  views?: "tabs" | "menu";
  timeline?: boolean;
  /** Shows the scenario's title and note. */
  titled?: boolean;
  /** What stands beside it in a lecture. */
  lectern: JSX.Element;
  children?: ComponentChildren;
}

/** On a phone the verdict's card is far below, so its headline stands here too. */
function Headline(): JSX.Element | null {
  const page = usePage();
  const diagnosis = useDiagnosis();
  const applies = page.whole && page.playback.stepShown === undefined && page.race.frames.value.length === 1;
  return applies && diagnosis && !diagnosis.stale ? <b class="headline">{diagnosis.headline} </b> : null;
}

function Caption(): JSX.Element {
  const page = usePage();
  const frame = page.frames.drawn.value;
  const raced = page.race.frames.value.length > 1;
  return (
    <p class="caption" data-view={frame && (frame.view ?? "visits")}>
      {frame?.view === "learned" && page.enlarged.value !== GRID && (
        <>
          <LearnerSelect />
          <BesideSelect />
        </>
      )}
      <span>
        {!raced && !["optimal", "sweeps"].includes(frame?.view ?? "") && !frame?.drive && <Whose />}
        {frame?.view === "verdict" && <Headline />}
        {(raced && frame?.sharedCaption) || (frame ?? page.still.value)?.caption}{" "}
        {frame?.view === "mixing" && "Pick a cell to start there."}
      </span>
    </p>
  );
}

/** Says that a drag will now change the scenario, wherever the tool's own button is. */
function InHand(): JSX.Element | null {
  const page = usePage();
  const { tool } = page.kit.value;
  if (tool.kind === "inspect") return null;
  return (
    <p class="in-hand">
      {tool.kind === "paint" ? "Painting the policy" : `Drawing: ${tool.brush}`}
      <span class="undo">
        <UndoButtons page={page} />
      </span>
      <button type="button" class="small" onClick={() => page.arrange({ tool: { kind: "inspect" } })}>
        Done
      </button>
    </p>
  );
}

const NO_BOARD: Board = { rows: 1, cols: 1, isMap: false, actions: [], wedges: [""], arrows: false, marks: [] };

function Picture({ picks }: { picks: boolean }): JSX.Element {
  // The labels wait for the picture that they belong on.
  const page = usePage();
  const { board: given = NO_BOARD } =
    page.still.value ?? (page.frames.drawn.value?.of ?? page.edits.shown.value)?.analysis ?? {};
  // Diagrams would be too small side by side, so their states are then cells.
  const board = page.race.frames.value.length > 1 ? { ...given, diagram: undefined } : given;
  const profiles = page.frames.drawn.value?.profiles;
  if (profiles && page.kit.value.tool.kind === "inspect") return <Profiles profiles={profiles} />;
  return (
    <>
      {board.diagram ? <DiagramStage board={board} diagram={board.diagram} /> : <Stage board={board} />}
      <Legend board={board} picks={picks} />
    </>
  );
}

/** An edit of the world drops its title and note. Their space stays while a tool is in hand, or the grid would move under it. */
function About(): JSX.Element | null {
  const page = usePage();
  const { title, note } = page.edits.shown.value?.scenario ?? page.still.value ?? {};
  const gone = !title && !note;
  const kept = useRef({ title, note });
  if (!gone || page.kit.value.tool.kind === "inspect") kept.current = { title, note };
  if (!kept.current.title && !kept.current.note) return null;
  return (
    <p class="about" style={gone ? { visibility: "hidden" } : undefined}>
      <b>{kept.current.title}</b> {kept.current.note?.replace(/([↑→↓←]) /g, "$1\u00a0")}
    </p>
  );
}

/** It may be rendered before a scenario is open, so that the canvas and the engine start side by side. */
export function GridPanel({ views, timeline, titled, lectern, children }: Props): JSX.Element {
  const page = usePage();
  const { scenario, analysis } = page.edits.shown.value ?? {};
  const { asTable = false } = page.kit.value;
  const lecture = page.enlarged.value === GRID;
  const turnTable = (): void => page.arrange({ asTable: !asTable });
  const others: Item[] = [
    ["Theorem 1", () => page.arrange({ tab: "bounds" })],
    [asTable ? "Show as a picture" : "Show as a table", turnTable],
  ];
  const tabs = views === "tabs" && !lecture;
  const story = (
    <LastStep brief>
      <Caption />
    </LastStep>
  );
  return (
    <Panel name={GRID} class="grid">
      {tabs && (
        <div class="bar">
          <ViewTabs others={others} />
          <Enlarge panel={GRID} />
        </div>
      )}
      {titled && !lecture && <About />}
      <div class="bar">
        {views && !tabs && <ViewMenu />}
        {lecture && page.view.value.view === "learned" && <LearnerSelect />}
        {!lecture && <Caption />}
        {page.race.comparable && (
          <Check
            label="Side by side"
            checked={!page.view.value.alone}
            onChange={(on) => page.look({ alone: on ? undefined : true })}
          />
        )}
        <InHand />
        {!tabs && !lecture && (
          <>
            <IconButton icon="table" name="Show as a table" pressed={asTable} onClick={turnTable} />
            <Enlarge panel={GRID} />
          </>
        )}
      </div>
      {scenario && <Summary visible={asTable} />}
      {asTable ? scenario && <StateTable /> : <Picture picks={tabs && !page.playback.timed && !page.still.value} />}
      {lecture && <div class="told">{story}</div>}
      <Notes notes={analysis?.notes.world ?? []} />
      <Refused control="draw" />
      <Refused control="paint" />
      {scenario && <ToolKeys />}
      {scenario && (timeline || page.playback.needed) && <Timeline />}
      {scenario && <TappedCell />}
      {scenario && (lecture ? lectern : children)}
    </Panel>
  );
}
