// A scenario's explorers as peers. The scenario holds each one's present spec, as `explore` or among `rivals`, and the
// work holds an identity beside it, which owns all else: its colour, its name, its other kinds and its unfinished text.
import type { ExploreSpec, Identity, Rules, Scenario } from "protocol";
import { equal } from "./equal";
import { entryOf, learns, paintOf } from "./kinds";
import type { Work } from "./work";

export interface Explorer extends Identity {
  spec: ExploreSpec;
}

export const specsOf = ({ explore, rivals = [] }: Scenario): ExploreSpec[] => [explore, ...rivals];

/** The scenario with those explorers. It is the same object if they are, since results are known by their scenario. */
export function withSpecs(scenario: Scenario, specs: ExploreSpec[]): Scenario {
  const [explore = scenario.explore, ...rivals] = specs;
  if (equal(specs, specsOf(scenario))) return scenario;
  // The engine would give a scenario the steps and runs of the recording that stands first in it.
  const lengths = explore.recording?.runs?.map(({ length }) => length);
  const fitted = lengths && { budget: Math.max(...lengths), runs: lengths.length };
  return { ...scenario, ...fitted, explore, rivals: rivals.length > 0 ? rivals : undefined };
}

/** The scenario that each explorer runs in, alone. */
export const solosOf = (scenario: Scenario): Scenario[] => specsOf(scenario).map((spec) => withSpecs(scenario, [spec]));

export const explorersOf = ({ scenario, identities }: Work): Explorer[] =>
  specsOf(scenario).map((spec, place) => ({ ...(identities[place] as Identity), spec }));

export function withExplorers(work: Work, explorers: Explorer[]): Work {
  const specs = explorers.map(({ spec }) => spec);
  const identities = explorers.map(({ spec: _, ...identity }) => identity);
  return { ...work, scenario: withSpecs(work.scenario, specs), identities };
}

/** Changes the explorer of that colour, if it is still there. */
export const withExplorer = (work: Work, colour: number, change: (explorer: Explorer) => Explorer): Work =>
  withExplorers(
    work,
    explorersOf(work).map((explorer) => (explorer.colour === colour ? change(explorer) : explorer)),
  );

/** The last explorer stays. */
export function withoutExplorer(work: Work, colour: number): Work {
  const others = explorersOf(work).filter((explorer) => explorer.colour !== colour);
  return others.length > 0 ? withExplorers(work, others) : work;
}

/** What its editor shows, if it is a script. */
export const textOf = ({ spec, unfinished }: Explorer): string | undefined => unfinished ?? spec.source;

export const withText = (explorer: Explorer, text: string): Explorer => ({
  ...explorer,
  unfinished: text === explorer.spec.source ? undefined : text,
});

/** An explorer once another spec has taken the place of its own. It remembers the kind that it leaves, and its paint. */
export function withSpec(
  explorer: Explorer,
  spec: ExploreSpec,
  rules: Rules,
  ifScriptLearns = explorer.scriptLearns,
): Explorer {
  const old = explorer.spec;
  const scriptLearns = (spec.source !== undefined && ifScriptLearns) || undefined;
  if (equal(old, spec) && scriptLearns === explorer.scriptLearns) return explorer;
  const [left, entered] = [entryOf(explorer, rules), entryOf({ spec, scriptLearns }, rules)];
  const earlier = (explorer.earlier ?? []).filter((kept) => kept.kind !== entered);
  // Uniform random has no settings to come back to. It is remembered only as the fixed policy before a learning agent.
  const worthKeeping = left !== "uniform" || learns({ spec, scriptLearns }, rules);
  // A script may not run any longer, so its `kind` here notes which entry of the menu it had.
  if (left !== entered && old.label !== rules.bestLabel && !old.recording && worthKeeping)
    earlier.push({ ...old, kind: old.source ? left : old.kind, source: textOf(explorer), overrides: undefined });
  const unnamed = { source: undefined, overrides: undefined };
  return {
    colour: explorer.colour,
    spec,
    scriptLearns,
    name: equal({ ...old, ...unnamed }, { ...spec, ...unnamed }) ? explorer.name : undefined,
    unfinished: spec.source === old.source ? explorer.unfinished : undefined,
    earlier: earlier.length > 0 ? earlier : undefined,
    paint: learns({ spec, scriptLearns }, rules) ? (explorer.paint ?? paintOf(old, rules)) : undefined,
  };
}

/** Names the explorers of a race that are new or have changed, as the engine would. The others keep their names. */
export function withNames(work: Work, automatic: string[]): Work {
  const taken = work.identities.map(({ name }) => name);
  if (taken.length === 1 || !taken.includes(undefined)) return work;
  const identities = work.identities.map((identity, place) => {
    if (identity.name !== undefined) return identity;
    let name = automatic[place] as string;
    for (let copy = 2; taken.includes(name); copy++) name = `${name.replace(/ \(\d\)$/, "")} (${copy})`;
    taken.push(name);
    return { ...identity, name };
  });
  return { ...work, identities };
}
