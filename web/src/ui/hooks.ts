import { createContext, type RefObject } from "preact";
import { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Problem } from "protocol";
import { Cancelled, problemOf } from "../engine/errors";
import type { Entrant, Shown } from "../state/acts/analysing";
import { type Commit, Typing } from "../state/acts/typing";
import type { Playground } from "../state/playground";
import type { Work } from "../state/work/work";

export const PageContext = createContext<Playground | undefined>(undefined);

export const usePage = (): Playground => useContext(PageContext) as Playground;

/** The selected explorer, for components that are rendered only once a scenario is open. */
export const useShown = (): Entrant => usePage().edits.shown.value as Entrant;

/** The analysis that the Stationary and Sub-MDP cards show, and whether it is still that of earlier settings. */
export function useCards(): Shown & { stale: boolean } {
  const [{ study }, shown] = [usePage(), useShown()];
  const cards = shown.analysis.learns ? study.cards.value : shown;
  return { ...(cards ?? shown), stale: cards?.scenario !== shown.scenario };
}

export const useWork = (): Work => usePage().work.value as Work;

/** The work as the controls have it, which may be ahead of the results. */
export const useWantedWork = (): Work => usePage().edits.wanted.value?.present as Work;

/** What is typed in one box. It is committed, not lost, if the box goes away. */
export function useTyping(pauseMs: number | undefined, commit: Commit): Typing {
  const latest = useRef(commit);
  latest.current = commit;
  const typing = useMemo(() => new Typing((...typed) => latest.current(...typed), pauseMs), []);
  useLayoutEffect(() => () => typing.finish(), []);
  return typing;
}

export interface Answer<T> {
  value?: T;
  problem?: Problem;
  /** The value is that of other inputs. */
  stale: boolean;
}

/** Asks the engine again whenever the inputs change. While `ready` is false, the last answer stands. */
export function useAnswer<T>(inputs: unknown[], ready: boolean, ask: (signal: AbortSignal) => Promise<T>): Answer<T> {
  const [answer, setAnswer] = useState<{ inputs: unknown[]; value?: T; problem?: Problem }>();
  // An engine that is stopped meanwhile drops the call, which is then made again.
  const [dropped, setDropped] = useState(0);
  const stale = inputs.some((input, i) => input !== answer?.inputs[i]);
  useEffect(() => {
    if (!ready || !stale) return;
    const controller = new AbortController();
    ask(controller.signal).then(
      (value) => setAnswer({ inputs, value }),
      (error) => {
        if (!(error instanceof Cancelled)) setAnswer({ inputs, problem: problemOf(error) });
        else if (!controller.signal.aborted) setDropped(dropped + 1);
      },
    );
    return () => controller.abort();
  }, [...inputs, ready, dropped]);
  return { ...answer, stale };
}

export interface Size {
  width: number;
  height: number;
  /** The font size, which margins follow. */
  em: number;
}

export function useSize<T extends HTMLElement>(): [RefObject<T | null>, Size] {
  const ref = useRef<T>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0, em: 14 });
  useLayoutEffect(() => {
    const element = ref.current as T;
    const measure = (): void => {
      const em = Number.parseFloat(getComputedStyle(element).fontSize);
      const next = { width: element.clientWidth, height: element.clientHeight, em };
      setSize((old) => (old.width === next.width && old.height === next.height && old.em === em ? old : next));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element, { box: "border-box" }); // a chart can grow by its padding alone
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, size];
}

/** Tells whether the element is on screen, even from inside another site's iframe. */
export function useOnScreen<T extends HTMLElement>(onChange: (onScreen: boolean) => void): RefObject<T | null> {
  const ref = useRef<T>(null);
  const latest = useRef(onChange);
  latest.current = onChange;
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((entries) => latest.current(entries.at(-1)?.isIntersecting ?? false));
    observer.observe(ref.current as T);
    return () => {
      observer.disconnect();
      latest.current(false);
    };
  }, []);
  return ref;
}

/** True once the condition has held for a while, so that quick work shows nothing. New `progress` starts the wait again. */
export function useLasting(condition: boolean, ms: number, progress?: unknown): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    if (!condition) return;
    const timer = setTimeout(() => setLasted(true), ms);
    return () => clearTimeout(timer);
  }, [condition, ms, progress]);
  return condition && lasted;
}

const LAG_MS = 250;

/** The class that dims a figure's results, once they have been behind its controls for long enough to be read. */
export function useLagging({ edits, frames }: Playground): string {
  const [shown, drawn] = [edits.shown.value, frames.drawn.value];
  const results = useLasting(edits.wanted.value?.present.scenario !== shown?.scenario, LAG_MS, shown);
  const picture = useLasting(drawn?.of !== shown, LAG_MS, drawn);
  return results ? " lagging" : picture ? " lagging-picture" : "";
}

export function useWindowEvent<K extends keyof WindowEventMap>(
  type: K,
  listener: (event: WindowEventMap[K]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const forward = (event: WindowEventMap[K]): void => latest.current(event);
    addEventListener(type, forward);
    return () => removeEventListener(type, forward);
  }, [type]);
}
