// All that a person makes in one figure, as one value, and the acts that change it. Undo, the address and the
// saved copy read nothing else.
import type { ExploreSpec, Goal, LinkParams, Opened, Rules, Scenario, View } from "protocol";
import { STARTERS } from "../editor/starters";
import { sourceOf } from "../engine/source";
import { coloursFor } from "./colours";
import { equal } from "./equal";

export interface Pin {
  name: string;
  scenario: Scenario;
}

export interface Work {
  scenario: Scenario;
  /** By learner. */
  colours: number[];
  pins: Pin[];
  /** A script that the scenario does not hold: it has a mistake, or another explorer took its place. */
  draft?: string;
  /** Of the Theorem 1 calculator. */
  goal: Goal;
  /** The settings with which each other kind of explorer was left. */
  shelf: Record<string, ExploreSpec>;
  /** Shared by all that grew from one link, so that Back can find the latest of it. */
  line?: string;
}

/** Learners keep their colours, and a script that gives way to another kind of explorer is kept as the draft. */
export function withScenario(work: Work, scenario: Scenario): Work {
  const [old, next] = [work.scenario.explore, scenario.explore];
  let { draft } = work;
  if (next.kind !== "script") draft ??= old.source === STARTERS.Uniform ? undefined : old.source;
  else if (next.source !== old.source) draft = undefined;
  return { ...work, scenario, draft, colours: coloursFor(scenario.learners, work.scenario.learners, work.colours) };
}

export function withScript(work: Work, text: string): Work {
  return { ...work, draft: text === work.scenario.explore.source ? undefined : text };
}

/** The values of one script's sliders mean nothing to another. */
export function withStarter(work: Work, text: string): Work {
  const explore = { ...work.scenario.explore, sliders: undefined };
  return withScript({ ...work, scenario: { ...work.scenario, explore } }, text);
}

/** Painted cells stay when the kind of explorer changes. The weights that Best explorer wrote do not. */
export function paintOf({ label, overrides }: ExploreSpec, rules: Rules): ExploreSpec["overrides"] {
  return label === rules.bestLabel ? undefined : overrides;
}

/** A uniform explorer is one with equal weights. */
export const shelfOf = ({ kind }: ExploreSpec): string => (kind === "uniform" ? "weights" : kind);

/** Chooses the kind of `fresh`, with the settings that it was left with, if any. */
export function withKind(work: Work, fresh: ExploreSpec, rules: Rules): Work {
  const { explore } = work.scenario;
  const left = { ...explore, label: undefined, overrides: undefined, source: undefined };
  const shelf = explore.label === rules.bestLabel ? work.shelf : { ...work.shelf, [shelfOf(explore)]: left };
  // A script may no longer run in this world. It stays the draft, which is tried at once, so the tab opens either way.
  const next = { ...(shelf[shelfOf(fresh)] ?? fresh), source: fresh.source, overrides: paintOf(explore, rules) };
  const changed = withScenario(work, { ...work.scenario, explore: next });
  return { ...changed, shelf, draft: next.kind === "script" ? work.draft : changed.draft };
}

export function withoutLearner(work: Work, colour: number): Work {
  const learners = work.scenario.learners.filter((_, i) => work.colours[i] !== colour);
  return withScenario(work, { ...work.scenario, learners });
}

export const isPinned = ({ pins, scenario }: Work): boolean => pins.some((pin) => equal(pin.scenario, scenario));

export function withPin(work: Work, rules: Rules): Work {
  const name = rules.pinNames.find((own) => !work.pins.some((pin) => pin.name === own));
  return name && !isPinned(work) ? { ...work, pins: [...work.pins, { name, scenario: work.scenario }] } : work;
}

export const withoutPin = (work: Work, name: string): Work => ({
  ...work,
  pins: work.pins.filter((pin) => pin.name !== name),
});

export type Arrival = Opened & { scenario: Scenario };

/** What a link holds, whole. */
export function fromLink(opened: Arrival, rules: Rules, line?: string): Work {
  const { scenario, draft, pins = [], pinNames = rules.pinNames } = opened;
  return {
    scenario,
    colours: opened.colours ?? coloursFor(scenario.learners),
    pins: pins.map((pinned, i) => ({ name: pinNames[i] as string, scenario: pinned })),
    draft,
    goal: opened.goal ?? rules.goal,
    shelf: {},
    line,
  };
}

/** Another scenario. The pins, the calculator and the student's script come along, unless it brings its own script. */
export function fromFile(work: Work, scenario: Scenario): Work {
  return { ...withScenario(work, scenario), colours: coloursFor(scenario.learners), shelf: {} };
}

export function linkParams(work: Work, view: View): LinkParams {
  const { scenario, colours, pins, draft, goal } = work;
  return {
    source: sourceOf(scenario),
    pins: pins.map((pin) => sourceOf(pin.scenario)),
    pinNames: pins.map((pin) => pin.name),
    colours: equal(colours, coloursFor(scenario.learners)) ? undefined : colours,
    draft,
    goal,
    view: { ...view, step: view.step === undefined ? undefined : Math.min(view.step, scenario.budget) },
  };
}
