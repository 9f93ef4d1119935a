// The engine that can read and mark lessons.
import { useEffect, useMemo } from "preact/hooks";
import { Engine } from "../engine/engine";
import { preferEngine } from "../loader";

/** Each Worker may have a script's Worker beside it, so this many stay under 1 GB. */
const MOST_WORKERS = 6;

export function teachingEngine(workers: "one" | "all"): Engine {
  preferEngine("teaching.wasm");
  return new Engine(workers === "one" ? 1 : Math.min(MOST_WORKERS, navigator.hardwareConcurrency || 1));
}

/** One that ends with the component. */
export function useTeachingEngine(): Engine {
  const engine = useMemo(() => teachingEngine("one"), []);
  useEffect(() => () => engine.stop(), []);
  return engine;
}
