import { rounded } from "./format";

/** Maps a slider's place, from 0 to 1, to a value and back. */
export interface Range {
  steps: number;
  valueAt(place: number): number;
  placeOf(value: number): number;
}

export const linear = (low: number, high: number, steps = 100): Range => ({
  steps,
  valueAt: (place) => Number((low + place * (high - low)).toFixed(Math.max(0, 3 - Math.floor(Math.log10(high - low))))),
  placeOf: (value) => (value - low) / (high - low),
});

/** With `zero`, the slider's first place is 0. */
export const logarithmic = (low: number, high: number, steps = 100, zero = false): Range => ({
  steps,
  valueAt: (place) =>
    zero && place === 0 ? 0 : Math.min(high, Math.max(low, rounded(low * (high / low) ** place, 2))),
  placeOf: (value) => (value > 0 ? Math.log(value / low) / Math.log(high / low) : 0),
});
