// The threshold α, which is dragged on two charts.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type Axis, areaOf, type Plot, pointIn } from "../chart/Chart";
import { KNOB, knobOf } from "../chart/layout";
import type { Shown } from "../state/acts/edits";
import { dragOf } from "../state/acts/gesture";
import type { Playground } from "../state/playground";
import { rounded } from "../ui/format";
import { useCards, usePage } from "../ui/hooks";
import { logarithmic } from "../ui/range";
import { Setting, useWanted } from "../ui/Setting";
import { Term } from "../ui/Term";

/** The log axis of stationary probabilities, and so of α. It does not depend on α, so it holds still during a drag. */
export function shareAxis(page: Playground, cards: Shown, label: string): Axis {
  const all = [
    cards,
    ...[...page.race.studies.value, ...page.comparisons.pinned.value.map(({ study }) => study)].map(
      (study) => study.cards.value,
    ),
  ];
  const bars = all.flatMap((shown) => shown?.analysis.bars ?? []);
  const shares = bars.map((bar) => bar.share).filter((share) => share > 1e-290);
  const [low, high] = [Math.min(...shares) / 3, Math.min(1, 1.6 * Math.max(...shares))];
  // Visit frequencies change at every step, so their axis spans all that a run could give.
  const { learns, firstRun } = cards.analysis;
  return learns
    ? { label, log: true, low: Math.min(low, 1 / 3 / Math.max(1, firstRun)), high: 1 }
    : { label, log: true, low, high };
}

export function AlphaField({ slider }: { slider?: boolean }): JSX.Element {
  const { low, high } = shareAxis(usePage(), useCards(), "");
  return (
    <Setting
      name="Threshold α"
      control={slider ? "alpha" : "alpha on the card"}
      label={slider ? <Term of="alpha">Threshold α</Term> : "α ="}
      value={useWanted().alpha}
      range={slider ? logarithmic(low, high, 100, true) : undefined}
      set={(alpha) => ({ alpha })}
    />
  );
}

interface Props {
  plot: Plot;
  along: "x" | "y";
  onHover?(point?: [number, number]): void;
}

/** A mouse drags anywhere on the plot. A finger drags the handle, and scrolls the page elsewhere. */
export function AlphaHandle({ plot, along, onHover }: Props): JSX.Element {
  const page = usePage();
  const { edits } = page;
  const { alpha } = useWanted();
  const handle = useRef<SVGGElement>(null);
  const scale = plot[along];
  const [low, high] = scale.domain() as [number, number];
  const set = (value: number): void => {
    const next = value <= low * 1.0001 ? 0 : Math.min(1, rounded(value, 2));
    if (next !== alpha) edits.change("alpha on the card", () => ({ alpha: next }), dragOf("alpha"));
  };
  const drag = (event: PointerEvent): void => set(scale.invert(pointIn(event)[along === "x" ? 0 : 1]));
  const grab = (event: PointerEvent): void => {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    handle.current?.focus({ preventScroll: true });
    drag(event);
  };
  const held = (event: PointerEvent): boolean => (event.currentTarget as Element).hasPointerCapture(event.pointerId);
  const press = (event: KeyboardEvent): void => {
    const factor = Math.max(1.15, (high / low) ** 0.025);
    const now = Math.min(high, Math.max(low, alpha));
    const keys: Record<string, number> = { Home: 0, End: high, PageUp: now * factor ** 5, PageDown: now / factor ** 5 };
    keys.ArrowUp = keys.ArrowRight = now * factor;
    keys.ArrowDown = keys.ArrowLeft = now / factor;
    const next = keys[event.key];
    if (next === undefined) return;
    event.preventDefault();
    set(next);
  };
  const [x, y] = knobOf(plot, { along, value: alpha });
  const line = (
    <line class="threshold" x1={along === "x" ? x : plot.left} x2={x} y1={along === "x" ? plot.bottom : y} y2={y} />
  );
  const letter = (
    <text dy="0.3em" text-anchor="middle">
      α
    </text>
  );
  if (!page.allows("alpha")) {
    return (
      <>
        {line}
        <g transform={`translate(${x},${y})`}>{letter}</g>
      </>
    );
  }
  return (
    <>
      <rect
        class={`surface drag-${along}`}
        {...areaOf(plot)}
        onPointerDown={(event) => (event.pointerType === "touch" ? onHover?.(pointIn(event)) : grab(event))}
        onPointerMove={(event) =>
          held(event) && event.pointerType !== "touch" ? drag(event) : onHover?.(pointIn(event))
        }
        onPointerLeave={() => onHover?.()}
      />
      {line}
      <g
        ref={handle}
        class={`handle drag-${along}`}
        transform={`translate(${x},${y})`}
        role="slider"
        tabindex={0}
        aria-label={along === "x" ? "α on the loss curve" : "α on the stationary distribution"}
        aria-valuemin={0}
        aria-valuemax={1}
        aria-valuenow={alpha}
        aria-orientation={along === "x" ? "horizontal" : "vertical"}
        onPointerDown={grab}
        onPointerMove={(event) => held(event) && drag(event)}
        onTouchStart={(event) => event.preventDefault()} // touch-action does not reach into an svg
        onKeyDown={press}
      >
        <circle class="surface" r={1.4 * plot.em} />
        <circle class="knob" r={KNOB * plot.em} />
        {letter}
      </g>
    </>
  );
}
