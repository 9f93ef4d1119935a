// An axis: its scale, and as many ticks as have room for their labels.
import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import { compact, logTick } from "../ui/format";

export interface Axis {
  label: string;
  low: number;
  high: number;
  log?: boolean;
  whole?: boolean;
  /** Smaller values are drawn at the low end, and its tick says so. With "zero", all of them are 0. */
  floored?: boolean | "zero";
}

export type Scale = ScaleContinuousNumeric<number, number>;

/** `at` is the place of the value along the axis. Its label covers `from` to `to`. */
export interface Tick {
  label: string;
  at: number;
  from: number;
  to: number;
}

/** Powers of ten, thinned to fit, or with steps between them where there are too few. */
function logTicks(low: number, high: number, most: number): number[] {
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const decades = Math.log10(high) - Math.log10(low);
  const stride = [1, 2, 3, 5, 10, 20, 50, 100].find((step) => decades / step <= Math.max(most, 3.5)) ?? 100;
  const mantissas = decades >= 2 ? [1] : decades >= 1 && 3 * decades > most ? [1, 3] : [1, 2, 5];
  const ticks: number[] = [];
  for (let power = Math.ceil(first / stride) * stride; power <= last; power += stride) {
    for (const mantissa of mantissas) ticks.push(Number(`${mantissa}e${power}`));
  }
  return ticks.filter((tick) => tick >= low * 0.999 && tick <= high * 1.001);
}

function ticksOf(axis: Axis, most: number): [value: number, label: string][] {
  if (!axis.log) {
    const ticks = scaleLinear([axis.low, axis.high], [0, 1]).ticks(most);
    const label = (tick: number): string => compact(tick, 4).replace(/\.?0*e/, "e");
    return ticks.filter((tick) => !axis.whole || Number.isInteger(tick)).map((tick) => [tick, label(tick)]);
  }
  const ticks = logTicks(axis.low, axis.high, most).map((tick): [number, string] => [tick, logTick(tick)]);
  if (!axis.floored) return ticks;
  const clear = axis.low * (axis.high / axis.low) ** (0.5 / most);
  return [
    [axis.low, axis.floored === "zero" ? "0" : `≤${logTick(axis.low)}`],
    ...ticks.filter(([tick]) => tick > clear),
  ];
}

export function scaleOf(axis: Axis, from: number, to: number): Scale {
  const high = axis.high > axis.low ? axis.high : axis.log ? 10 * axis.low : axis.low + 1;
  return (axis.log ? scaleLog() : scaleLinear()).domain([axis.low, high]).range([from, to]).clamp(true);
}

/** At most about `most` ticks, with `gap` between their labels. Fewer round ones are better than a broken series. */
export function fittedTicks(
  axis: Axis,
  most: number,
  gap: number,
  place: (value: number, label: string) => Tick,
): Tick[] {
  const apart = (a: Tick, b: Tick): boolean => a.to + gap <= b.from || b.to + gap <= a.from;
  let best: Tick[] = [];
  for (let count = most; count >= 1; count--) {
    const ticks = ticksOf(axis, count).map(([value, label]) => place(value, label));
    const clear: Tick[] = [];
    for (const tick of ticks) if (clear.every((other) => apart(tick, other))) clear.push(tick);
    if (clear.length === ticks.length && clear.length > 1) return clear;
    if (clear.length > 1 || best.length === 0) best = clear;
  }
  return best;
}

/** An axis that holds the finite values. A linear one holds 0 too. A log one spans at most `decades`, and floors what is below. */
export function axisOver(label: string, all: number[], log: boolean | undefined, decades = 300, headroom = 1): Axis {
  const values = all.filter(Number.isFinite);
  const extreme = (of: number[], pick: (a: number, b: number) => number, from: number): number =>
    of.reduce((a, b) => pick(a, b), from);
  const high = extreme(values, Math.max, 0);
  const low = extreme(values, Math.min, 0);
  if (!log) return { label, low: headroom * low, high: high > low ? headroom * high : 1 };
  if (high === 0) return { label, log, low: 0.01, high: 1, floored: values.length > 0 };
  const positive = values.filter((value) => value > 0);
  const least = extreme(positive, Math.min, high);
  const floored = positive.length < values.length || least < high * 10 ** -decades;
  if (!floored) return { label, log, low: least, high };
  const floor = 10 ** Math.floor(Math.log10(Math.max(least / 2, high * 10 ** -decades)));
  return { label, log, high, low: floor, floored: low === 0 && least / 2 >= floor ? "zero" : true };
}
