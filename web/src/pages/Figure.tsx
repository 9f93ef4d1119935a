// Some of the playground's panels and controls, for an embed or a lesson.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { newPlayground } from "../browser";
import { exportFile, save } from "../dialogs/files";
import { addressOf } from "../environment";
import { GridPanel } from "../grid/GridPanel";
import type { Task } from "../state/course/task";
import { Latest } from "../state/latest";
import type { Playground } from "../state/playground";
import { Tabs } from "../ui/Choice";
import { PageContext, useLagging, useOnScreen, usePage, useShown, useSize, useWindowEvent } from "../ui/hooks";
import { useActive } from "./ahead";
import { arrange, idealHeight } from "./arrange";
import { Lectern } from "./Lectern";
import { PANELS, Strip, USUAL_PANELS } from "./parts";
import { Status } from "./Status";
import { UndoButtons, undoByKey } from "./Undo";

export function Slot(props: { panels: [key: string, label: string][]; render(key: string): JSX.Element }): JSX.Element {
  const [chosen, setChosen] = useState<string>();
  const key = props.panels.find(([panel]) => panel === chosen)?.[0] ?? props.panels[0]?.[0] ?? "";
  return (
    <div class="slot">
      {props.panels.length > 1 && <Tabs name="Panel" options={props.panels} value={key} onChange={setChosen} />}
      {props.render(key)}
    </div>
  );
}

const TABLE_HEIGHT = 175;

function Panels({ fitted }: { fitted: boolean }): JSX.Element {
  const { show = USUAL_PANELS, controls = [] } = usePage().view.value;
  const [box, { width, height }] = useSize<HTMLDivElement>();
  const all = [...new Set(show)];
  const upper = all.filter((key) => !PANELS[key]?.below);
  const tables = all.length - upper.length;
  const { drive, playback } = usePage();
  const { rivals } = useShown().scenario;
  const transport = drive.active ? 110 : controls.includes("timeline") || playback.timed ? 40 : 0;
  const measure = (upper.includes("regret") || upper.includes("earned")) && controls.includes("metric");
  const extras = Math.max(upper.includes("grid") ? transport : 0, measure ? 40 : 0);
  const ideal = (upper.length > 0 ? idealHeight(upper, width, rivals?.length) + extras : 0) + tables * TABLE_HEIGHT;
  const room = fitted ? height : ideal;
  const under = tables > 0 && room >= 0.85 * ideal ? all.filter((key) => !upper.includes(key)) : [];
  const above = all.filter((key) => !under.includes(key));
  const { direction, beside, slots } = arrange(above, width, room - under.length * TABLE_HEIGHT);
  const render = (key: string): JSX.Element =>
    PANELS[key]?.render?.(controls) ?? (
      <GridPanel
        views={controls.includes("view") ? "menu" : undefined}
        timeline={controls.includes("timeline")}
        lectern={<Lectern />}
      />
    );
  const [first, ...rest] = slots.map((keys) => (
    <Slot key={keys.join()} panels={keys.map((key) => [key, PANELS[key]?.label ?? key])} render={render} />
  ));
  return (
    <div ref={box} class="room" data-ideal={width > 0 ? ideal : undefined} style={{ "--ideal": `${ideal}px` }}>
      {width > 0 && above.length > 0 && (
        <div class={`slots ${direction}-wise`}>
          {first}
          {beside ? <div class="slots column-wise">{rest}</div> : rest}
        </div>
      )}
      {under.map((key) => (
        <div key={key} class="slot under" style={{ height: `${TABLE_HEIGHT - 8}px` }}>
          {render(key)}
        </div>
      ))}
    </div>
  );
}

/** Only a tiny frame shows this. Its style sheet puts the strip beside the picture while it is pressed. */
function ControlsSwitch(): JSX.Element {
  const [pressed, setPressed] = useState(false);
  return (
    <button type="button" class="small controls-switch" aria-pressed={pressed} onClick={() => setPressed(!pressed)}>
      Controls
    </button>
  );
}

/** The title of an embed, its Reset, and the way to the whole page. */
export function FigureBar(props: {
  title?: string;
  /** Homework has none, nor has a large recording. */
  link?: string;
  linkText: string;
  onReset(): void;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="figure-bar">
      <b>{props.title}</b>
      {props.children}
      <ControlsSwitch />
      <button type="button" class="small" onClick={props.onReset}>
        Reset
      </button>
      {props.link !== undefined && (
        <a href={addressOf(props.link)} target="_blank" rel="noopener" title={props.linkText}>
          <span>{props.linkText} </span>↗
        </a>
      )}
    </div>
  );
}

function Bar({ onReset }: { onReset(): void }): JSX.Element {
  const page = usePage();
  const { scenario } = useShown();
  const [link, setLink] = useState<string | undefined>("");
  const linking = useMemo(() => new Latest(() => {}), []);
  const view = page.view.value;
  const awake = page.awake.value;
  useEffect(() => {
    if (awake)
      linking.request(async () =>
        setLink(page.fitsLink ? await page.fragment({ ...view, show: undefined, controls: undefined }) : undefined),
      );
  }, [page.work.value, view, awake]);
  const { past = [], future = [] } = page.edits.history.value ?? {};
  return (
    <FigureBar
      title={scenario.title}
      link={page.task?.challenge.points === undefined ? link : undefined}
      linkText="Open in the playground"
      onReset={onReset}
    >
      {past.length + future.length > 0 && <UndoButtons page={page} />}
      {!page.fitsLink && !page.task && (
        <button
          type="button"
          class="small"
          title="The recording is too large for a link. Open its file in the playground."
          onClick={() =>
            exportFile(page, "scenario").then((file) => save(file, scenario.title, "scenario.json"), page.report)
          }
        >
          Save its file
        </button>
      )}
    </FigureBar>
  );
}

/** A figure's own state, which ends with the component. */
export function useOwnPage(task?: Task): Playground {
  const page = useMemo(() => newPlayground(2, task), []);
  useEffect(() => () => page.dispose(), []);
  return page;
}

/** It has been opened or refused, and all its results are in. */
function isIdle(page: Playground): boolean {
  const { edits, study, sweep } = page;
  const states = [sweep, ...page.studies().map(({ runs }) => runs)].map(({ state }) => state.value);
  const busy = edits.pending || study.detailing.value || states.includes("running");
  return !busy && Boolean(edits.shown.value ?? edits.refusal.value);
}

interface Props {
  page: Playground;
  /** Gives what to open. It is not called until the figure comes on screen, or its turn comes in a lesson. */
  source(): Promise<string | Bytes> | string;
  /** Fills the window, instead of taking the height that it wants. */
  fitted?: boolean;
  bare?: boolean;
  /** Keeps it awake even off screen. */
  held?: boolean;
  /** Runs once it has first opened its source, and not on Reset. */
  onOpened?(): void;
  children?: ComponentChildren;
}

export function Figure({ page, source, fitted = false, bare, held, onOpened, children }: Props): JSX.Element {
  const [onScreen, setOnScreen] = useState(false);
  const [opened, setOpened] = useState(false);
  const [saved] = useState(() => page.work.peek() !== undefined && !page.edits.shown.peek());
  const box = useOnScreen<HTMLDivElement>(setOnScreen);
  const lagging = useLagging(page);
  const active = useActive(onScreen, opened && isIdle(page) && !lagging);
  useWindowEvent("keydown", (event) => box.current?.contains(event.target as Node) && undoByKey(page, event));
  // The source is asked for once, so that Reset can't fail where the figure has worked.
  const start = useRef<string | Bytes | undefined>(undefined);
  const open = async (): Promise<void> => {
    try {
      start.current ??= await source();
      await page.opener.open(start.current);
    } catch (error) {
      page.report(error);
    }
  };
  const resume = async (): Promise<void> => {
    if (saved && !((await page.edits.show()) instanceof Error)) return;
    await open();
    onOpened?.();
  };
  useLayoutEffect(() => {
    page.awake.value = active || Boolean(held);
    if (active && !opened && !held) void resume();
    if (page.awake.value) setOpened(true);
  }, [active, held]);
  return (
    <PageContext.Provider value={page}>
      <div
        ref={box}
        class={`figure${fitted ? " fitted" : ""}${page.edits.shown.value ? lagging : " empty"}`}
        data-on-screen={onScreen}
      >
        <Status />
        {page.edits.shown.value && (
          <>
            {!bare && <Bar onReset={open} />}
            <Strip controls={page.view.value.controls ?? []} />
            <Panels fitted={fitted} />
            {children}
          </>
        )}
      </div>
    </PageContext.Provider>
  );
}
