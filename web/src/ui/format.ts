// Numbers as the page prints them. `typedNumber.ts` reads them back.

const minus = (text: string): string => text.replace(/-/g, "−");
const superscript = (power: number): string => String(power).replace(/./g, (c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)] ?? "⁻");

export const count = (n: number): string => String(Math.round(n)).replace(/\B(?=(\d{3})+$)/g, ",");
export const plural = (n: number, noun: string): string => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
export const rounded = (x: number, digits: number): number => Number(x.toPrecision(digits));

/** Plain where that is short, and otherwise as 4.0e−5. */
export function compact(x: number, digits = 3): string {
  if (Math.abs(x) === Number.POSITIVE_INFINITY) return x > 0 ? "∞" : "−∞";
  const near = rounded(x, digits);
  const size = Math.abs(near);
  if (size === 0) return "0";
  if (size < 1e-3 || size >= 1e7) return minus(x.toExponential(Math.min(digits, 3) - 1).replace("+", ""));
  return minus(size >= 1000 ? count(digits < 3 ? near : x) : String(near));
}

/** As compact, but with 4.0 × 10⁻⁵. */
export function readable(x: number, digits = 3): string {
  const [mantissa = "", power] = compact(x, digits).split("e");
  return power ? `${mantissa} × 10${superscript(Number(power.replace("−", "-")))}` : mantissa;
}

/** The nearest number that `readable` prints exactly, on one side of x. */
function roundedOutward(x: number, digits: number, side: 1 | -1): number {
  const size = Math.abs(x);
  if (size === 0 || !Number.isFinite(size)) return x;
  const inUnits = digits >= 3 && size >= 1000 && size < 1e7;
  const kept = size < 1e-3 || size >= 1e7 ? Math.min(digits, 3) : digits;
  const unit = inUnits ? 1 : 10 ** (Math.floor(Math.log10(size)) + 1 - kept);
  const rounding = 1e-12 * size; // a bound of 0.30000000000000004 is 0.3
  return rounded(side * Math.ceil((side * x - rounding) / unit) * unit, 12);
}

/** An upper bound, rounded up so that it stays true. */
export const atMost = (x: number, digits = 3): string => readable(roundedOutward(x, digits, 1), digits);
/** A lower bound, rounded down. */
export const atLeast = (x: number, digits = 3): string => readable(roundedOutward(x, digits, -1), digits);

export function logTick(x: number): string {
  const [mantissa, power] = x.toExponential(0).split("e").map(Number) as [number, number];
  if (power >= -1 && power <= 2) return String(rounded(x, 1));
  return `${mantissa === 1 ? "" : `${mantissa}×`}10${superscript(power)}`;
}

export const signed = (x: number): string => (x > 0 ? "+" : "") + compact(x);

export function duration(seconds: number): string {
  if (seconds < 90) return plural(Math.max(1, Math.round(seconds)), "second");
  return seconds < 5400 ? plural(Math.round(seconds / 60), "minute") : `${compact(seconds / 3600, 2)} hours`;
}

const ARROWS = new Map(Object.entries({ up: "↑", right: "→", down: "↓", left: "←" }));

export const actionLabel = (name: string): string => (ARROWS.has(name) ? `${ARROWS.get(name)} ${name}` : name);
