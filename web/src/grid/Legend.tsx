// The legend is one svg, so that an exported picture can carry it.
import { scaleLinear, scaleLog } from "d3-scale";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Board, Key, Ramp } from "protocol";
import { Hatch } from "../cards/StationaryCard";
import { textWidth } from "../chart/text";
import { paintOf } from "../state/work/kinds";
import { actionLabel, compact, logTick } from "../ui/format";
import { usePage, useSize } from "../ui/hooks";
import { Scripted } from "../ui/Scripted";

function Scale({ ramp, width, em }: { ramp: Ramp; width: number; em: number }): JSX.Element {
  const id = useId();
  const x = (ramp.log ? scaleLog() : scaleLinear()).domain([ramp.low, ramp.high]).range([0, width]);
  const ticks = ramp.log
    ? [ramp.low, Math.sqrt(ramp.low * ramp.high), ramp.high]
    : x.ticks(ramp.high < 5000 && ramp.low > -100 ? 4 : 2);
  return (
    <g>
      <linearGradient id={id}>
        {ramp.stops.map((colour, i) => (
          <stop key={i} offset={i / (ramp.stops.length - 1)} stop-color={colour} />
        ))}
      </linearGradient>
      <text y={em}>
        <Scripted text={ramp.label} svg />
      </text>
      <rect y={1.4 * em} width={width} height={0.8 * em} rx={2} fill={`url(#${id})`} />
      {ticks.map((tick) => (
        <g key={tick} transform={`translate(${x(tick)},${2.2 * em})`}>
          <line class="axis" y2={0.3 * em} />
          <text y={1.25 * em} text-anchor={x(tick) < em ? "start" : x(tick) > width - em ? "end" : "middle"}>
            {ramp.clipped && (x(tick) < 1 ? "≤" : x(tick) > width - 1 && tick < 1 ? "≥" : "")}
            {ramp.log ? logTick(tick) : compact(tick)}
          </text>
        </g>
      ))}
    </g>
  );
}

function Swatch({ entry: { colour, mark }, em }: { entry: Key; em: number }): JSX.Element {
  const id = useId();
  return (
    <g transform={`scale(${em / 12})`}>
      {mark === "hatch" && <Hatch id={id} colour="#7c828c" />}
      {mark === "agent" ? (
        <circle class="agent" cx={7} cy={7} r={6.5} />
      ) : (
        <rect class="swatch" width={14} height={14} rx={2} fill={colour} />
      )}
      {mark === "hatch" && <rect width={14} height={14} fill={`url(#${id})`} />}
      {(mark === "wrong" || mark === "cross") && (
        <circle cx={7} cy={7} r={6} fill={mark === "wrong" ? "#cc1a1f" : "#141a24"} />
      )}
      {(mark === "arrow" || mark === "wrong") && (
        <path d="M7,3.5l4,5.5h-8z" fill={mark === "wrong" ? "#fff" : "#141a24"} />
      )}
      {mark === "dot" && <circle cx={7} cy={7} r={2.5} fill="#141a24" />}
      {mark === "cross" && <path d="M4.5,4.5l5,5m0,-5l-5,5" stroke="#fff" stroke-width={1.5} />}
      {mark === "painted" && <rect class="painted" x={2} y={2} width={10} height={10} />}
    </g>
  );
}

const SIDES: Record<number, string> = { 2: "←→", 4: "↑→↓←", 8: "↑↗→↘↓↙←↖" };

function wedgeWords({ wedges, arrows, diagram }: Board): string {
  if (diagram) return diagram.key;
  if (arrows && wedges.every((name) => actionLabel(name) !== name))
    return `one ${wedges.length === 2 ? "half" : "triangle"} for each action`;
  if (wedges.length === 1) return "";
  const sides = SIDES[wedges.length];
  if (sides && (arrows || wedges.includes(""))) {
    const placed = wedges.flatMap((name, wedge) => (name ? `${sides[wedge]} ${name.slice(0, 6)}` : []));
    return `actions: ${placed.join(", ")}`;
  }
  if (wedges.length === 2) return `a cell's halves are ${wedges.map((name) => name.slice(0, 16)).join(" and ")}`;
  const names = wedges.filter(Boolean);
  return `clockwise from the top: ${names.slice(0, 5).join(", ").slice(0, 36)}${names.length > 5 ? ", …" : ""}`;
}

/** With `picks`, it says how to get a cell's figures, where there is room. */
export function Legend({ board, picks }: { board: Board; picks: boolean }): JSX.Element {
  const page = usePage();
  const [box, { width, em }] = useSize<HTMLDivElement>();
  const frame = page.frames.drawn.value;
  // Pictures that stand side by side share their colours, and the legend covers them all.
  const legends = page.race.frames.value.flatMap(
    (frames) => frames.drawn.value?.legend ?? page.still.value?.legend ?? [],
  );
  const keys = [...new Map(legends.flatMap((legend) => legend.keys).map((key) => [key.label, key])).values()];
  const [ramp] = legends.flatMap((legend) => legend.ramp ?? []).sort((a, b) => b.high - b.low - (a.high - a.low));
  const painted = frame?.view === "policy" && paintOf(frame.of.solo.explore, page.rules);
  const entries = [...keys, ...(painted ? [{ label: "painted", colour: "none", mark: "painted" }] : [])];
  if (board.marks.some(({ kind }) => kind === "wind"))
    entries.push({ label: "» wind: one chevron for each cell that it blows", colour: "", mark: "" });
  if (board.marks.some(({ kind }) => kind === "exit")) entries.push({ label: "□ exit", colour: "", mark: "" });
  if (frame?.agent !== undefined && !page.playback.timed)
    entries.push({ label: "agent", colour: "none", mark: "agent" });
  if ((entries.length < 4 || !board.isMap) && frame?.view !== "mixing" && !(page.enlarged.value && board.isMap))
    entries.push({ label: wedgeWords(board), colour: "", mark: "" });
  if (picks && width > 45 * em && entries.length < 4)
    entries.push({ label: `pick a ${board.diagram ? "state" : "cell"} for its figures`, colour: "", mark: "advice" });

  const rampWidth = ramp ? Math.min(19 * em, Math.max(14.5 * em, 0.4 * width)) : 0;
  // Two lines of keys fit beside the scale, and the rest go under it.
  const beside = (top: number): number => (ramp && top < 3.7 * em ? rampWidth + 1.8 * em : 0);
  let [x, y] = [beside(0), 0.4 * em];
  const laid = entries.map((entry) => {
    const needed = textWidth(entry.label, em) + (entry.colour ? 1.6 * em : 0);
    while (x > 0 && x + needed > width) [x, y] = [beside(y + 1.7 * em), y + 1.7 * em];
    const at = `translate(${x},${y})`;
    x += needed + em;
    return { entry, at };
  });
  const height = Math.max(3.7 * em, y + 1.4 * em);
  return (
    <div ref={box} class="legend">
      <svg
        width={width}
        height={height}
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label={`Legend: ${[ramp?.label, ...entries.map((entry) => entry.label)].filter(Boolean).join("; ")}`}
      >
        {ramp && <Scale ramp={ramp} width={rampWidth} em={em} />}
        {laid.map(({ entry, at }) => (
          <g key={entry.label} transform={at} class={entry.mark === "advice" ? "readout" : undefined}>
            {entry.colour && <Swatch entry={entry} em={em} />}
            <text x={entry.colour ? 1.6 * em : 0} y={0.95 * em}>
              {entry.label}
            </text>
          </g>
        ))}
      </svg>
    </div>
  );
}
