// A figure's whole state, and the form in which the browser keeps it.
import type { ExploreSpec, Identity, Rules, Scenario, View, World } from "protocol";
import type { Kit } from "../view/kit";
import type { History } from "../work/history";
import { entryOf, LEARNING_CODE, learns } from "../work/kinds";
import { draftEntry, identitiesWith, type Work } from "../work/work";

export interface FigureState {
  history: History<Work>;
  view: View;
  kit: Kit;
}

/** Most steps of undo share their world and their recordings, so each is written once, and named by its place in `worlds`. */
export interface Saved {
  version: 1 | 2;
  worlds: string[];
  past: string[];
  future: string[];
  present: string;
  view: View;
  kit: Kit;
}

/** In characters. Browsers give a site about five million. */
const ROOM = 2_000_000;

const texts = new WeakMap<object, string>();

function textOf(world: object): string {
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
  const placeOf = (world: object): number => {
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
      const text = JSON.stringify(withWorlds(work, placeOf), (key, value) =>
        key === "recording" && Array.isArray(value?.runs) ? { recordingAt: [placeOf(value)] } : value,
      );
      left -= text.length;
      if (left < 0) break;
      written.unshift(text);
    }
    return written;
  };
  const [[present], past, future] = [write([history.present]), write(history.past), write(history.future)];
  return present ? { version: 2, present, past, future, worlds: [...places.keys()], view, kit } : undefined;
}

/** Version 1 kept a `draft` and a `shelf` of other kinds, by their entries in the menu, for the first explorer alone. */
type WorkOfVersion1 = Omit<Work, "identities" | "spares"> & { draft?: string; shelf: Record<string, ExploreSpec> };

function fromVersion1({ draft, shelf, ...work }: WorkOfVersion1, rules: Rules): Work {
  const { explore } = work.scenario;
  const present = { spec: explore, scriptLearns: draftEntry(explore.source ?? "") === LEARNING_CODE };
  const [first, ...rivals] = identitiesWith(draft, work.scenario, rules);
  const drafted = first?.earlier?.[0];
  const kinds = drafted ? { ...shelf, [drafted.kind]: { ...shelf[drafted.kind], ...drafted } } : shelf;
  const others = Object.entries(kinds).filter(([entry]) => entry !== entryOf(present, rules));
  const earlier = others.map(([entry, spec]) => ({
    ...spec,
    kind: entry === "weights" ? spec.kind : entry,
    overrides: undefined,
  }));
  const lastFixed = others.findLast(([entry, spec]) => entry !== LEARNING_CODE && !learns({ spec }, rules));
  const paint = learns(present, rules) ? lastFixed?.[1].overrides : undefined;
  // The draft may have stood in front of another script of its sort.
  const hidden = drafted && shelf[drafted.kind]?.source;
  const spares = hidden && hidden !== draft ? [{ kind: "script", source: hidden }] : [];
  return { ...work, identities: [{ ...(first as Identity), earlier, paint }, ...rivals], spares };
}

export function unpack(saved: Saved, rules: Rules): FigureState {
  const worlds = saved.worlds.map((text): World => JSON.parse(text));
  const read = (text: string): Work => {
    const work = JSON.parse(text, (_, value) =>
      Array.isArray(value?.recordingAt) ? worlds[value.recordingAt[0]] : value,
    );
    return withWorlds(saved.version === 1 ? fromVersion1(work, rules) : work, (place: number) => worlds[place]);
  };
  const history = { past: saved.past.map(read), future: saved.future.map(read), present: read(saved.present) };
  return { history, view: saved.view, kit: saved.kit };
}
