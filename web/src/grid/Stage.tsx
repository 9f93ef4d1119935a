// The canvas, its overlay, and the surface that takes all input.
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Board } from "protocol";
import { Canvas } from "../canvas/Canvas";
import { pixelRatio } from "../environment";
import { arrived } from "../loader";
import { usePage, useSize } from "../ui/hooks";
import { IconButton } from "../ui/Panel";
import { useLens } from "./camera";
import { useGridInput } from "./input";
import { frameOn, Overlay } from "./Overlay";

const CANVAS_START_MS = 2000;

function Loading(): JSX.Element {
  const { "engine.wasm": engine = 0, "canvas.wasm": canvas = 0 } = arrived.value;
  return (
    <p class="loading">
      Loading <progress aria-label="Download" value={(engine + canvas) / 2} />
    </p>
  );
}

export function Stage({ board, onFailed }: { board: Board; onFailed(message: string): void }): JSX.Element {
  const page = usePage();
  const [box, size] = useSize<HTMLDivElement>();
  const frames = page.race.frames.value;
  const lens = useLens(board, size, frames.length);
  const handlers = useGridInput(page, board, lens);
  const help = useId();
  const [drawnAt, setDrawnAt] = useState<number>();
  // A note that appears during a stroke must not shrink the grid under the pointer.
  const [heldAt, setHeldAt] = useState<number>();
  const marked = useRef(false);
  const awake = page.awake.value;
  const ratio = pixelRatio.value;
  const tool = page.kit.value.tool.kind;
  if (!awake && drawnAt) setDrawnAt(undefined);
  // The runs would take the cores that the canvas needs to start.
  const starting = awake && drawnAt !== ratio;
  useLayoutEffect(() => (starting ? page.engine.holdRuns(CANVAS_START_MS) : undefined), [starting]);
  const onDrawn = (): void => {
    if (!marked.current) performance.mark("mixwell:first-frame");
    marked.current = true;
    page.opening.seen();
    setDrawnAt(ratio);
  };
  return (
    <div
      ref={box}
      class={drawnAt === ratio ? "stage drawn" : "stage"}
      style={{
        "--aspect": frames.length > 1 ? 2 : board.rows / board.cols,
        ...(heldAt && { flex: "none", height: `${heldAt}px` }),
      }}
      onGotPointerCapture={() => setHeldAt(size.height)}
      onLostPointerCapture={() => setHeldAt(undefined)}
    >
      {/* Ebiten reads the pixel ratio once, so a new ratio needs a new canvas. */}
      {awake && (
        <Canvas
          key={ratio}
          boards={lens.cameras.map((camera, i) => ({ camera, picture: frameOn(board, frames[i])?.picture }))}
          snapshot={page.snapshot}
          onDrawn={onDrawn}
          onFailed={onFailed}
        />
      )}
      {drawnAt === ratio ? <Overlay board={board} lens={lens} size={size} /> : <Loading />}
      <div
        class={`surface ${tool}${lens.zoom > 1 ? " zoomed" : ""}`}
        role="application"
        aria-label="Grid"
        aria-describedby={help}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys
        tabIndex={0}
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
