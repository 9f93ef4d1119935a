// The way back through a person's acts, as a value that never changes.

import type { Gesture } from "../acts/gesture";
import { equal } from "./equal";

const DEPTH = 200;

export interface History<State> {
  /** Both have the state that is nearest to the present last. */
  past: State[];
  future: State[];
  present: State;
  /** The gesture that made the present, which may yet go on. */
  gesture?: Gesture;
}

export type Direction = "undo" | "redo";

const continues = <State>(history: History<State>, gesture?: Gesture): boolean =>
  gesture !== undefined && gesture === history.gesture;

/** The state from before the gesture began. */
export function before<State>(history: History<State>, gesture?: Gesture): State {
  return continues(history, gesture) ? (history.past.at(-1) as State) : history.present;
}

/** An act that changes nothing leaves no trace, nor does a gesture that ends where it began. */
export function record<State>(history: History<State> | undefined, next: State, gesture?: Gesture): History<State> {
  if (!history) return { past: [], future: [], present: next };
  if (equal(next, history.present)) return history;
  const start = before(history, gesture);
  const past = continues(history, gesture) ? history.past.slice(0, -1) : history.past;
  if (equal(next, start)) return { past, future: [], present: start };
  return { past: [...past.slice(1 - DEPTH), start], future: [], present: next, gesture };
}

/** Completes the present, which is no step of its own. If that brings a gesture back to its start, it leaves no trace. */
export function amend<State>(history: History<State>, present: State): History<State> {
  if (present === history.present) return history;
  const start = history.past.at(-1);
  const undone = history.gesture && start !== undefined && equal(present, start);
  return undone ? { past: history.past.slice(0, -1), future: [], present } : { ...history, present };
}

export function travel<State>(history: History<State>, direction: Direction): History<State> {
  const { past, future, present } = history;
  const [from, to] = direction === "undo" ? [past, future] : [future, past];
  if (from.length === 0) return history;
  const [left, grown] = [from.slice(0, -1), [...to, present]];
  const next = from.at(-1) as State;
  return direction === "undo"
    ? { past: left, future: grown, present: next }
    : { past: grown, future: left, present: next };
}
