/** Acts that share one of these are one step of undo, and only the last of them needs to be worked out. */
export interface Gesture {
  /** More is likely to follow at once. */
  dragged?: boolean;
}

/** Moves of one slider with pauses shorter than this are one drag. */
const PAUSE_MS = 700;

let last: { control: string; time: number; gesture: Gesture } | undefined;

export function dragOf(control: string, time = performance.now()): Gesture {
  const gesture = last?.control === control && time - last.time < PAUSE_MS ? last.gesture : { dragged: true };
  last = { control, time, gesture };
  return gesture;
}
