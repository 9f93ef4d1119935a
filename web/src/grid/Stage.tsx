// The canvas, its overlay, and the surface that takes all input.
import { type JSX, render } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Board } from "protocol";
import { Canvas } from "../canvas/Canvas";
import { pixelRatio } from "../environment";
import { Starting } from "../pages/Status";
import { useOnScreen, usePage, useSize, useWindowEvent } from "../ui/hooks";
import { IconButton } from "../ui/Panel";
import { Cells } from "./Cells";
import { useLens } from "./camera";
import { useGridInput } from "./input";
import { frameOn, Overlay } from "./Overlay";

const CANVAS_START_MS = 2000;

export function Stage({ board }: { board: Board }): JSX.Element {
  const page = usePage();
  const [box, size] = useSize<HTMLDivElement>();
  const frames = page.race.frames.value;
  const lens = useLens(board, size, frames.length, page.enlarged.value !== undefined);
  const handlers = useGridInput(page, board, lens);
  const help = useId();
  const [drawnAt, setDrawnAt] = useState<number>();
  // A note that appears during a stroke must not shrink the grid under the pointer.
  const [heldAt, setHeldAt] = useState<number>();
  const marked = useRef(false);
  const [failed, setFailed] = useState(false);
  const [starts, setStarts] = useState(0);
  const printed = useRef<HTMLDivElement>(null);
  const still = page.still.value;
  // A lesson works out its figures before they are scrolled to, and those need no canvas.
  const [onScreen, setOnScreen] = useState(false);
  const surface = useOnScreen<HTMLDivElement>(setOnScreen);
  const awake = page.awake.value && (onScreen || drawnAt !== undefined || page.whole);
  const ratio = pixelRatio.value;
  const tool = page.kit.value.tool.kind;
  if (!awake && drawnAt) setDrawnAt(undefined);
  const painted = awake && !failed && drawnAt === ratio;
  // The runs would take the cores that the canvas needs to start, which on a slow link is long after it is mounted.
  const starting = awake && !failed && !painted;
  useLayoutEffect(() => (starting ? page.engine.holdRuns(CANVAS_START_MS) : undefined), [starting, starts]);
  const onDrawn = (): void => {
    if (!marked.current) performance.mark("mixwell:first-frame");
    marked.current = true;
    setDrawnAt(ratio);
  };
  const boards = lens.cameras.map((camera, i) => ({
    camera,
    picture: still?.picture ?? frameOn(board, frames[i])?.picture,
  }));
  const pictured = boards[0]?.picture !== undefined;
  const cells = <Cells board={board} boards={boards} size={size} />;
  const asSvg = (): SVGSVGElement => {
    const holder = document.createElement("div");
    render(cells, holder);
    return holder.firstElementChild as SVGSVGElement;
  };
  useLayoutEffect(() => {
    page.cells.current = asSvg;
    return () => {
      page.cells.current = null;
    };
  });
  // A WebGL canvas prints blank.
  useWindowEvent("beforeprint", () => painted && printed.current?.replaceChildren(asSvg()));
  useWindowEvent("afterprint", () => printed.current?.replaceChildren());
  return (
    <div
      ref={box}
      class={painted ? "stage drawn" : "stage"}
      style={{
        "--aspect": frames.length > 1 ? 2 : board.rows / board.cols,
        ...(heldAt && { flex: "none", height: `${heldAt}px` }),
      }}
      onGotPointerCapture={() => setHeldAt(size.height)}
      onLostPointerCapture={() => setHeldAt(undefined)}
    >
      {/* Ebiten reads the pixel ratio once, so a new ratio needs a new canvas. */}
      {awake && !failed && (
        <Canvas
          key={ratio}
          boards={boards}
          onStart={() => setStarts((count) => count + 1)}
          onDrawn={onDrawn}
          onFailed={() => setFailed(true)}
        />
      )}
      {!painted && cells}
      <div ref={printed} />
      {painted || pictured ? <Overlay board={board} lens={lens} size={size} /> : <Starting />}
      <div
        ref={surface}
        class={`surface ${tool}${lens.zoom > 1 ? " zoomed" : ""}`}
        role="application"
        aria-label="Grid"
        aria-describedby={help}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys
        tabIndex={0}
        inert={Boolean(still)}
        {...handlers}
      />
      <p id={help} hidden>
        The arrow keys move between cells. Enter uses the tool in hand, and Shift with an arrow drags it.
      </p>
      {lens.canZoom && (
        <div class={`zoom at-${lens.buttonsAt}`}>
          <IconButton icon="plus" name="Zoom in" onClick={() => lens.zoomBy(1.8)} />
          <IconButton icon="minus" name="Zoom out" disabled={lens.zoom === 1} onClick={() => lens.zoomBy(1 / 1.8)} />
        </div>
      )}
    </div>
  );
}
