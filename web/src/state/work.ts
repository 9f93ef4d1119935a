// All that a person makes in one figure, as one value, and the acts that change it. Undo, the address and the
// saved copy read nothing else.
import type { ExploreKind, ExploreSpec, Goal, LinkParams, Opened, Rules, Scenario, View } from "protocol";
import { LEARNING_STARTERS, STARTERS } from "../editor/starters";
import { sourceOf } from "../engine/source";
import { coloursFor } from "./colours";
import { equal } from "./equal";
import { completed, explorerKind, learns, looksLearning } from "./kinds";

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

/** The page offers Code twice: among the fixed explorers, and under this name among those that learn. */
export const LEARNING_CODE = "agent";

/** The script that each sort of Code opens on. */
const OPENING: Record<string, string> = { script: STARTERS.Uniform, [LEARNING_CODE]: LEARNING_STARTERS["Q-learning"] };

const ownText = (source?: string): string | undefined =>
  source === undefined || Object.values(OPENING).includes(source) ? undefined : source;

const codeOf = (source?: string): string => (looksLearning(source) ? LEARNING_CODE : "script");

/** Learners keep their colours, and a script that gives way to another kind of explorer is kept as the draft. */
export function withScenario(work: Work, scenario: Scenario, rules: Rules): Work {
  const [old, next] = [work.scenario.explore, scenario.explore];
  let { draft } = work;
  if (next.kind !== "script") draft ??= ownText(old.source);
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

/** An explorer's entry in the menus and on the shelf. A uniform one is one with equal weights. */
export const shelfOf = ({ kind, source }: ExploreSpec): string =>
  kind === "uniform" ? "weights" : kind === "script" ? codeOf(source) : kind;

const kindNamed = (name: string, rules: Rules): ExploreKind => {
  if (name !== LEARNING_CODE) return explorerKind({ kind: name }, rules);
  const code = explorerKind({ kind: "script" }, rules);
  return { ...code, learns: true, budget: code.learningBudget };
};

/** The menu of the fixed explorers, or of those that learn, as names and titles. */
export const kindsOfSort = (learning: boolean, rules: Rules): [string, string][] =>
  [...rules.explorers.map(({ name }) => name), LEARNING_CODE]
    .filter((name) => name !== "uniform" && Boolean(kindNamed(name, rules).learns) === learning)
    .map((name) => [name, kindNamed(name, rules).title]);

/** The one menu of a question that allows only some explorers. */
export const kindsAmong = (allowed: string[], rules: Rules): [string, string][] =>
  [...kindsOfSort(false, rules), ...kindsOfSort(true, rules)]
    .filter(([name]) => allowed.includes(name) || (name === "weights" && allowed.includes("uniform")))
    .map(([name, title]) => [name, name === LEARNING_CODE ? `${title} that learns` : title]);

export function freshExplorer(name: string, rules: Rules): ExploreSpec {
  const { name: kind, params, opening } = kindNamed(name, rules);
  return name === "weights" ? { kind: "uniform" } : completed({ kind, ...opening }, params);
}

/** The kind that was used last among the fixed explorers, or among those that learn, or else the first of them. */
export function lastKind({ shelf }: Work, learning: boolean, rules: Rules): string {
  const names = kindsOfSort(learning, rules).map(([name]) => name);
  return Object.keys(shelf).findLast((name) => names.includes(name)) ?? (names[0] as string);
}

/** The shelf with the present explorer on it, as the latest. */
function shelved({ scenario: { explore }, shelf: old }: Work, rules: Rules): Work["shelf"] {
  const { [shelfOf(explore)]: _, ...shelf } = old;
  if (explore.label !== rules.bestLabel) shelf[shelfOf(explore)] = { ...explore, label: undefined, source: undefined };
  return shelf;
}

/** An explorer that learns walks, and one that is slow gets no more steps than it declares. */
const limitsFor = (kind: ExploreKind, { budget, sampling }: Scenario): Pick<Scenario, "budget" | "sampling"> => ({
  budget: Math.min(budget, kind.budget ?? budget),
  sampling: kind.learns ? "walk" : sampling,
});

/**
 * Chooses a kind of explorer, with the settings that it was left with, if any. Paint waits on the shelf while the
 * explorer learns, and so does a script while the editor holds one of the other sort.
 */
export function withKind(work: Work, name: string, rules: Rules): Work {
  const { explore } = work.scenario;
  if (explore.source && shelfOf(explore) === name) return work;
  const shelf = shelved(work, rules);
  const kind = kindNamed(name, rules);
  const painted = learns(explore, rules) ? shelf[lastKind(work, false, rules)] : explore;
  const next = {
    ...(shelf[name] ?? freshExplorer(name, rules)),
    // A script may no longer run in this world. It stays the draft, which is tried at once, so the editor opens either way.
    source: OPENING[name],
    overrides: kind.learns || !painted ? undefined : paintOf(painted, rules),
  };
  const changed = withScenario(work, { ...work.scenario, ...limitsFor(kind, work.scenario), explore: next }, rules);
  if (!next.source) return { ...changed, shelf };
  const text = work.draft ?? ownText(explore.source);
  if (text !== undefined && codeOf(text) === name) return { ...changed, shelf, draft: text };
  if (text !== undefined) shelf[codeOf(text)] = { ...shelf[codeOf(text)], kind: "script", source: text };
  return { ...changed, shelf, draft: shelf[name]?.source };
}

/** The work as it will be if its draft runs. A script that starts to learn gets the limits of choosing such a one. */
export function withDraftRun(work: Work, rules: Rules): Work {
  const { scenario, draft: source } = work;
  const explore = { ...scenario.explore, source };
  if (!looksLearning(source) || looksLearning(scenario.explore.source))
    return { ...work, draft: undefined, scenario: { ...scenario, explore } };
  const limits = limitsFor(kindNamed(LEARNING_CODE, rules), scenario);
  return {
    ...work,
    draft: undefined,
    shelf: shelved(work, rules),
    scenario: { ...scenario, ...limits, explore: { ...explore, overrides: undefined } },
  };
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

/** Whether an explorer's editor holds a script that has not run, so that the figures are those of an older one. */
export const hasUnfinishedScript = ({ scenario, draft }: Work): boolean =>
  draft !== undefined && scenario.explore.kind === "script";
