// Numbers as people read and type them.

const minus = (text: string): string => text.replace(/-/g, "−");
const superscript = (power: number): string => String(power).replace(/./g, (c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)] ?? "⁻");

export const count = (n: number): string => String(Math.round(n)).replace(/\B(?=(\d{3})+$)/g, ",");
export const plural = (n: number, noun: string): string => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
export const rounded = (x: number, digits: number): number => Number(x.toPrecision(digits));

/** Plain where that is short, and otherwise as 4.0e−5. */
export function compact(x: number, digits = 3): string {
  const near = rounded(x, digits);
  const size = Math.abs(near);
  if (size === 0) return "0";
  if (size < 1e-3 || size >= 1e7) return minus(x.toExponential(Math.min(digits, 3) - 1).replace("+", ""));
  return minus(size >= 1000 ? count(digits < 3 ? near : x) : String(near));
}

/** As compact, but with 4.0 × 10⁻⁵. */
export function figure(x: number, digits = 3): string {
  const [mantissa = "", power] = compact(x, digits).split("e");
  return power ? `${mantissa} × 10${superscript(Number(power.replace("−", "-")))}` : mantissa;
}

export function logTick(x: number): string {
  const [mantissa, power] = x.toExponential(0).split("e").map(Number) as [number, number];
  if (power >= -1 && power <= 2) return String(rounded(x, 1));
  return `${mantissa === 1 ? "" : `${mantissa}×`}10${superscript(power)}`;
}

export const signed = (x: number): string => (x > 0 ? "+" : "") + compact(x);
export const percent = (share: number): string => `${compact(100 * share, share > 0.995 ? 4 : 2)}%`;

export function duration(seconds: number): string {
  if (seconds < 90) return plural(Math.max(1, Math.round(seconds)), "second");
  return seconds < 5400 ? plural(Math.round(seconds / 60), "minute") : `${compact(seconds / 3600, 2)} hours`;
}

/** The shortest text that reads back as x. */
export function typed(x: number, whole = false): string {
  if (whole && x >= 1e6 && x < 1e12 && x % 1e4 === 0) return `${x / 1e6} M`;
  if (whole && x >= 1e4 && x < 1e6 && x % 100 === 0) return `${x / 1e3} k`;
  return x !== 0 && Math.abs(x) < 1e-4 ? x.toExponential() : String(x);
}

/** Reads 0.25, 0,25, 1e6, 2/3, 4 M and 1,000,000. It gives NaN for anything else. */
export function parse(text: string, whole = false): number {
  const [top = "", bottom, ...rest] = text.split("/");
  if (bottom !== undefined) return rest.length ? Number.NaN : parse(top) / parse(bottom);
  const plain = top.trim().replace("−", "-");
  const grouped = whole && /^[1-9]\d{0,2}([, ]\d{3})+$/.test(plain);
  const parts = (grouped ? plain.replace(/[, ]/g, "") : plain.replace(",", ".")).match(
    /^([-+]?(?:\d+\.?\d*|\.\d+))\s*(?:(e[-+]?\d+)|(k)|(m))?$/i,
  );
  if (!parts || (!whole && (parts[3] || parts[4]))) return Number.NaN;
  return Number(parts[1] + (parts[2] ?? (parts[3] ? "e3" : parts[4] ? "e6" : "")));
}

export interface Limits {
  /** It may be large, so 1,000 is read as a thousand, though it need not be whole. */
  grouped?: boolean;
  whole?: boolean;
  least?: number;
  most?: number;
}

export interface Reading {
  value: number;
  problem?: string;
  /** More keys may yet make it a number, or another one, as with "0." and "1e". */
  unfinished: boolean;
}

export function readNumber(text: string, { whole, grouped, least = -Infinity, most = Infinity }: Limits): Reading {
  const value = parse(text, whole || grouped);
  if (!Number.isFinite(value))
    return { value, unfinished: true, problem: `“${text}” is not a number; write one such as 0.25 or 1e6.` };
  const reading = { value, unfinished: /[.,]\s*$/.test(text) };
  if (value < least || value > most)
    return { ...reading, problem: `${text} is out of range; use ${typed(least, whole)} to ${typed(most, whole)}.` };
  return whole && !Number.isInteger(value) ? { ...reading, problem: `${text} is not a whole number.` } : reading;
}

const ARROWS = new Map(Object.entries({ up: "↑", right: "→", down: "↓", left: "←" }));

export const actionLabel = (name: string): string => (ARROWS.has(name) ? `${ARROWS.get(name)} ${name}` : name);
