// Printing can't wait for the engine. So a lesson works out its figures before they come on screen: one at a time,
// and only while none that is on screen has work to do.
import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { useLasting } from "../ui/hooks";

/** Whether the figures inside it take turns to be worked out. */
export const WorksAhead = createContext(false);

/** A figure counts as drawn once it has had no work for this long, and the next waits as long for its turn. */
const QUIET_MS = 400;

/** The figures that want the engine, in the order in which they asked. */
const queue = signal<{ onScreen: boolean }[]>([]);

/** Whether a figure should be at work. `idle` says that it has nothing left to work out. */
export function useActive(onScreen: boolean, idle: boolean): boolean {
  const [drawn, setDrawn] = useState(false);
  const waits = useContext(WorksAhead) && (onScreen ? !idle : !drawn);
  const ticket = useMemo(() => ({ onScreen }), [onScreen]);
  useLayoutEffect(() => {
    if (!waits) return;
    queue.value = [...queue.peek(), ticket];
    return () => {
      queue.value = queue.peek().filter((other) => other !== ticket);
    };
  }, [waits, ticket]);
  const first = waits && queue.value[0] === ticket && !queue.value.some((other) => other.onScreen);
  const active = useLasting(first, QUIET_MS) || onScreen;
  const quiet = useLasting(active && idle, QUIET_MS);
  if (quiet && !drawn) setDrawn(true);
  return active;
}
