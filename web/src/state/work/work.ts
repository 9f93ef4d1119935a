// All that a person makes in one figure, as one value, and the acts that change it as a whole. Undo, the address and
// the saved copy read nothing else.
import type { ExploreSpec, Goal, Identity, Kept, LinkParams, Opened, Rules, Scenario, View } from "protocol";
import { sourceOf } from "../../engine/source";
import { coloursFor, explorerColours } from "./colours";
import { equal } from "./equal";
import { type Explorer, explorersOf, specsOf, textOf, withExplorers, withSpec, withSpecs, withText } from "./explorers";
import { LEARNING_CODE } from "./kinds";
import { withOpeningScript } from "./menu";
import { isWritten, withNothingLost } from "./spares";

export interface Pin {
  name: string;
  /** The explorer that was pinned stands first in it. */
  scenario: Scenario;
}

export interface Work {
  scenario: Scenario;
  /** By explorer: the scenario's, and then its rivals. */
  identities: Identity[];
  /** Scripts and paint that no explorer holds any longer. */
  spares: ExploreSpec[];
  /** By learner. */
  colours: number[];
  pins: Pin[];
  /** Of the Theorem 1 calculator. */
  goal: Goal;
  /** Shared by all that grew from one link, so that Back can find the latest of it. */
  line?: string;
}

/** Whether an explorer's editor holds a script that has not run, so that the figures are those of an older one. */
export const hasUnfinishedScript = ({ identities }: Work): boolean =>
  identities.some(({ unfinished }) => unfinished !== undefined);

/** Explorers and learners keep their identities, wherever they now stand, and no script or paint is lost. */
export function withScenario(work: Work, scenario: Scenario, rules: Rules): Work {
  const [explorers, specs] = [explorersOf(work), specsOf(scenario)];
  const oldColours = explorers.map(({ colour }) => colour);
  const matched = explorerColours(rules, specs, specsOf(work.scenario), oldColours).map((colour, place) => {
    const [old, spec] = [explorers[oldColours.indexOf(colour)], specs[place] as ExploreSpec];
    return old ? withSpec(old, spec, rules) : { colour, spec };
  });
  const colours = coloursFor(rules, scenario.learners, work.scenario.learners, work.colours);
  return withNothingLost(work, withExplorers({ ...work, scenario, colours }, matched), rules);
}

/** The scenario with each explorer's script as its editor holds it, whether that runs or not. */
export const asWritten = (work: Work): Scenario =>
  withSpecs(
    work.scenario,
    explorersOf(work).map((explorer) => ({ ...explorer.spec, source: textOf(explorer) })),
  );

/** The inverse of `asWritten`. Each script comes as unfinished text, so one with a mistake opens and is not refused. */
export function withWritten(work: Work, scenario: Scenario, rules: Rules): Work {
  const taken = withScenario(work, scenario, rules);
  const untried = (explorer: Explorer): Explorer =>
    explorer.spec.source ? withText(withOpeningScript(explorer, rules), explorer.spec.source) : explorer;
  return withExplorers(taken, explorersOf(taken).map(untried));
}

export function withoutLearner(work: Work, colour: number, rules: Rules): Work {
  const learners = work.scenario.learners.filter((_, i) => work.colours[i] !== colour);
  return withScenario(work, { ...work.scenario, learners }, rules);
}

/** What pinning the explorer in that place would keep. */
export function pinnable(scenario: Scenario, place: number): Scenario {
  const specs = specsOf(scenario);
  return withSpecs(scenario, [...specs.splice(place, 1), ...specs]);
}

export const isPinned = ({ pins, scenario }: Work, place: number): boolean =>
  pins.some((pin) => equal(pin.scenario, pinnable(scenario, place)));

export function withPin(work: Work, place: number, rules: Rules): Work {
  const name = rules.pinNames.find((free) => !work.pins.some((pin) => pin.name === free));
  if (!name || isPinned(work, place)) return work;
  return { ...work, pins: [...work.pins, { name, scenario: pinnable(work.scenario, place) }] };
}

export const withoutPin = (work: Work, name: string): Work => ({
  ...work,
  pins: work.pins.filter((pin) => pin.name !== name),
});

export type Arrival = Opened & { scenario: Scenario };

const freshIdentities = (scenario: Scenario, rules: Rules): Identity[] =>
  explorerColours(rules, specsOf(scenario)).map((colour) => ({ colour }));

/** Where version 1 filed a script. If it is of the other sort after all, it moves when it runs. */
export const draftEntry = (source: string): string => (/^def\s+choose\b/m.test(source) ? LEARNING_CODE : "script");

/** The identities of a scenario that came with a `draft`: its first explorer's script, which it does not hold. */
export function identitiesWith(draft: string | undefined, scenario: Scenario, rules: Rules): Identity[] {
  const identities = freshIdentities(scenario, rules);
  if (draft === undefined) return identities;
  const held = scenario.explore.source
    ? { unfinished: draft }
    : { earlier: [{ kind: draftEntry(draft), source: draft }] };
  return identities.with(0, { ...(identities[0] as Identity), ...held });
}

/** What a link holds, whole. */
export function fromLink(opened: Arrival, rules: Rules, line?: string): Work {
  const { scenario, kept, draft, pins = [], pinNames = rules.pinNames } = opened;
  return {
    scenario,
    identities: kept?.explorers ?? identitiesWith(draft, scenario, rules),
    spares: kept?.spares ?? [],
    colours: opened.colours ?? coloursFor(rules, scenario.learners),
    pins: pins.map((pinned, i) => ({ name: pinNames[i] as string, scenario: pinned })),
    goal: opened.goal ?? rules.goal,
    line,
  };
}

/**
 * Another scenario, with the colours and names that it has anywhere. The pins, the calculator, the scripts and the paint
 * come along. Other kinds' settings do not, since an example's advice assumes the defaults.
 */
export function fromFile(work: Work, scenario: Scenario, rules: Rules): Work {
  const old = explorersOf(work);
  const explorers = freshIdentities(scenario, rules).map(({ colour }, place) => {
    const [before, spec] = [old[place], specsOf(scenario)[place] as ExploreSpec];
    const { earlier = [], paint, scriptLearns } = before ? withSpec(before, spec, rules) : {};
    const scripts = earlier.filter(({ source }) => isWritten(source));
    return { colour, spec, scriptLearns, earlier: scripts.length > 0 ? scripts : undefined, paint };
  });
  const opened = { ...work, scenario, colours: coloursFor(rules, scenario.learners) };
  return withNothingLost(work, withExplorers(opened, explorers), rules);
}

/** What a link must hold for its explorers to open as they are, if anything. Names are left out unless `renamed`. */
function keptOf({ scenario, identities, spares }: Work, renamed: boolean, rules: Rules): Kept | undefined {
  const explorers = identities.map((identity) => ({
    ...identity,
    scriptLearns: undefined,
    name: renamed ? identity.name : undefined,
  }));
  return spares.length === 0 && equal(explorers, freshIdentities(scenario, rules)) ? undefined : { explorers, spares };
}

/** An embed shows the scenario, and needs only the explorers' colours and names beside it. */
export const forEmbedding = (work: Work): Work => ({
  ...work,
  identities: work.identities.map(({ colour, name }) => ({ colour, name })),
  spares: [],
});

export function linkParams(work: Work, view: View, renamed: boolean, rules: Rules): LinkParams {
  const { scenario, colours, pins, goal } = work;
  return {
    source: sourceOf(scenario),
    pins: pins.map((pin) => sourceOf(pin.scenario)),
    pinNames: pins.map((pin) => pin.name),
    colours: equal(colours, coloursFor(rules, scenario.learners)) ? undefined : colours,
    kept: keptOf(work, renamed, rules),
    goal,
    view: {
      ...view,
      step: view.step === undefined || scenario.unit ? view.step : Math.min(view.step, scenario.budget),
    },
  };
}
