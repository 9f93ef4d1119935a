// A figure's whole state, and the form in which the browser keeps it.
import type { Scenario, View, World } from "protocol";
import type { History } from "./history";
import type { Kit } from "./kit";
import type { Work } from "./work";

export interface FigureState {
  history: History<Work>;
  view: View;
  kit: Kit;
}

/** Most steps of undo share their world, so each world is written once, and named by its place among `worlds`. */
export interface Saved {
  version: 1;
  worlds: string[];
  past: string[];
  future: string[];
  present: string;
  view: View;
  kit: Kit;
}

/** In characters. Browsers give a site about five million. */
const ROOM = 2_000_000;

const texts = new WeakMap<World, string>();

function textOf(world: World): string {
  if (!texts.has(world)) texts.set(world, JSON.stringify(world));
  return texts.get(world) as string;
}

function withWorlds(work: Work, swap: (world: never) => unknown): Work {
  const swapped = (scenario: Scenario): Scenario => ({ ...scenario, world: swap(scenario.world as never) as World });
  return {
    ...work,
    scenario: swapped(work.scenario),
    pins: work.pins.map((pin) => ({ ...pin, scenario: swapped(pin.scenario) })),
  };
}

/** The furthest steps of undo are left out if there is no room. It gives nothing if the present alone is too large. */
export function pack({ history, view, kit }: FigureState, room = ROOM): Saved | undefined {
  const places = new Map<string, number>();
  let left = room;
  const placeOf = (world: World): number => {
    const text = textOf(world);
    if (!places.has(text)) {
      left -= text.length;
      if (left >= 0) places.set(text, places.size);
    }
    return places.get(text) ?? -1;
  };
  const write = (works: Work[]): string[] => {
    const written: string[] = [];
    for (const work of works.toReversed()) {
      const text = JSON.stringify(withWorlds(work, placeOf));
      left -= text.length;
      if (left < 0) break;
      written.unshift(text);
    }
    return written;
  };
  const [[present], past, future] = [write([history.present]), write(history.past), write(history.future)];
  return present ? { version: 1, present, past, future, worlds: [...places.keys()], view, kit } : undefined;
}

export function unpack(saved: Saved): FigureState {
  const worlds = saved.worlds.map((text): World => JSON.parse(text));
  const read = (text: string): Work => withWorlds(JSON.parse(text), (place: number) => worlds[place]);
  const history = { past: saved.past.map(read), future: saved.future.map(read), present: read(saved.present) };
  return { history, view: saved.view, kit: saved.kit };
}
