// The menus of kinds of explorer, and the acts that choose a kind, add a rival or let a script run.
import type { Board, ExploreKind, ExploreSpec, Rules, Scenario } from "protocol";
import { LEARNING_STARTERS, STARTERS } from "../../editor/starters";
import { explorerColours } from "./colours";
import { type Explorer, explorersOf, specsOf, withExplorer, withExplorers, withSpec, withText } from "./explorers";
import { completed, entryOf, explorerKind, LEARNING_CODE, paintOf } from "./kinds";
import { paintFits, withNothingLost } from "./spares";
import type { Work } from "./work";

/** The script that a new Script starts from, whether fixed or learning. It runs in any world. */
const OPENING: Record<string, string> = {
  script: STARTERS["Uniform random"],
  [LEARNING_CODE]: LEARNING_STARTERS["Q-learning"],
};

const kindNamed = (entry: string, rules: Rules): ExploreKind => {
  if (entry !== LEARNING_CODE) return explorerKind({ kind: entry }, rules);
  const code = explorerKind({ kind: "script" }, rules);
  return { ...code, learns: true, budget: code.learningBudget };
};

type MenuItem = [entry: string, title: string, group?: string];

/** The menu of the fixed explorers, or of those that learn. Kinds that belong to a group come last. */
export const kindsOfSort = (learning: boolean, rules: Rules): MenuItem[] =>
  [...rules.explorers.map(({ name }) => name), LEARNING_CODE]
    .filter((entry) => Boolean(kindNamed(entry, rules).learns) === learning && !kindNamed(entry, rules).fromFile)
    .map((entry): MenuItem => [entry, kindNamed(entry, rules).title, kindNamed(entry, rules).group])
    .sort((a, b) => Number(Boolean(a[2])) - Number(Boolean(b[2])));

/** Whether a question's list of kinds, if it has one, allows an entry. Action weights may always be equal. */
export const isAllowed = (entry: string, allowed?: string[]): boolean =>
  !allowed || allowed.includes(entry) || (entry === "uniform" && allowed.includes("weights"));

/** The one menu of a question that allows only some explorers. */
export const kindsAmong = (allowed: string[], rules: Rules): MenuItem[] =>
  [...kindsOfSort(false, rules), ...kindsOfSort(true, rules)]
    .filter(([entry]) => isAllowed(entry, allowed))
    .map(([entry, title, group]) => [entry, entry === LEARNING_CODE ? `${title} that learns` : title, group]);

function freshExplorer(entry: string, rules: Rules, { actions }: Board): ExploreSpec {
  const { name: kind, params, opening } = kindNamed(entry, rules);
  const weights = entry === "weights" ? Object.fromEntries(actions.map((action) => [action, 1])) : undefined;
  return completed({ kind, ...opening, weights, source: OPENING[entry] }, params);
}

/** The entry that an explorer had last among the fixed ones, or among those that learn, or else the first of them. */
export function lastKind({ earlier = [] }: Explorer, learning: boolean, rules: Rules): string {
  const entries = kindsOfSort(learning, rules).map(([entry]) => entry);
  return earlier.map(({ kind }) => kind).findLast((entry) => entries.includes(entry)) ?? (entries[0] as string);
}

/** A learning agent needs a trajectory, not parallel sampling, and a slow one gets no more steps than it declares. */
function withRoomFor(entry: string, work: Work, rules: Rules): Work {
  const { budget = Number.POSITIVE_INFINITY, learns } = kindNamed(entry, rules);
  const { scenario } = work;
  const limits: Partial<Scenario> = {
    budget: scenario.explore.recording ? scenario.budget : Math.min(scenario.budget, budget),
    sampling: learns || scenario.rivals ? "walk" : scenario.sampling,
  };
  if (entry === LEARNING_CODE && scenario.unit) Object.assign(limits, { unit: undefined, budget }); // a script's limit is in steps
  return { ...work, scenario: { ...scenario, ...limits } };
}

/** Chooses an explorer's kind, with the settings and the paint that it had then, as far as they fit the board. */
export function withKind(work: Work, colour: number, entry: string, rules: Rules, board: Board): Work {
  const explorer = explorersOf(work).find((other) => other.colour === colour);
  if (!explorer || entryOf(explorer, rules) === entry) return work;
  const { spec: old, earlier = [], paint } = explorer;
  const fresh = freshExplorer(entry, rules, board);
  const left = earlier.find(
    (kept) => kept.kind === entry && Object.keys(kept.weights ?? {}).every((a) => board.actions.includes(a)),
  );
  const painted = paint && paintFits(paint, board) ? paint : paintOf(old, rules);
  // A script may no longer run in this world. It comes back as unfinished text, which is tried at once.
  const spec: ExploreSpec = {
    ...(left ?? fresh),
    ...(fresh.source && { kind: fresh.kind, source: fresh.source }),
    label: old.label === rules.bestLabel ? earlier.at(-1)?.label : old.label,
    overrides: kindNamed(entry, rules).learns ? undefined : painted,
  };
  const chosen = withSpec(explorer, spec, rules, entry === LEARNING_CODE);
  const changed = withExplorer(work, colour, () => (left?.source ? withText(chosen, left.source) : chosen));
  return withNothingLost(work, withRoomFor(entry, changed, rules), rules);
}

/** Puts a starter or a spare script in an explorer's editor. The values of one script's sliders mean nothing to another. */
export function withScript(work: Work, colour: number, { source = "", sliders }: ExploreSpec, rules: Rules): Work {
  const changed = withExplorer(work, colour, (explorer) =>
    withText(withSpec(explorer, { ...explorer.spec, sliders }, rules), source),
  );
  return withNothingLost(work, changed, rules);
}

/** Puts a recording, with its steps and its runs, in the place of the first explorer. */
export function withRecording(work: Work, { explore, budget, runs }: Scenario, rules: Rules): Work {
  const [{ colour }] = explorersOf(work) as [Explorer];
  const changed = withExplorer(work, colour, (explorer) => withSpec(explorer, explore, rules, false));
  return withNothingLost(work, { ...changed, scenario: { ...changed.scenario, budget, runs } }, rules);
}

/** An explorer whose spec holds the opening script, in place of one that its editor no longer shows. */
export const withOpeningScript = (explorer: Explorer, rules: Rules): Explorer => ({
  ...explorer,
  spec: { ...explorer.spec, source: OPENING[entryOf(explorer, rules)] },
});

/** The work as it will be if an explorer's unfinished text runs. The text may turn a fixed script into one that learns. */
export function withTextRun(work: Work, explorer: Explorer, scriptLearns: boolean, rules: Rules): Work {
  const spec = { ...explorer.spec, source: explorer.unfinished };
  const finished = { ...explorer, unfinished: undefined };
  const entry = entryOf({ spec, scriptLearns }, rules);
  if (entry === entryOf(explorer, rules)) return withExplorer(work, explorer.colour, () => ({ ...finished, spec }));
  const turned = withSpec(withOpeningScript(finished, rules), { ...spec, overrides: undefined }, rules, scriptLearns);
  const changed = withExplorer(work, explorer.colour, () => turned);
  return withNothingLost(work, withRoomFor(entry, changed, rules), rules);
}

/** Notes what the engine has found of a script that came from elsewhere: whether it learns. */
export function withSort(work: Work, explorer: Explorer, scriptLearns: boolean, rules: Rules): Work {
  if (explorer.spec.source === undefined || scriptLearns === Boolean(explorer.scriptLearns)) return work;
  const entry = entryOf({ ...explorer, scriptLearns }, rules);
  const sorted = {
    ...explorer,
    scriptLearns: scriptLearns || undefined,
    earlier: explorer.earlier?.filter((kept) => kept.kind !== entry),
    paint: scriptLearns ? explorer.paint : undefined,
  };
  return withNothingLost(
    work,
    withExplorer(work, explorer.colour, () => sorted),
    rules,
  );
}

/** A new explorer of an entry in the menu. */
export const freshRival = (entry: string, rules: Rules, board: Board): Omit<Explorer, "colour"> => ({
  spec: freshExplorer(entry, rules, board),
  scriptLearns: entry === LEARNING_CODE || undefined,
});

/** Adds an explorer, with any unfinished text, in a colour that no other has. */
export function withRival(
  work: Work,
  { spec, scriptLearns, unfinished }: Omit<Explorer, "colour">,
  rules: Rules,
): Work {
  const explorers = explorersOf(work);
  const colours = explorers.map(({ colour }) => colour);
  const specs = specsOf(work.scenario);
  const colour = explorerColours(rules, [...specs, spec], specs, colours).at(-1) as number;
  const added = withExplorers(work, [...explorers, { colour, spec, scriptLearns, unfinished }]);
  return withRoomFor(entryOf({ spec, scriptLearns }, rules) || "weights", added, rules);
}
