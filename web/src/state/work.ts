// All that a person makes in one figure, as one value, and the acts that change it. Undo, the address and the
// saved copy read nothing else.
import type { ExploreSpec, Goal, LinkParams, Opened, Rules, Scenario, View } from "protocol";
import { STARTERS } from "../editor/starters";
import { sourceOf } from "../engine/source";
import { coloursFor } from "./colours";
import { equal } from "./equal";
import { completed, explorerKind } from "./kinds";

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
  /** Each other kind of explorer as it was left, by name, the latest last. */
  shelf: Record<string, ExploreSpec>;
  /** Shared by all that grew from one link, so that Back can find the latest of it. */
  line?: string;
}

/** Learners keep their colours, and a script that gives way to another kind of explorer is kept as the draft. */
export function withScenario(work: Work, scenario: Scenario, rules: Rules): Work {
  const [old, next] = [work.scenario.explore, scenario.explore];
  let { draft } = work;
  if (next.kind !== "script") draft ??= old.source === STARTERS.Uniform ? undefined : old.source;
  else if (next.source !== old.source) draft = undefined;
  return {
    ...work,
    scenario,
    draft,
    colours: coloursFor(rules, scenario.learners, work.scenario.learners, work.colours),
  };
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

export function freshExplorer(name: string, rules: Rules): ExploreSpec {
  const { params, opening } = explorerKind({ kind: name }, rules);
  return name === "weights" ? { kind: "uniform" } : completed({ kind: name, ...opening }, params);
}

/** The kind that was used last among the fixed explorers, or among those that learn, or else the first of them. */
export function lastKind({ shelf }: Work, learns: boolean, rules: Rules): string {
  const among = (spec: ExploreSpec): boolean => Boolean(explorerKind(spec, rules).learns) === learns;
  const kinds = rules.explorers.map(({ name }): ExploreSpec => ({ kind: name }));
  return shelfOf(Object.values(shelf).findLast(among) ?? (kinds.find(among) as ExploreSpec));
}

/**
 * Chooses a kind of explorer, with the settings that it was left with, if any. Paint waits on the shelf while the
 * explorer learns. Such an explorer walks, and one that is slow gets no more steps than it declares.
 */
export function withKind(work: Work, name: string, rules: Rules): Work {
  const { explore, budget, sampling } = work.scenario;
  const { [shelfOf(explore)]: _, ...shelf } = work.shelf;
  if (explore.label !== rules.bestLabel) shelf[shelfOf(explore)] = { ...explore, label: undefined, source: undefined };
  const kind = explorerKind({ kind: name }, rules);
  const painted = explorerKind(explore, rules).learns ? shelf[lastKind(work, false, rules)] : explore;
  const next = {
    ...(shelf[name] ?? freshExplorer(name, rules)),
    // A script may no longer run in this world. It stays the draft, which is tried at once, so the editor opens either way.
    source: kind.fields?.includes("source") ? STARTERS.Uniform : undefined,
    overrides: kind.learns || !painted ? undefined : paintOf(painted, rules),
  };
  const limits = { budget: Math.min(budget, kind.budget ?? budget), sampling: kind.learns ? "walk" : sampling };
  const changed = withScenario(work, { ...work.scenario, ...limits, explore: next }, rules);
  return { ...changed, shelf, draft: next.source ? work.draft : changed.draft };
}

export function withoutLearner(work: Work, colour: number, rules: Rules): Work {
  const learners = work.scenario.learners.filter((_, i) => work.colours[i] !== colour);
  return withScenario(work, { ...work.scenario, learners }, rules);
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
    colours: opened.colours ?? coloursFor(rules, scenario.learners),
    pins: pins.map((pinned, i) => ({ name: pinNames[i] as string, scenario: pinned })),
    draft,
    goal: opened.goal ?? rules.goal,
    shelf: {},
    line,
  };
}

/** Another scenario. The pins, the calculator and the student's script come along, unless it brings its own script. */
export function fromFile(work: Work, scenario: Scenario, rules: Rules): Work {
  return { ...withScenario(work, scenario, rules), colours: coloursFor(rules, scenario.learners), shelf: {} };
}

export function linkParams(work: Work, view: View, rules: Rules): LinkParams {
  const { scenario, colours, pins, draft, goal } = work;
  return {
    source: sourceOf(scenario),
    pins: pins.map((pin) => sourceOf(pin.scenario)),
    pinNames: pins.map((pin) => pin.name),
    colours: equal(colours, coloursFor(rules, scenario.learners)) ? undefined : colours,
    draft,
    goal,
    view: { ...view, step: view.step === undefined ? undefined : Math.min(view.step, scenario.budget) },
  };
}
