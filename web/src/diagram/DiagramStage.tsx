// A small table, drawn as states and arrows in the place of the canvas.
import type { JSX } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import type { Arrow, Board, Diagram, Drawing, Node } from "protocol";
import type { Pointer } from "../grid/board";
import { fitted, heightNeeded, wedgesAt } from "../state/view/diagram";
import { paintOf } from "../state/work/kinds";
import { usePage, useSize } from "../ui/hooks";
import { diagramInput, KEYS_HELP } from "./input";
import { isDeadEnd, type Look, lookOf } from "./looks";
import { Glow, Label, Shaft, State } from "./parts";

interface Props {
  board: Board;
  drawing: Drawing;
  fontSize: number;
}

const arrowsOf = (drawing: Drawing, pair?: Pointer): Arrow[] =>
  drawing.arrows.filter((arrow) => arrow.from === pair?.cell && arrow.wedges.includes(pair.wedge ?? -1));

/** Marks an action's arrows from below, and its chips from above. */
function Lit({ drawing, over }: { drawing: Drawing; over?: boolean }): JSX.Element {
  const page = usePage();
  const [pointer, frame] = [page.pointer.value, page.frames.drawn.value];
  const pointed = pointer?.wedge !== undefined;
  const pair = pointed ? pointer : page.playback.timed ? undefined : frame?.story?.pair;
  const arrows = arrowsOf(drawing, pair);
  const chips = arrows.flatMap(({ words }) => words.filter((w) => w.kind === "action" && w.wedge === pair?.wedge));
  return (
    <g class={`readout ${over ? "ringed" : "glow"} ${pointed ? "pointed" : "stepped"}`}>
      {over
        ? chips.map(({ box }, i) => <rect key={i} {...box} rx={4} />)
        : arrows.map((arrow, i) => <Glow key={i} arrow={arrow} />)}
    </g>
  );
}

function Cursors({ drawing, fontSize }: Props): JSX.Element {
  const page = usePage();
  const frame = page.frames.drawn.value;
  const nodeAt = (cell?: number): Node | undefined => drawing.nodes.find((node) => node.cell === cell);
  const selected = nodeAt(frame?.spread?.cell ?? page.selected.value);
  const agent = nodeAt(page.playback.timed ? undefined : frame?.agent);
  return (
    <g>
      {selected && <circle class="readout picked" cx={selected.centre.x} cy={selected.centre.y} r={selected.radius} />}
      {agent && (
        <circle
          class="token"
          r={0.52 * fontSize}
          style={{ transform: `translate(${agent.centre.x}px,${agent.centre.y - 1.22 * fontSize}px)` }}
        />
      )}
    </g>
  );
}

function Graph({ board, drawing, fontSize }: Props): JSX.Element {
  const page = usePage();
  const frame = page.frames.drawn.value;
  const picture = frame?.picture ?? page.still.value?.picture;
  const looks = (cell: number, wedges: number[]): Look[] => wedges.map((wedge) => lookOf(picture, cell, wedge));
  const painted = (frame?.view === "policy" && paintOf(frame.of.solo.explore, page.rules)) || {};
  // A circle is filled where the view's colour is the state's own, and not that of one action among several.
  const byState = Boolean(frame?.spread || (frame?.values && frame.legend.ramp)) || board.wedges.length === 1;
  const fillOf = (cell: number): Look | undefined => {
    const kept = looks(cell, wedgesAt(drawing, cell)).filter((look) => !look.pruned);
    return byState && kept.every((look) => look.colour === kept[0]?.colour) ? kept[0] : undefined;
  };
  return (
    <>
      <g>
        {drawing.arrows.map((arrow, i) => (
          <Shaft key={i} arrow={arrow} looks={looks(arrow.from, arrow.wedges)} />
        ))}
      </g>
      <g>
        {drawing.nodes.map((node) => (
          <State
            key={node.cell}
            node={node}
            title={board.names?.[node.cell] ?? "The episode ends"}
            size={fontSize}
            look={fillOf(node.cell)}
            value={frame?.values?.[node.cell]}
            deadEnd={node.cell >= 0 && isDeadEnd(picture, node.cell)}
            painted={Object.hasOwn(painted, board.names?.[node.cell] ?? "")}
          />
        ))}
      </g>
      <g>
        {drawing.arrows.map((arrow, i) => (
          <Label key={i} arrow={arrow} looks={looks(arrow.from, arrow.wedges)} size={fontSize} />
        ))}
      </g>
    </>
  );
}

export function DiagramStage({ board, diagram }: { board: Board; diagram: Diagram }): JSX.Element {
  const page = usePage();
  const [box, size] = useSize<HTMLDivElement>();
  const help = useId();
  const drawn = page.frames.drawn.value !== undefined;
  useLayoutEffect(() => {
    if (drawn) performance.mark("mixwell:first-frame");
  }, [drawn]);
  const { drawing, scale } = fitted(diagram, size);
  const { x, y, width, height } = drawing.bounds;
  const needed = heightNeeded(diagram, size.width);
  const props = { board, drawing, fontSize: diagram.fontSize };
  return (
    <div
      ref={box}
      class={`stage${drawn ? " drawn" : ""}${size.height <= needed ? " cramped" : ""}${needed > 0.45 * innerHeight ? " tall" : ""}`}
      style={{ "--needed": `${needed}px` }}
    >
      <div
        class={`diagram-box ${page.kit.value.tool.kind === "paint" ? "painting" : ""}`}
        role="application"
        aria-label="Diagram"
        aria-describedby={help}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys
        tabIndex={0}
        inert={Boolean(page.still.value)}
        {...diagramInput(page, board, drawing)}
      >
        <svg
          class="diagram"
          width={Math.floor(scale * width)}
          height={Math.floor(scale * height)}
          viewBox={`${x} ${y} ${width} ${height}`}
          aria-hidden="true"
          text-anchor="middle"
          text-rendering="geometricPrecision"
          dominant-baseline="central"
        >
          <Lit drawing={drawing} />
          <Graph {...props} />
          <Lit drawing={drawing} over />
          <Cursors {...props} />
        </svg>
      </div>
      <p id={help} hidden>
        {KEYS_HELP}
      </p>
    </div>
  );
}
